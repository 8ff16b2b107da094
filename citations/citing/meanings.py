"""What a marker turns out to mean."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from citation_syntax import Kind, Marker
from citation_syntax.marker import Detail
from citations.citing.lookup import Lookup
from citations.edits import Left, Words
from citations.model import Code, Severity
from citations.references.deciding import Decision
from citations.references.entry import Entry, without_login
from citations.settings import Settings
from citations.sources.source import Source
from citations.styles.cite import Cite


class Found(NamedTuple):
    cite: Cite
    link: str = ""  # the URL that the citation keeps
    number: int | None = None  # the number that it keeps
    in_range: bool = False  # it is one of a long range, which stays a range in any form


class Problem(NamedTuple):
    code: Code
    severity: Severity
    message: str
    key: str | None = None
    written: str | None = None  # what stands in the report in its place; None if the problem is only a remark


class Stray(NamedTuple):
    """Bare numbers that lead to no entry. What becomes of them depends on the finished bibliography."""

    marker: Marker
    items: tuple[str, ...]
    written: str

    @property
    def key(self) -> str:
        return ",".join(self.items)

    @property
    def inner(self) -> str:
        """Its numbers, with the words of `[see 2]`."""
        return self.marker.keys[0] if self.marker.kind is Kind.WORD else self.key


Item = Found | Problem | Stray | Left | Words
Meaning = Sequence[Item]


class Scope(NamedTuple):
    """All that the meaning of a marker depends on."""

    decision: Decision
    lookup: Lookup
    settings: Settings
    kept: frozenset[Entry]
    renamed_notes: Mapping[str, str]
    region: int = 0
    in_entry: bool = False

    def knows(self, key: str) -> bool:
        given = self.lookup.given
        return given.knows(key) if given else bool(self.decision.keys.entries(key))


def found(source: Source, detail: Detail, link: str = "", number: int | None = None) -> Found:
    return Found(Cite(source, detail.prefix, detail.locator, detail.suffix, detail.mode), without_login(link), number)


def blocked(code: Code, written: str, key: str, message: str) -> Problem:
    return Problem(code, Severity.ERROR, message, key, written)


def removed(text: str) -> Problem:
    return Problem("removed_text", Severity.INFO, f"removed: {text}")
