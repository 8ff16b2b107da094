"""Which stretches of the report go on turned pages: cramped tables, with the text that belongs to them."""

from collections.abc import Sequence
from itertools import pairwise
from xml.etree.ElementTree import Element

from citations.renderers.word.columns import text_width
from citations.renderers.word.html_tree import HEADINGS, text_of

# In ems of text. Each turn starts a new page, so what is short goes along rather than stand on a page by itself.
_CAPTION = 80
_FEW_LINES = 350
_HALF_A_PAGE = 700


def turned_blocks(blocks: Sequence[Element], cramped: Sequence[int]) -> set[int]:
    """Take the indexes of the cramped tables, and return those of all the blocks to turn."""
    if not cramped:
        return set()
    lengths = [text_width(text_of(block)) for block in blocks]
    stretches = [(_start(blocks, lengths, index), _end(blocks, lengths, index)) for index in cramped]
    turned = {index for start, end in stretches for index in range(start, end)}
    gaps = [(end, start) for (_, end), (start, _) in pairwise(stretches)]
    for start, end in gaps:
        if sum(lengths[start:end]) <= _HALF_A_PAGE:
            turned.update(range(start, end))
    return turned


def _start(blocks: Sequence[Element], lengths: Sequence[float], table: int) -> int:
    """Go back to the table's heading, and to those above it, while they are near. Else take only its caption."""
    start, level, total = table, len(HEADINGS), 0.0
    for index in range(table - 1, -1, -1):
        total += max(lengths[index], 1)
        if total > _HALF_A_PAGE:
            break
        if blocks[index].tag in HEADINGS:
            if HEADINGS.index(blocks[index].tag) >= level:  # it opens an earlier section
                break
            start, level = index, HEADINGS.index(blocks[index].tag)
        if index == 0:  # too little stands before the table for a page of its own
            return 0
    has_caption = table > 0 and blocks[table - 1].tag == "p" and lengths[table - 1] <= _CAPTION
    return min(start, table - 1) if has_caption else start


def _end(blocks: Sequence[Element], lengths: Sequence[float], table: int) -> int:
    """Take the rest of the table's section, if that is only a note."""
    total = 0.0
    for index in range(table + 1, len(blocks)):
        if blocks[index].tag in HEADINGS:
            return index
        total += max(lengths[index], 1)
        if total > _FEW_LINES:
            return table + 1
    return len(blocks)
