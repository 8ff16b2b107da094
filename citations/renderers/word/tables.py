"""Tables, and the one-cell tables that are the only way to draw a box around paragraphs and lists alike."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

from citations.renderers.word.columns import column_shares, line_count, text_width
from citations.renderers.word.frames import Fill, Frame
from citations.renderers.word.grid import Cell, Grid, Row
from citations.renderers.word.html_tree import text_of
from citations.renderers.word.nodes import INHERITED, Node, attributes, blank_paragraph, block_xml, node, styled_blocks

# Lengths are in twips, as in Word's files: 20 to the point.
_EM = 180  # of the style Table Text
_SMALL_EM = 150  # of Table Text Small
_CELL_MARGINS = 170
_BOX_MARGINS = 400
_SHORT_ROW = 14  # lines. A longer row may break, or it would leave much of a page empty
_SHORT_TABLE = 20  # lines
_SHORT_BOX = 500  # ems of text
_WHOLE_ROW = "<!--whole row-->"
_ALIGNMENTS = {"left": "AlignLeft", "center": "AlignCenter", "right": "AlignRight"}


def gap() -> Node:
    """Word has no space after a table, and joins two tables that touch."""
    return blank_paragraph("Table Gap")


def is_cramped(grid: Grid, width: int) -> bool:
    """Narrow columns are worth a turned page only if they go on for long, or would break a number."""
    if _breaks_words(grid, width):
        return True
    room = width / _EM
    if sum(column.easy for column in grid.columns) <= room:
        return False
    widths = [share * room for share in column_shares(grid.columns, room)]
    heights = (max((line_count(cell.lines, widths[cell.column]) for cell in row), default=0) for row in grid.body)
    return sum(heights) > _SHORT_TABLE


def _breaks_words(grid: Grid, width: int) -> bool:
    return sum(column.least for column in grid.columns) * _EM > width


def table(grid: Grid, frame: Frame, style_id: str, fill: Fill) -> Node:
    width = frame.width
    style, em = ("Table Text Small", _SMALL_EM) if _breaks_words(grid, width) else ("Table Text", _EM)
    shares = column_shares(grid.columns, width / em)

    @cache
    def frame_at(column: int, span: int) -> Frame:
        cell_width = round(width * sum(shares[column : column + span]))
        return Frame(INHERITED, max(cell_width - _CELL_MARGINS, em))

    def row_node(row: Row, may_stay_whole: bool) -> list[Any]:
        contents, height = [], 0
        for cell in row:
            cell_frame = frame_at(cell.column, cell.column_span)
            # The paragraph that pandoc would put in an empty cell has a larger font, which makes the row taller.
            contents.append(fill(cell.element, cell_frame) or [blank_paragraph(INHERITED)])
            height = max(height, line_count(cell.lines, cell_frame.width / em))
        if may_stay_whole and row and height <= _SHORT_ROW:
            contents[0].insert(0, block_xml(_WHOLE_ROW))
        return [attributes(), list(map(_cell_node, row, contents))]

    head = [row_node(row, may_stay_whole=False) for row in grid.head]
    body = [row_node(row, may_stay_whole=True) for row in grid.body]
    return styled_blocks([_table_node(frame, style_id, shares, head, body)], style)


def box(element: Element, frame: Frame, style_id: str, fill: Fill) -> Node:
    blocks = fill(element, Frame("Compact", max(frame.width - _BOX_MARGINS, _EM)))
    if text_width(text_of(element)) <= _SHORT_BOX:
        blocks.insert(0, block_xml(_WHOLE_ROW))
    row = [attributes(), [_cell_node(Cell(Element("td"), (), 0), blocks)]]
    return _table_node(frame, style_id, [1.0], [], [row])


def numbered_equation(equation: Node, number: Node, frame: Frame, style_id: str) -> Node:
    """Three cells without borders keep the equation in the middle and its number at the margin."""
    cells = [
        _cell_node(Cell(Element("td"), (), 0), [block])
        for block in (blank_paragraph("Equation Number"), equation, number)
    ]
    return _table_node(frame, style_id, [0.1, 0.8, 0.1], [], [[attributes(), cells]])


def with_whole_rows(document: str) -> str:
    """Keep each marked row of pandoc's XML on one page. Its syntax tree has no way to ask for that."""
    *marked, rest = document.split(_WHOLE_ROW)
    unsplit = "<w:tr><w:trPr><w:cantSplit/></w:trPr>"
    return "".join(unsplit.join(piece.rsplit("<w:tr>", 1)) for piece in marked) + rest


def alignment_of(element: Element) -> str:
    """Return "left", "center", "right" or ""."""
    stated = re.search(r"text-align: ?(\w+)", element.get("style", ""))
    alignment = (stated[1] if stated else element.get("align", "")).lower()
    return alignment if alignment in _ALIGNMENTS else ""


def _cell_node(cell: Cell, blocks: list[Node]) -> list[Any]:
    alignment = _ALIGNMENTS.get(alignment_of(cell.element), "AlignDefault")
    return [attributes(), node(alignment), cell.row_span, cell.column_span, blocks]


def _table_node(frame: Frame, style_id: str, shares: Sequence[float], head: list[Any], body: list[Any]) -> Node:
    share_of_table = frame.width / (frame.width + frame.indent)
    columns = [[node("AlignDefault"), node("ColWidth", share * share_of_table)] for share in shares]
    no_caption: list[Any] = [None, []]
    bodies = [[attributes(), 0, [], body]]
    no_foot = [attributes(), []]
    return node("Table", [attributes(style=style_id), no_caption, columns, [attributes(), head], bodies, no_foot])
