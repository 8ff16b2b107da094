"""The pass that gives each run of markers its meaning."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from citation_syntax import Kind, Marker
from citations.citing.keyed import resolve_broken, resolve_keys, with_outer_link_checked
from citations.citing.meanings import Meaning, Problem, Scope, blocked, removed
from citations.citing.numbered import resolve_links, resolve_numbers
from citations.edits import Left, Words
from citations.parsing.scanning import Occurrence
from citations.references.entry import Entry

_EXPORT_WITH_LINKS = {
    "ChatGPT": "Export the report as a Word file or use its copy button, which keep the links",
    "Gemini": "Export the report to Google Docs and download that as Markdown, which keeps the list",
    "Perplexity": "Export the answer as Markdown, which keeps the list",
}


class Resolved(NamedTuple):
    occurrence: Occurrence
    meanings: tuple[Meaning, ...]  # one for each marker; runs that mean the same share this very tuple


class Resolution(NamedTuple):
    """A chapter's runs of markers, with their meanings."""

    scope: Scope
    in_text: Sequence[Resolved]
    in_findings: Sequence[Sequence[Resolved]]
    in_entries: Mapping[Entry, Sequence[Resolved]]


def resolve_chapter(scope: Scope) -> Resolution:
    decision = scope.decision
    starts = decision.chapter.source.starts
    in_entries = {
        entry: _resolve_all(runs, scope._replace(in_entry=True), starts[entry.lines.start])
        for entry, runs in decision.in_entries.items()
        if runs
    }
    in_findings = [_resolve_all(runs, scope, 0) for runs in decision.in_findings]
    return Resolution(scope, resolve_text(decision.occurrences, scope), in_findings, in_entries)


def resolve_text(occurrences: Iterable[Occurrence], scope: Scope) -> list[Resolved]:
    region_of = scope.decision.number_index.region
    doubtful = {doubt.offset for doubt in scope.decision.doubts if doubt.is_marker}
    by_marker: dict[tuple[Marker, int], Meaning] = {}
    by_run: dict[tuple[tuple[Marker, ...], int], tuple[Meaning, ...]] = {}

    def meaning_in_prose(marker: Marker, run: Occurrence, region: int) -> Meaning:
        if (marker, region) not in by_marker:
            by_marker[marker, region] = _meaning_or_text(marker, run, scope._replace(region=region))
        return by_marker[marker, region]

    resolved = []
    for run in occurrences:
        region = region_of(run.start)
        if run.in_math or run.in_link or run.start in doubtful:
            meanings = _meanings(run, scope._replace(region=region), run.start in doubtful)
        elif not (meanings := by_run.get((run.markers, region), ())):
            meanings = tuple([meaning_in_prose(marker, run, region) for marker in run.markers])
            by_run[run.markers, region] = meanings
        resolved.append(Resolved(run, meanings))
    return resolved


def _resolve_all(occurrences: Iterable[Occurrence], scope: Scope, offset: int) -> list[Resolved]:
    """Resolve an excerpt's markers as if they stood at this offset of the chapter."""
    scope = scope._replace(region=scope.decision.number_index.region(offset))
    return [Resolved(run, _meanings(run, scope)) for run in occurrences]


def _meanings(run: Occurrence, scope: Scope, is_doubtful: bool = False) -> tuple[Meaning, ...]:
    return tuple(_meaning_or_text(marker, run, scope, is_doubtful) for marker in run.markers)


def _meaning_or_text(marker: Marker, run: Occurrence, scope: Scope, is_doubtful: bool = False) -> Meaning:
    return _meaning(marker, run, scope, is_doubtful) or [Left(marker.text)]


def _meaning(marker: Marker, run: Occurrence, scope: Scope, is_doubtful: bool) -> Meaning:
    if is_doubtful and marker.kind is Kind.NUMBER:
        return [Left(marker.text, may_cite=True)]
    if run.in_math and not _counts_in_math(marker, scope):
        return []
    if run.in_link and marker.kind in (Kind.BROKEN, Kind.LINK):
        return []
    if marker.kind is Kind.PANDOC and "pandoc" not in scope.decision.dialects:
        return []
    if run.in_link and marker.text[0] == "@":
        return []  # as in `[@ann](https://…)`
    meaning = _RESOLVERS[marker.kind](marker, scope)
    return with_outer_link_checked(marker, run, meaning, scope) if run.in_link else meaning


def _counts_in_math(marker: Marker, scope: Scope) -> bool:
    """`$5[^a] (in US$)` is commoner than a formula with a known key or a vendor's token in it."""
    if marker.kind in (Kind.CARET, Kind.REGISTRY, Kind.WORD, Kind.PANDOC):
        return any(map(scope.knows, marker.keys))
    return marker.kind in (Kind.FOREIGN, Kind.FURNITURE, Kind.LINK) or marker.dialect in ("linked", "tags")


def _foreign(marker: Marker, scope: Scope) -> Meaning:
    return [foreign_marker(marker)]


def foreign_marker(marker: Marker) -> Problem:
    shown = " ".join(re.sub("[\ue200-\ue202]", " ", marker.text).split())
    advice = _EXPORT_WITH_LINKS.get(marker.vendor, "Export the report again with its list of sources")
    message = (
        f"{shown} is a citation token of {marker.vendor}, and the export has no source for it. "
        f"{advice}, or pass --drop-unresolved to remove such tokens"
    )
    return blocked("foreign_marker", marker.text, shown, message)


def _word(marker: Marker, scope: Scope) -> Meaning:
    from citations.citing.bracketed_words import resolve_word

    return resolve_word(marker, scope)


def _furniture(marker: Marker, scope: Scope) -> Meaning:
    return [removed(marker.text), Words(marker.shown)]


_RESOLVERS: dict[Kind, Callable[[Marker, Scope], Meaning]] = {
    Kind.CARET: resolve_keys,
    Kind.REGISTRY: resolve_keys,
    Kind.PANDOC: resolve_keys,
    Kind.WORD: _word,
    Kind.BROKEN: resolve_broken,
    Kind.NUMBER: resolve_numbers,
    Kind.LINK: resolve_links,
    Kind.FOREIGN: _foreign,
    Kind.FURNITURE: _furniture,
}
