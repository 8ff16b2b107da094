"""What callers pass in and get back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, TypedDict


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
    code: str
    severity: Severity
    message: str
    file: str
    line: int
    column: int
    key: str | None = None
    suggestion: str | None = None


def verdict_of(diagnostics: Iterable[Diagnostic]) -> Verdict:
    severities = {diagnostic.severity for diagnostic in diagnostics}
    if Severity.ERROR in severities:
        return Verdict.BLOCK
    return Verdict.WARN if Severity.WARNING in severities else Verdict.PASS


class Options(TypedDict, total=False):
    """The keyword arguments of `render` and `citations_plugin`. Each may be left out."""

    outline: Mapping[str, Any] | None
    style: str | None
    cite: str | None
    link: bool
    toc: bool | None
    l0: bool
    lang: str | None
    l0_label: str | None
    toc_label: str | None
    references_label: str | None
    keep_footnotes: bool


@dataclass(frozen=True)
class Citation:
    """A cited source, as `citations.json` lists it."""

    index: int
    id: str
    url: str
    title: str
    quality: str
    aliases: tuple[str, ...]


class ClaimLeak(NamedTuple):
    """A claim id that was cited in place of a source. It has no sources if it could not be repaired."""

    claim_id: str
    occurrences: int
    sources: tuple[str, ...]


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

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.diagnostics)
