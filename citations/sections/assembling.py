"""The pass that puts the plan together: every chapter's edits, and what is reported about them."""

from collections.abc import Sequence

from citations.citing.chapter_labels import Renames, relabelled_links, relabelled_notes, relabelled_uses
from citations.citing.passes import Cites
from citations.citing.removals import tidied
from citations.citing.resolving import Resolution, Resolved
from citations.citing.skipped import cut_off_marker, skipped_markers
from citations.edits import Edits, Excerpt, Insertion, Replacement
from citations.labels import Labels
from citations.model import Diagnostic
from citations.parsing.document import parse_chapter
from citations.parsing.positions import InputText
from citations.references.deciding import Decision
from citations.references.entry import Entry
from citations.references.reference_list import entry_lines
from citations.sections import remarks
from citations.sections.bibliography import Home, bibliography_insertion, home_of
from citations.sections.old_contents import OldContents
from citations.sections.old_references import remove_references, texts_printed
from citations.sections.summary import Summary, summary_insertion
from citations.settings import Settings
from citations.styles.entries import entry_diagnostics


def assemble(
    cites: Cites, summary: Summary, old: OldContents, labels: Labels, settings: Settings
) -> tuple[list[Edits], list[Diagnostic]]:
    home = home_of(cites.decisions, cites.numbering, settings)
    printed = _texts_printed(cites, settings)
    edits, skipped = [], list[Diagnostic]()
    diagnostics = [*summary.diagnostics, *cites.replaced.diagnostics]
    reported = {(found.file, found.line, found.column) for found in diagnostics}
    for resolution, renames in zip(cites.resolutions, cites.link_renames, strict=True):
        scope, decision = resolution.scope, resolution.scope.decision
        removal = remove_references(decision, scope.lookup, cites.numbering, home.label, printed)
        insertions = _summary_box(resolution, cites, summary, labels)
        if decision is home.decision:
            insertions += _bibliography(home, cites, labels, settings)
        edits.append(_in_text(resolution, cites, renames).joined(Edits((), removal.deletions, insertions)))
        skipped += skipped_markers(scope, removal.deletions | _lines_outside_text(decision, old))
        diagnostics += [*removal.diagnostics, *cut_off_marker(scope, reported)]
        diagnostics += remarks.about_leaked_reasoning(decision.chapter)
    return edits, [*diagnostics, *skipped, *_remarks(cites, skipped, labels, settings)]


def _texts_printed(cites: Cites, settings: Settings) -> set[str]:
    """Only a report with references of its own has anything to compare them with."""
    if not any(decision.lists or decision.definitions for decision in cites.decisions):
        return set()
    return texts_printed(cites.replaced.formatted, cites.numbering, settings.wants_bibliography)


def _lines_outside_text(decision: Decision, old: OldContents) -> set[int]:
    definitions = {entry.lines.start for entry in decision.leaving}
    return definitions.union(old.lines_in(decision.chapter), *map(entry_lines, decision.lists))


def _in_text(resolution: Resolution, cites: Cites, link_renames: Renames) -> Edits:
    chapter = resolution.scope.decision.chapter
    replacements, emptied = tidied(cites.replaced.within(resolution.in_text))
    relabels = [*relabelled_notes(chapter, resolution.scope.renamed_notes), *relabelled_links(chapter, link_renames)]
    return Edits(replacements, emptied).joined(Edits(sorted(relabels, key=lambda relabel: relabel.occurrence.start)))


def _summary_box(resolution: Resolution, cites: Cites, summary: Summary, labels: Labels) -> list[Insertion]:
    if not resolution.in_findings:
        return []
    chapter = resolution.scope.decision.chapter
    findings = zip(summary.findings, resolution.in_findings, strict=True)
    excerpts = [Excerpt(finding.text, chapter, _in_excerpt(cites, runs)) for finding, runs in findings]
    return [summary_insertion(summary, labels.summary, excerpts)]


def _bibliography(home: Home, cites: Cites, labels: Labels, settings: Settings) -> list[Insertion]:
    if not cites.numbering.listed:
        return []
    positions = {id(decision): position for position, decision in enumerate(cites.decisions)}

    def excerpt_of(decision: Decision, entry: Entry) -> Excerpt:
        return _excerpt(cites, positions[id(decision)], entry)

    insertion = bibliography_insertion(home, cites, excerpt_of, labels, settings)
    return [insertion] if insertion.nodes else []


def _in_excerpt(cites: Cites, runs: Sequence[Resolved]) -> list[Replacement]:
    replacements, _ = tidied(cites.replaced.within(runs), may_delete_blocks=False)
    return replacements


def _excerpt(cites: Cites, position: int, entry: Entry) -> Excerpt:
    resolution, renames = cites.resolutions[position], cites.link_renames[position]
    chapter = resolution.scope.decision.chapter
    edits = Edits(_in_excerpt(cites, resolution.in_entries.get(entry, ())))
    if renames:
        own = parse_chapter(InputText(entry.text, entry.file), chapter.parser, {})
        edits = edits.joined(Edits(list(relabelled_uses(own.source, own.blocks, chapter, renames))))
    return Excerpt(entry.text, chapter, edits.replacements)


def _remarks(cites: Cites, skipped: Sequence[Diagnostic], labels: Labels, settings: Settings) -> list[Diagnostic]:
    decisions, numbering = cites.decisions, cites.numbering
    if not numbering.listed:
        return remarks.about_no_citations(decisions, skipped, settings)
    return [
        *(diagnostic for decision in decisions for diagnostic in remarks.about_doubts(decision)),
        *remarks.about_unlisted_numbers(decisions, cites.replaced.formatted.numbers),
        *entry_diagnostics(numbering.sources, settings.style.name),
        *remarks.about_other_references(numbering, labels),
        *remarks.about_nameless_entries(decisions, numbering),
    ]
