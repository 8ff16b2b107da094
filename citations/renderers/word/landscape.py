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
    """Go back to the table's headings if they are near, and else take only its caption."""
    lead_in = _short_run(blocks, lengths, range(table - 1, -1, -1), _HALF_A_PAGE)
    if lead_in is None:
        has_caption = blocks[table - 1].tag == "p" and lengths[table - 1] <= _CAPTION
        return table - 1 if has_caption else table
    start = table - lead_in
    while start > 0 and blocks[start - 1].tag in HEADINGS:
        start -= 1
    return start


def _end(blocks: Sequence[Element], lengths: Sequence[float], table: int) -> int:
    """Take the rest of the table's section, if that is only a note."""
    return table + 1 + (_short_run(blocks, lengths, range(table + 1, len(blocks)), _FEW_LINES) or 0)


def _short_run(blocks: Sequence[Element], lengths: Sequence[float], indexes: range, limit: int) -> int | None:
    """Count the blocks up to the first heading. Return None if their text is past the limit."""
    total = 0.0
    for count, index in enumerate(indexes):
        if blocks[index].tag in HEADINGS:
            return count
        total += max(lengths[index], 1)
        if total > limit:
            return None
    return len(indexes)
