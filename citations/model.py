"""What callers pass in and get back."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal, NamedTuple, TypedDict

Code = Literal[
    "ambiguous_key",
    "ambiguous_references",
    "bad_link",
    "claim_leak",
    "foreign_marker",
    "link_mismatch",
    "literal_number",
    "malformed_marker",
    "missing_field",
    "missing_image",
    "no_citations",
    "not_typeset",
    "numbers_kept",
    "orphan_citation",
    "reference_section",
    "removed_text",
    "skipped_marker",
    "stale_number",
    "summary_differs",
    "unknown_link",
    "unreadable_source",
    "unresolved_claim",
    "unsupported_figure",
    "unsupported_quote",
    "unused_source",
    "wrong_source",
]
CiteForm = Literal["number", "range", "key", "footnote"]
DialectName = Literal["keys", "pandoc", "numbers", "escaped", "linked", "links", "digits", "tags"]
Unit = Literal["char", "byte", "utf16"]
Numbers = Literal["order", "keep"]


class CitationsError(ValueError):
    """The job cannot be done. The message names the file and the cause."""


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


class Verdict(StrEnum):
    PASS = "pass"
    WARN = "warn"
    BLOCK = "block"


class Place(NamedTuple):
    """A position in an input file. Lines and columns count from 1, in characters."""

    file: str
    line: int = 1
    column: int = 1


@dataclass(frozen=True)
class Diagnostic:
    code: Code
    severity: Severity
    message: str
    file: str
    line: int
    column: int
    key: str | None = None
    suggestion: str | None = None
    context: str | None = None  # the words up to the fault, for a model that cannot count columns


def verdict_of(diagnostics: Iterable[Diagnostic]) -> Verdict:
    severities = {diagnostic.severity for diagnostic in diagnostics}
    if Severity.ERROR in severities:
        return Verdict.BLOCK
    return Verdict.WARN if Severity.WARNING in severities else Verdict.PASS


class Options(TypedDict, total=False):
    """The keyword arguments of `render` and `citations_plugin`. Each may be left out."""

    outline: Mapping[str, Any] | None
    style: str | None
    cite: CiteForm | None
    link: bool
    toc: bool | None
    l0: bool
    lang: str | None
    l0_label: str | None
    toc_label: str | None
    references_label: str | None
    keep_footnotes: bool
    bibliography: bool
    drop_unresolved: bool
    numbers: Numbers | None
    dialects: Collection[DialectName]
    no_dialects: Collection[DialectName]


@dataclass(frozen=True)
class Citation:
    """A cited source, as `citations.json` lists it."""

    index: int
    id: str
    url: str
    title: str
    quality: str
    aliases: tuple[str, ...]
    record: Mapping[str, Any] = field(default_factory=dict, compare=False)  # as it was given; not in the file


class ClaimLeak(NamedTuple):
    """A claim id that was cited in place of a source. It has no sources if it could not be repaired."""

    claim_id: str
    occurrences: int
    sources: tuple[str, ...]


class Evidence(NamedTuple):
    source: str  # its id
    text: str
    kind: Literal["snippet", "claim"]  # the source's own words, or a model's note on them


class Passage(NamedTuple):
    """The words that a run of markers stands for, with the evidence that matches them best. The place is the run's."""

    file: str
    line: int
    column: int
    text: str
    sources: tuple[str, ...]
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True)
class Result:
    """A finished report. `markdown` is empty where a host's renderer writes the output."""

    markdown: str
    citations: list[Citation]
    diagnostics: list[Diagnostic]
    claim_leaks: list[ClaimLeak]
    l0_inserted: bool = False
    l0_already_present: bool = False
    toc_items: int = 0
    dialects: tuple[DialectName, ...] = ()
    # Only `check` gives these three.
    passages: tuple[Passage, ...] = ()
    figures_judged: int = 0
    figures_on_claims: int = 0  # those that rest on a claim's text alone

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.diagnostics)
