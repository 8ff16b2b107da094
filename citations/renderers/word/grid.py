"""An HTML table as a full grid: which column each cell is in, and what the columns hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from citations.renderers.word.columns import Column, measure_column
from citations.renderers.word.html_tree import content_of, text_of, whole_number

MAX_COLUMNS = 63  # Word opens no file with more
_ENDS_A_LINE = {"br", "div", "li", "p", "tr"}
_PICTURE = "图" * 10  # stands for a picture when a cell is measured


@dataclass(frozen=True)
class Cell:
    element: Element
    lines: Sequence[str]
    column: int
    column_span: int = 1
    row_span: int = 1


Row = list[Cell]


@dataclass(frozen=True)
class Grid:
    head: list[Row]
    body: list[Row]
    columns: list[Column]


def rows_of(table: Element) -> list[Element]:
    return [row for group in ("thead", "tbody", "tfoot") for row in table.iterfind(f"{group}/tr") if len(row)]


def read_grid(table: Element) -> Grid | None:
    """Return None for a table that Word cannot hold: one without cells, or with too many columns."""
    rows = rows_of(table)
    taken: list[set[int]] = [set() for _ in rows]
    placed = []
    for number, row in enumerate(rows):
        placed.append(_place_cells(row, number, taken))
        if max(taken[number]) >= MAX_COLUMNS:
            return None
    if not placed:
        return None
    count = 1 + max(map(max, taken))
    for cells, columns in zip(placed, taken, strict=True):
        cells += [Cell(Element("td"), (), column) for column in range(count) if column not in columns]
        cells.sort(key=lambda cell: cell.column)
    head_size = _head_size(placed)
    # Markdown has no table without a header, so writers leave one blank.
    head = placed[:head_size] if any(cell.lines for row in placed[:head_size] for cell in row) else []
    return Grid(head, placed[head_size:], _measure(placed, count))


def _place_cells(row: Element, number: int, taken: list[set[int]]) -> Row:
    """Put each cell in the next free column, and note what it covers in `taken`."""
    cells, column = [], 0
    for element in row:
        while column in taken[number]:
            column += 1
        asked = whole_number(element, "colspan", 1) or 1
        column_span = next((span for span in range(1, asked) if column + span in taken[number]), asked)
        covered_rows = taken[number : number + (whole_number(element, "rowspan", 1) or 1)]
        for columns in covered_rows:
            columns.update(range(column, column + column_span))
        cells.append(Cell(element, _lines(element), column, column_span, len(covered_rows)))
    return cells


def _head_size(rows: Sequence[Row]) -> int:
    """Count the rows that open the table with headings, and that no cell joins to the rows below."""
    size = reach = 0
    for number, row in enumerate(rows):
        if any(cell.element.tag == "td" and cell.lines for cell in row):
            break
        if not any(cell.element.tag == "th" for cell in row):
            break
        reach = max(reach, *(number + cell.row_span for cell in row))
        if reach == number + 1:
            size = reach
    return size if size < len(rows) else 0


def _measure(rows: Sequence[Row], count: int) -> list[Column]:
    by_column: list[list[Sequence[str]]] = [[] for _ in range(count)]
    for row in rows:
        for cell in row:
            if cell.column_span == 1:
                by_column[cell.column].append(cell.lines)
    return [measure_column(cells) for cells in by_column]


def _lines(cell: Element) -> list[str]:
    lines = "".join(_pieces(cell)).split("\0")
    return [line.strip() for line in lines if line.strip()]


def _pieces(element: Element) -> Iterator[str]:
    for child in content_of(element):
        if isinstance(child, str):
            yield child
        elif child.tag == "img":
            yield _PICTURE
        elif child.tag == "sup":  # smaller, and a line may break between citations
            yield " " + text_of(child)[::2]
        else:
            yield from _pieces(child)
            yield "\0" if child.tag in _ENDS_A_LINE else ""
