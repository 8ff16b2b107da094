"""The citing passes, in order: look up, resolve, number, replace."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from citations.citing.chapter_labels import Renames, link_targets, renames_for, staying_notes
from citations.citing.lookup import make_lookup
from citations.citing.meanings import Found, Scope
from citations.citing.numbering import Numbering, number_sources
from citations.citing.replacing import Replaced, Shown, replace_runs
from citations.citing.resolving import Resolution, resolve_chapter
from citations.model import DialectName
from citations.references.deciding import Decision
from citations.settings import Settings


class Cites(NamedTuple):
    resolutions: Sequence[Resolution]  # one for each chapter
    link_renames: Sequence[Renames]
    numbering: Numbering
    replaced: Replaced

    @property
    def decisions(self) -> list[Decision]:
        return [resolution.scope.decision for resolution in self.resolutions]


def cite(decisions: Sequence[Decision], summary_line: int, settings: Settings, language: str) -> Cites:
    lookup = make_lookup(decisions, settings)
    notes = [staying_notes(decision) for decision in decisions]
    note_renames = renames_for(notes)
    link_renames = renames_for([link_targets(decision.chapter) for decision in decisions])
    resolutions = [
        resolve_chapter(Scope(decision, lookup, settings, frozenset(decision.kept), renames))
        for decision, renames in zip(decisions, note_renames, strict=True)
    ]
    text = [shown for resolution in resolutions for shown in _in_reading_order(resolution, summary_line)]
    note_labels = {renames.get(label, label) for own, renames in zip(notes, note_renames, strict=True) for label in own}
    numbering = number_sources((run for _, runs in text for run in runs), resolutions, lookup, settings, note_labels)
    replaced = replace_runs([*text, *_in_printed_entries(resolutions, numbering)], numbering, settings, language)
    if any(diagnostic.code == "orphan_citation" for diagnostic in replaced.diagnostics):
        from citations.citing.suggestions import with_suggestions

        replaced = replaced._replace(diagnostics=with_suggestions(replaced.diagnostics, decisions, settings.pool))
    return Cites(resolutions, link_renames, numbering, replaced)


def _in_reading_order(resolution: Resolution, summary_line: int) -> list[Shown]:
    runs = resolution.in_text
    if not resolution.in_findings:
        return [Shown(resolution, runs)]
    above = bisect_left(runs, summary_line, key=lambda run: run.occurrence.leaf.block.first)
    return [Shown(resolution, part) for part in (runs[:above], *resolution.in_findings, runs[above:])]


def _in_printed_entries(resolutions: Sequence[Resolution], numbering: Numbering) -> Iterator[Shown]:
    by_decision = {id(resolution.scope.decision): resolution for resolution in resolutions}
    printed = [*(entry.words for entry in numbering.listed if entry.words), *numbering.others]
    for entry, decision in {entry: decision for decision, entry in printed}.items():
        resolution = by_decision[id(decision)]
        if entry in resolution.in_entries:
            yield Shown(resolution, resolution.in_entries[entry])


def dialects_cited(cites: Cites) -> tuple[DialectName, ...]:
    """Return the dialects in which something was cited."""
    runs = (run for resolution in cites.resolutions for run in resolution.in_text)
    names: set[str] = set()
    for run, meanings in runs:
        for position, marker in enumerate(run.markers):
            if marker.dialect not in names and Found in map(type, meanings[position]):
                names.add(marker.dialect)
    return tuple(name for name in get_args(DialectName) if name in names)
