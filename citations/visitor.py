"""The passes, in order. Each is a function of the earlier ones, and nothing changes until a renderer writes."""

from collections.abc import Sequence

from citations.citing.passes import cite, dialects_cited
from citations.edits import Edits
from citations.labels import language_of
from citations.parsing.document import Chapter, cut
from citations.plan import Plan
from citations.references.clashes import clashes_in, gained_numbers
from citations.references.deciding import decide
from citations.references.finding import find_references
from citations.references.scanning import scan_findings, scan_text
from citations.sections.assembling import assemble
from citations.sections.contents import Contents, with_contents
from citations.sections.old_contents import OldContents, find_old_contents, lines_below_placeholders
from citations.sections.summary import find_summary
from citations.settings import Settings


def visit(parsed: Sequence[Chapter], settings: Settings) -> Plan:
    language = settings.lang if settings.lang != "auto" else _language_of(parsed)
    labels = settings.labels(language)

    # Find what the report has already: its lists and definitions, a table of contents, a summary box.
    references = find_references((_cut_at_placeholder(chapter, settings) for chapter in parsed), settings)
    chapters = [found.chapter for found in references]
    old_contents = find_old_contents(chapters, labels) if settings.wants_toc else OldContents()
    summary = find_summary(chapters[0], labels.summary, settings)

    # Scan for markers, and decide which dialects count, what each number means, and whether numbers are kept.
    in_findings = scan_findings(summary.findings, references[0], settings)
    decisions = [
        decide(found, scan_text(found, old_contents.lines_in(found.chapter), settings), findings, settings)
        for found, findings in zip(references, [in_findings, *([] for _ in references[1:])], strict=True)
    ]
    unchanged = [Edits() for _ in chapters]
    if clashes := clashes_in(decisions, settings):
        return Plan(chapters, unchanged, clashes, settings, language)

    # Resolve each marker, number the sources, and format the citations and the entries.
    cites = cite(decisions, summary.line, settings, language)
    if clashes := gained_numbers(decisions, cites.replaced.formatted.numbers, settings):
        return Plan(chapters, unchanged, clashes, settings, language)

    # Put the sections together. The table of contents comes last, as its anchors depend on all the rest.
    edits, diagnostics = assemble(cites, summary, old_contents, labels, settings)
    contents = with_contents(chapters, edits, old_contents, labels) if settings.wants_toc else Contents(edits)
    return Plan(
        chapters,
        contents.edits,
        [*diagnostics, *contents.diagnostics],
        settings,
        language,
        cites.numbering,
        list(cites.replaced.by_run.values()),
        summary,
        contents.items,
        dialects_cited(cites),
    )


def _language_of(chapters: Sequence[Chapter]) -> str:
    return language_of(text for chapter in chapters for text in chapter.prose(chapter.shown_blocks))


def _cut_at_placeholder(chapter: Chapter, settings: Settings) -> Chapter:
    return cut(chapter, lines_below_placeholders(chapter)) if settings.wants_toc else chapter
