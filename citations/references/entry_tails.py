"""The blocks below an entry that belong to it though Markdown does not say so: its URL, a quotation, a remark."""

import re
from collections.abc import Sequence

from citations.parsing.document import PARAGRAPH, Block, Chapter
from citations.references.entries import ONLY_URL, extended
from citations.references.entry import Entry
from citations.references.section_names import names_other_section

_WIDEST_GAP = 2  # lines


def with_tail(chapter: Chapter, entries: list[Entry], tail: Sequence[Block]) -> list[Entry]:
    """A tail above the first entry is the section's introduction, which stays."""
    for block in tail if entries else ():
        is_adjacent = not chapter.blocks_on(range(entries[-1].lines.stop, block.first))
        if is_adjacent:  # or it would take a definition along
            entries[-1] = extended(entries[-1], chapter, block)
    return entries


def last_tail(chapter: Chapter, last: Entry, gap: Sequence[Block], tails: Sequence[Sequence[Block]]) -> Sequence[Block]:
    """No next entry closes the last one, so it takes what the one above took, or the link that it lacks."""
    if not gap or _stands_apart(chapter, last, gap[0]):
        return ()
    is_link = gap[0].kind == PARAGRAPH and re.fullmatch(ONLY_URL, chapter.text_of(gap[0]).strip()) is not None
    is_further_in = is_indented(chapter, gap[0]) and not chapter.source.lines[last.lines.start].startswith(" ")
    if is_link or is_further_in:
        return gap[:1]
    usual = _shape(chapter, tails[-1]) if tails else []
    alike = gap[: len(usual)]
    if _shape(chapter, alike) != usual:
        return ()
    brings_link = not last.links and any(has_link for _, has_link in usual)
    return alike if all(tails) or brings_link else ()


def is_indented(chapter: Chapter, block: Block) -> bool:
    return chapter.source.lines[block.first].startswith("  ")


def _stands_apart(chapter: Chapter, entry: Entry, block: Block) -> bool:
    return block.first > entry.lines.stop + _WIDEST_GAP or names_other_section(chapter.text_of(block)[:20])


def _shape(chapter: Chapter, blocks: Sequence[Block]) -> list[tuple[str, bool]]:
    return [(block.kind, "://" in chapter.text_of(block)) for block in blocks]
