"""The table of dialects. Whatever needs to know how a marker can begin gets it from here."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

from markdown_it.utils import EnvType

from citation_syntax.dialects import (
    dead,
    digits,
    escaped,
    furniture,
    keys,
    linked,
    links,
    loose_keys,
    numbers,
    pandoc,
    tags,
)
from citation_syntax.dialects.dialect import Dialect
from citation_syntax.marker import Marker

__all__ = ["DIALECTS", "Dialect", "Reader", "named", "reader_for", "reader_of"]

# Where two could read the same text, the earlier row does.
DIALECTS = (
    Dialect("keys", keys.OPENERS, keys.read, names_keys=True),
    Dialect("furniture", furniture.OPENERS, furniture.read),
    Dialect("tags", tags.OPENERS, tags.read, sign="qwen:"),
    Dialect("linked", linked.OPENERS, linked.read, sign="]("),
    Dialect("dead", dead.OPENERS, dead.read),
    Dialect("dead", dead.RAGFLOW_OPENERS, dead.read, sign="$$"),
    Dialect("numbers", numbers.OPENERS, numbers.read),
    Dialect("escaped", escaped.OPENERS, escaped.read),
    Dialect("links", links.OPENERS, links.read),
    Dialect("pandoc", pandoc.OPENERS, pandoc.read, sign="@", names_keys=True),
    Dialect("digits", digits.OPENERS, digits.read, digits.CONTEXT),
    Dialect("keys", loose_keys.OPENERS, loose_keys.read),
)


class Reader:
    """Some rows of the table, ready to be searched for."""

    def __init__(self, dialects: Sequence[Dialect]) -> None:
        self.by_first_character: dict[str, list[Dialect]] = {}
        for dialect in dialects:
            for character in {opener[0] for opener in dialect.openers}:
                self.by_first_character.setdefault(character, []).append(dialect)
        openers = dict.fromkeys(re.escape(opener) + row.context for row in dialects for opener in row.openers)
        self.pattern = "|".join(openers) or "(?!)"  # matches wherever one of their markers could begin

    @cached_property
    def search(self) -> Callable[..., re.Match[str] | None]:
        return re.compile(self.pattern).search

    def read(self, text: str, start: int, end: int, env: EnvType) -> Marker | None:
        for dialect in self.by_first_character.get(text[start], ()):
            if text.startswith(dialect.openers, start) and (marker := dialect.read(text, start, end, env)):
                return marker
        return None

    def read_run(self, text: str, start: int, limit: int, env: EnvType) -> tuple[tuple[Marker, ...], int]:
        """Return the adjacent markers that begin at `start`, and where they end."""
        markers = []
        end = start
        while end < limit and (marker := self.read(text, end, limit, env)):
            markers.append(marker)
            end += len(marker.text)
        return tuple(markers), end

    def finds_any(self, text: str, env: EnvType) -> bool:
        """Tell whether the text is worth parsing: it has something like a marker, if only in code."""
        return any(self.read(text, opener.start(), len(text), env) for opener in re.finditer(self.pattern, text))


def named(*names: str) -> tuple[Dialect, ...]:
    return tuple(dialect for dialect in DIALECTS if dialect.name in names)


def reader_for(text: str, dialects: Iterable[Dialect]) -> Reader:
    """Return a reader that stops only at the openers which this text has."""
    after_bracket = {"", *re.findall(r"(?s)\[(?=(.))", text)}

    def is_present(opener: str) -> bool:
        if opener[0] == "[" and opener[1:2] not in after_bracket:
            return False
        # Looking for one character is many times faster than looking for several.
        return all(character in text for character in opener) and opener in text

    possible = (row for row in dialects if not row.sign or is_present(row.sign))
    present = (row._replace(openers=tuple(filter(is_present, row.openers))) for row in possible)
    return reader_of(tuple(row for row in present if row.openers))


@lru_cache(maxsize=64)
def reader_of(dialects: tuple[Dialect, ...]) -> Reader:
    return Reader(dialects)
