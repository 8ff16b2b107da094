"""The one record that every format is read into."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from citations.model import Diagnostic, Place, Severity
from citations.sources.identity import doi_link, identities, is_web_url
from citations.sources.privacy import is_local_path, printable_text, printable_url


class Format(Enum):
    EVIDENCE = auto()
    REGISTRY = auto()
    PLAIN = auto()
    CSL_JSON = auto()
    BIBTEX = auto()
    REPORT = auto()


@dataclass(frozen=True, eq=False)
class Source:
    """Every field but `record` and `local_path` may be printed."""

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
    local_path: str = ""  # the whole path, where `url` is only a file's name
    namesakes: "Namesakes | None" = field(default=None, repr=False)  # set by the pool

    def __post_init__(self) -> None:
        title = printable_url(self.title) if self.title == self.url else printable_text(self.title)
        if is_local_path(self.url):
            object.__setattr__(self, "local_path", self.url)
        object.__setattr__(self, "url", printable_url(self.url))
        object.__setattr__(self, "doi", printable_text(self.doi))
        object.__setattr__(self, "title", title)

    @property
    def link(self) -> str:
        """Where the source is found. It is not checked: see `identity.is_web_url`."""
        return self.url or (doi_link(self.doi) if self.doi else "")

    @property
    def identities(self) -> list[str]:
        """The keys that another record of this source would share. Files in two folders may have one name."""
        is_file = self.local_path or ("." in self.url and not is_web_url(self.url))
        if is_file and self.format is Format.PLAIN:
            # A retriever may have many titled records from one file, such as the rows of a table.
            return [*identities("", self.doi), f"file:{self.local_path or self.url}\n{self.title}"]
        if self.local_path:
            return [*identities("", self.doi), f"file:{self.local_path}"]
        return identities(self.url, self.doi)


class Namesakes:
    """Different sources with one title and one link, whose entries may come out alike."""

    def __init__(self) -> None:
        self.sources: list[Source] = []
        self.notes: dict[str, Mapping[Source, str]] = {}  # by style, what tells them apart; filled on first use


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
    positions: int = 0  # the length of its list, if records in that go by their position

    @classmethod
    def of(cls, records: Iterable[Source | Skipped]) -> "Reading":
        found = list(records)
        sources = [record for record in found if isinstance(record, Source)]
        return cls(sources, [record for record in found if isinstance(record, Skipped)])
