"""`[^key]` and `[src_042]`, alone or in groups, with a locator or a link."""

import re
from functools import lru_cache

from markdown_it.utils import EnvType

from citation_syntax.brackets import inner_of, is_link_text, is_locator, match_brackets, web_link_at
from citation_syntax.marker import Detail, Kind, Marker

OPENERS = ("[^", "[ ", "[\n", "[src", "[Src", "[SRC", "[[", "【", "［", '<a href="#ref-')
_PLAIN_MARKER = re.compile(r"\[(?:\^|src_)[\w.-]+](?!\()")
_PLAIN_KEY = r"[\w.-]+"
_SEPARATOR = r"\s*[,;，；、^][\s,;，；、^]*"


def read(text: str, start: int, end: int, env: EnvType) -> Marker | None:
    if plain := _PLAIN_MARKER.match(text, start, end):
        return _plain_marker(plain[0])
    brackets = match_brackets(text, start, end)
    if not brackets:
        return None
    inner = inner_of(brackets)
    kind = _kind_of(inner)
    if not kind:
        return None
    link = web_link_at(text, brackets.end(), end)
    keys, details = _keys_and_locators(inner)
    if not keys or (not link and is_link_text(brackets)):
        return None
    has_odd_key = not all(re.fullmatch(_PLAIN_KEY, key) for key in keys)
    return Marker(brackets[0] + link, kind, keys, has_odd_key, link, details=details)


@lru_cache(maxsize=4096)
def _plain_marker(written: str) -> Marker:
    """A report cites each source many times."""
    kind = Kind.CARET if written[1] == "^" else Kind.REGISTRY
    return Marker(written, kind, (written[1:-1].removeprefix("^"),))


def _kind_of(inner: str) -> Kind | None:
    if inner.startswith("^"):
        return Kind.CARET
    return Kind.REGISTRY if inner[:4].lower() == "src_" else None


def _keys_and_locators(inner: str) -> tuple[tuple[str, ...], tuple[Detail, ...]]:
    keys: list[str] = []
    locators: list[list[str]] = []
    for item in filter(None, re.split(_SEPARATOR, " ".join(inner.split()))):
        is_next_page = bool(keys) and bool(locators[-1]) and item[0].isdigit()  # the 7 of "pp. 4, 7"
        if is_next_page or (keys and is_locator(item)):
            locators[-1].append(item)
        else:
            keys.append(item)
            locators.append([])
    details = tuple(Detail(locator=", ".join(parts)) for parts in locators)
    return tuple(keys), details if any(locators) else ()
