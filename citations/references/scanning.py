"""Scanning a chapter once its lists are known: the text outside them, and each entry as a text of its own."""

from collections.abc import Collection, Iterable, Sequence

from citation_syntax.dialects import DIALECTS, Dialect, reader_of
from citations.model import Place
from citations.parsing.document import Chapter, parse_chapter
from citations.parsing.positions import InputText
from citations.parsing.scanning import Occurrence, scan
from citations.references.entry import Entry
from citations.references.reference_list import ReferenceList, References, entry_lines
from citations.settings import Settings

_IN_ENTRIES = ("keys", "numbers", "linked", "links", "dead", "furniture")


def dialects_to_scan(settings: Settings, has_numbers: bool) -> tuple[Dialect, ...]:
    """Digits can only cite a list, and pandoc's keys only the sources."""
    useless = {name for name, is_useful in (("digits", has_numbers), ("pandoc", settings.pool)) if not is_useful}
    unwanted = (useless - settings.dialects) | settings.no_dialects
    return tuple(dialect for dialect in DIALECTS if dialect.name not in unwanted)


def scan_text(references: References, replaced: Collection[int], settings: Settings) -> list[Occurrence]:
    """`replaced` has the first lines of the blocks of an old table of contents, which cites nothing."""
    labelled = (found for found in references.lists if found.strength)
    skipped = {*replaced, *(line for found in labelled for line in entry_lines(found))}
    blocks = [block for block in references.chapter.blocks if block.first not in skipped]
    occurrences = scan(references.chapter, blocks, dialects_to_scan(settings, references.report_has_numbered_list))
    if "duplicate_refs" not in references.chapter.env:
        return occurrences
    from citations.references.link_labels import with_next_definitions

    return with_next_definitions(references.chapter, occurrences)


def scan_findings(findings: Sequence[InputText], first: References, settings: Settings) -> list[list[Occurrence]]:
    return [scan_excerpt(finding, first.chapter, dialects_to_scan(settings, False)) for finding in findings]


def scan_entry(chapter: Chapter, entry: Entry, settings: Settings) -> Sequence[Occurrence]:
    dialects = tuple(dialect for dialect in dialects_to_scan(settings, False) if dialect.name in _IN_ENTRIES)
    if not reader_of(dialects).finds_any(entry.text, chapter.env):
        return ()
    return scan_excerpt(
        InputText(entry.text, entry.file, lambda offset: _place(chapter, entry, offset)), chapter, dialects
    )


def scan_excerpt(source: InputText, chapter: Chapter, dialects: Sequence[Dialect]) -> list[Occurrence]:
    """Scan Markdown that may use the chapter's link definitions."""
    excerpt = parse_chapter(source, chapter.parser, {})
    if "references" in chapter.env:
        excerpt.env["references"] = chapter.env["references"]
    return scan(excerpt, excerpt.blocks, dialects)


def _place(chapter: Chapter, entry: Entry, offset: int) -> Place:
    """The entry's text has lost its label and its indentation, so look for the marker on its line."""
    source = chapter.source
    line = min(entry.lines.start + entry.text.count("\n", 0, offset), entry.lines.stop - 1)
    opening = entry.text[offset : offset + 40].partition("]")[0]
    found = source.text.find(opening, source.starts[line] + 1, source.starts[entry.lines.stop])
    return source.place(max(source.starts[line], found))


def outside(occurrences: Sequence[Occurrence], lists: Iterable[ReferenceList]) -> list[Occurrence]:
    taken = {line for found in lists for line in entry_lines(found)}
    return [occurrence for occurrence in occurrences if occurrence.leaf.block.first not in taken]
