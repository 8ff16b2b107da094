"""The one record that every format is read into."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from citations.model import Diagnostic, Place, Severity


class Format(Enum):
    EVIDENCE = auto()
    REGISTRY = auto()
    CSL_JSON = auto()
    BIBTEX = auto()
    REPORT = auto()


@dataclass(frozen=True, eq=False)
class Source:
    id: str
    format: Format
    place: Place
    url: str = ""
    doi: str = ""
    title: str = ""
    quality: str = ""
    aliases: tuple[str, ...] = ()
    csl: Mapping[str, Any] = field(default_factory=dict)  # the other bibliographic fields, under their CSL names
    snippets: tuple[str, ...] = ()  # the source's own words: quotations from it, and its abstract
    claims: tuple[str, ...] = ()  # a model's notes on it: the texts of claims, and key data
    claim_snippets: tuple[tuple[str, str], ...] = ()  # each claim's text, with a snippet that it rests on
    written: str = ""  # the Markdown of an entry that the report brought itself
    record: Mapping[str, Any] = field(default_factory=dict)  # the very dict that was given; BibTeX has none

    @property
    def link(self) -> str:
        """Where the source is found. It is not checked: see `identity.is_web_url`."""
        return self.url or (f"https://doi.org/{self.doi}" if self.doi else "")


class Claim(NamedTuple):
    id: str
    source_ids: tuple[str, ...]
    text: str
    snippets: tuple[str, ...]  # one for each source id
    file: str


class Skipped(NamedTuple):
    """A file, line or record that could not be read."""

    place: Place
    cause: str
    ids: frozenset[str]  # those that it may hold
    key: str | None = None  # its own id, where that is certain

    @property
    def diagnostic(self) -> Diagnostic:
        return Diagnostic("unreadable_source", Severity.WARNING, f"skipped: {self.cause}", *self.place, self.key)


class Reading(NamedTuple):
    """What one file holds."""

    sources: list[Source]
    skipped: list[Skipped]
    claims: tuple[Claim, ...] = ()

    @classmethod
    def of(cls, records: Iterable[Source | Skipped], claims: Iterable[Claim] = ()) -> "Reading":
        found = list(records)
        sources = [record for record in found if isinstance(record, Source)]
        return cls(sources, [record for record in found if isinstance(record, Skipped)], tuple(claims))
