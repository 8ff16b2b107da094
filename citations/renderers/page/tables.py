"""Marking the tables and cells that need room."""

import re
from collections.abc import Sequence
from itertools import pairwise

from markdown_it.token import Token

from citations.renderers.body.sanitising import STAMP

# Lengths are in bytes, of which a line of a table as wide as the text holds about 110.
_LONG_CELL = 70  # from here on, to scroll is better than to squeeze the column
_COLUMN = 40  # all that a column asks for, since a longer cell wraps well at this width
_PADDING = 4
_WIDE = 180  # past four full columns, a table takes the whole window


def mark_tables(tokens: Sequence[Token]) -> None:
    start = 0
    for index, token in enumerate(tokens):
        if token.type == "table_open":
            start = index
        elif token.type == "table_close":
            _mark_table(tokens[start:index])


def _mark_table(table: Sequence[Token]) -> None:
    widths: dict[int, int] = {}
    column = 0
    for cell, content in pairwise(table):
        if cell.type == "tr_open":
            column = 0
        elif cell.type in ("th_open", "td_open"):
            length = _text_length(content)
            widths[column] = max(widths.get(column, 0), min(length, _COLUMN) + _PADDING)
            column += 1
            if length > _LONG_CELL:
                cell.attrs["class"] = "long-cell"
    if sum(widths.values()) > _WIDE:
        table[0].attrs["class"] = "wide"


def _text_length(inline: Token) -> int:
    """In bytes, by which a CJK character is longer than a letter, as it is on the page."""
    return len("".join([child.content for child in inline.children or ()]).encode(errors="replace"))


def with_scrolling_tables(html: str) -> str:
    """On the text rather than the tokens, for the sake of raw tables."""
    html = re.sub(r"<(?i:table)(?=[\s>])", f'<div class="{STAMP}table-scroll"><table', html)
    return re.sub(r"</(?i:table)>", "</table></div>", html)
