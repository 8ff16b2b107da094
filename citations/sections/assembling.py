"""The pass that puts the plan together: every chapter's edits, and what is reported about them."""

from collections.abc import Iterator, Sequence

from citations.citing.chapter_labels import Renames, relabelled_links, relabelled_notes, relabelled_uses
from citations.citing.passes import Cites
from citations.citing.removals import tidied
from citations.citing.resolving import Resolution
from citations.citing.skipped import cut_off_marker, skipped_markers
from citations.edits import Edits, Excerpt, Insertion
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
    has_own = any(decision.lists or decision.definitions for decision in cites.decisions)
    printed = texts_printed(cites.replaced.formatted, cites.numbering, settings.wants_bibliography) if has_own else ()
    edits, skipped = [], list[Diagnostic]()
    diagnostics = [*summary.diagnostics, *cites.replaced.diagnostics]
    reported = {(found.file, found.line, found.column) for found in diagnostics}
    for resolution, renames in zip(cites.resolutions, cites.link_renames, strict=True):
        scope, decision = resolution.scope, resolution.scope.decision
        removal = remove_references(decision, scope.lookup, cites.numbering, home.label, printed)
        insertions = list(_insertions(resolution, cites, summary, home, labels, settings))
        edits.append(_in_text(resolution, cites, renames).joined(Edits((), removal.deletions, insertions)))
        taken = removal.deletions.union(old.lines_in(decision.chapter), *map(entry_lines, decision.lists))
        skipped += skipped_markers(scope, taken | {entry.lines.start for entry in decision.leaving})
        diagnostics += [*removal.diagnostics, *cut_off_marker(scope, reported)]
    return edits, [*diagnostics, *skipped, *_remarks(cites, skipped, labels, settings)]


def _in_text(resolution: Resolution, cites: Cites, link_renames: Renames) -> Edits:
    chapter = resolution.scope.decision.chapter
    replacements, emptied = tidied(cites.replaced.within(resolution.in_text))
    relabels = [*relabelled_notes(chapter, resolution.scope.renamed_notes), *relabelled_links(chapter, link_renames)]
    return Edits(replacements, emptied).joined(Edits(sorted(relabels, key=lambda relabel: relabel.occurrence.start)))


def _insertions(
    resolution: Resolution, cites: Cites, summary: Summary, home: Home, labels: Labels, settings: Settings
) -> Iterator[Insertion]:
    decision, replaced = resolution.scope.decision, cites.replaced
    if resolution.in_findings:
        findings = zip(summary.findings, resolution.in_findings, strict=True)
        excerpts = [
            Excerpt(text.text, decision.chapter, tidied(replaced.within(runs), False)[0]) for text, runs in findings
        ]
        yield summary_insertion(summary, labels.summary, excerpts)
    if decision is not home.decision or not cites.numbering.listed:
        return
    positions = {id(own): position for position, own in enumerate(cites.decisions)}

    def excerpt_of(owner: Decision, entry: Entry) -> Excerpt:
        return _excerpt(cites, positions[id(owner)], entry)

    numbering, formatted = cites.numbering, replaced.formatted
    insertion = bibliography_insertion(home, cites.decisions, numbering, formatted, excerpt_of, labels, settings)
    yield from [insertion] if insertion.nodes else []


def _excerpt(cites: Cites, position: int, entry: Entry) -> Excerpt:
    resolution, renames = cites.resolutions[position], cites.link_renames[position]
    chapter = resolution.scope.decision.chapter
    edits = Edits(tidied(cites.replaced.within(resolution.in_entries.get(entry, ())), False)[0])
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
        *entry_diagnostics(numbering.sources, settings.style.name),
        *remarks.about_other_references(numbering, labels),
        *remarks.about_nameless_entries(decisions, numbering),
    ]
