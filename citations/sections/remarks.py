"""What is reported about the report as a whole, rather than about one marker."""

from collections.abc import Collection, Iterator, Sequence

from citation_syntax import Kind
from citation_syntax.dialects import named, pandoc
from citations.citing.numbering import Numbering
from citations.labels import Labels
from citations.model import Diagnostic, Severity
from citations.parsing.document import Chapter
from citations.parsing.scanning import scan
from citations.references.deciding import Decision
from citations.settings import Settings


def about_doubts(decision: Decision) -> Iterator[Diagnostic]:
    if decision.kept and decision.doubts:
        doubt, more = decision.doubts[0], len(decision.doubts) - 1
        message = f"the report's numbers were kept, since {doubt.written} {doubt.reason}"
        yield Diagnostic("numbers_kept", Severity.INFO, message + f" (and {more} more)" * bool(more), *doubt.place)
    elif decision.doubts:  # the user asked for the order all the same
        for doubt in decision.doubts:
            message = f"{doubt.written} {doubt.reason}; the list was renumbered as --numbers order asks"
            yield Diagnostic("skipped_marker", Severity.WARNING, message, *doubt.place)


def about_unlisted_numbers(decisions: Sequence[Decision], printed: Collection[int]) -> Iterator[Diagnostic]:
    """Say why the bibliography has a gap. Only `--numbers order` gives such a number to a source."""
    highest = max(printed, default=0)
    for doubt in (doubt for decision in decisions for doubt in decision.unlisted):
        if gained := doubt.first_among(printed):
            message = f"{doubt.written} {doubt.reason}; a source got {gained}, as --numbers order asks"
            yield Diagnostic("skipped_marker", Severity.WARNING, message, *doubt.place, str(gained))
        elif skipped := doubt.first_among(range(highest)):
            message = f"{doubt.written} {doubt.reason}, so the bibliography skips {skipped}"
            message += ". If it is a citation, cite its source in its place; if it is prose, pass --numbers order"
            yield Diagnostic("literal_number", Severity.WARNING, message, *doubt.place, str(skipped))


def about_leaked_reasoning(chapter: Chapter) -> list[Diagnostic]:
    if "</think" not in chapter.source.text:
        return []
    from citations.parsing.reasoning import lone_closing_tag

    tag = lone_closing_tag(chapter.source, (token for block in chapter.blocks for token in block.tokens))
    if not tag or not tag.is_below_heading:
        return []
    written = chapter.source.text[tag.start : tag.end]
    message = f"{written} ends a model's reasoning, and no tag says where that begins. Remove the reasoning and the tag"
    message += ", or put the tag in backticks if the report only names it"
    return [Diagnostic("foreign_marker", Severity.ERROR, message, *chapter.source.place(tag.start), written)]


def about_other_references(numbering: Numbering, labels: Labels) -> Iterator[Diagnostic]:
    if numbering.others:
        count = len(numbering.others)
        message = f"{count} of the report's own references are not cited as sources; see {labels.others}"
        yield Diagnostic("reference_section", Severity.WARNING, message, *numbering.others[0][1].place)


def about_nameless_entries(decisions: Sequence[Decision], numbering: Numbering) -> Iterator[Diagnostic]:
    """With sources given, a kept entry that names none of them has a number, and so passes for a source."""
    nameless = {entry.number: entry.words[1] for entry in numbering.listed if entry.words and not entry.source}
    doubts = (doubt for decision in decisions for doubt in decision.doubts if doubt.is_in_text)
    for doubt in doubts if nameless else ():
        if (number := doubt.first_among(nameless)) is not None:
            message = f"{doubt.written} may cite the entry on line {nameless[number].place.line}, which names no source"
            message += ". Give that entry the URL or DOI of one, or reword the text"
            yield Diagnostic("orphan_citation", Severity.ERROR, message, *doubt.place, str(number))
    for entry in list(nameless.values())[:1]:
        message = f"{len(nameless)} of the report's own references name none of the sources, and keep their numbers"
        yield Diagnostic("reference_section", Severity.WARNING, message, *entry.place)


def about_no_citations(
    decisions: Sequence[Decision], skipped: Sequence[Diagnostic], settings: Settings
) -> list[Diagnostic]:
    """Take the diagnostics of skipped markers in a report that cites nothing."""
    file = decisions[0].chapter.source.file
    if skipped and settings.pool:
        message = f"nothing is cited, as every marker was skipped: {skipped[0].message}. Is the draft all one fence?"
        return [Diagnostic("no_citations", Severity.ERROR, message, *_place_of(skipped[0]), skipped[0].key)]
    if settings.pool and not any(decision.chapter.shown_blocks for decision in decisions):
        message = "the draft is empty, or all of it is hidden, as a <think> that never ends is. Write it again"
        return [Diagnostic("no_citations", Severity.ERROR, message, file, 1, 1)]
    if settings.pool:
        return [Diagnostic("no_citations", Severity.WARNING, "nothing is cited, though sources were given", file, 1, 1)]
    markers = (marker for decision in decisions for run in decision.occurrences for marker in run.markers)
    if any(marker.kind is Kind.REGISTRY and marker.keys[0][4:].isdigit() for marker in markers):
        message = "nothing is cited, as the [src_…] markers have no sources; name them with -s"
        return [Diagnostic("no_citations", Severity.WARNING, message, file, 1, 1)]
    if any(_has_pandoc_citation(decision.chapter) for decision in decisions):
        message = "nothing is cited, as the [@…] citations have no sources; name your library with -s"
        return [Diagnostic("no_citations", Severity.WARNING, message, file, 1, 1)]
    return []


def _has_pandoc_citation(chapter: Chapter) -> bool:
    markers = (marker for run in scan(chapter, chapter.blocks, named("pandoc")) for marker in run.markers)
    return any(pandoc.could_cite(marker, chapter.env) and not pandoc.could_be_mention(marker) for marker in markers)


def _place_of(diagnostic: Diagnostic) -> tuple[str, int, int]:
    return diagnostic.file, diagnostic.line, diagnostic.column
