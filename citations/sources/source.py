"""The one record that every format is read into."""

from collections.abc import Mapping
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
    written: str = ""  # the Markdown of an entry that the report brought itself
    record: Mapping[str, Any] = field(default_factory=dict)  # an evidence or registry record, as it was read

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


class Reading(NamedTuple):
    """What one file holds."""

    sources: list[Source]
    diagnostics: list[Diagnostic]
    claims: tuple[Claim, ...] = ()


def unreadable(place: Place, cause: str, key: str | None = None) -> Diagnostic:
    return Diagnostic("unreadable_source", Severity.WARNING, f"skipped: {cause}", *place, key)
