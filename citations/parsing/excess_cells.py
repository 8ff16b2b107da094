"""The cells of a table's row beyond its last column. GitHub shows none of them, and markdown-it makes no token."""

from collections.abc import Iterator

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from citations.parsing.document import Block
from citations.parsing.leaves import Leaf
from citations.parsing.positions import InputText


def excess_cells(source: InputText, table: Block) -> Iterator[Leaf]:
    columns = len(_cells(source.lines[table.first]))
    for line in table.lines[2:]:
        text = source.lines[line]
        excess = (
            _cells(text)[columns:] if text.strip().removeprefix("|").removesuffix("|").count("|") >= columns else ()
        )
        position = len(text)
        leaves = []
        for cell in filter(None, reversed(excess)):
            position = text.rfind(cell, 0, position)
            if position < 0:
                break
            token = Token("inline", "", 0, map=[line, line + 1], content=cell)
            stretches = [(0, source.starts[line] + position)]
            leaves.append(Leaf(token, table, source, stretches, is_cell=True, is_heading=False))
        yield from reversed(leaves)


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in escapedSplit(line.strip().removeprefix("|").removesuffix("|"))]
