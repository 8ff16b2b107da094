"""How wide a table's columns are. Text is measured in ems, the width of a Chinese character."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, hypot, sqrt

_LETTER = 0.53
_CELL_MARGINS = 1.2
_NARROWEST = 4.0  # for a column whose text wraps
_LONGEST_WORD = 12.0  # a longer one, such as a URL, may break
_EASY_LINE = 13.0  # a line of this length reads well, however many follow it
_EASY_SHAPE = 2.5  # a shorter text reads well with this many times more ems to a line than it has lines
_WORD = r"[!-,.0-~\xa0-\u1fff]+"  # a line may break at a hyphen, a slash, or any Chinese character


def text_width(text: str) -> float:
    """An estimate, from the fact that UTF-8 gives a Chinese character two more bytes than a letter."""
    wide_characters = (len(text.encode()) - len(text)) / 2
    return wide_characters + _LETTER * (len(text) - wide_characters)


def line_count(lines: Sequence[str], width: float) -> int:
    return sum(ceil(text_width(line) / width) for line in lines)


@dataclass(frozen=True)
class Column:
    """The widths that a column asks for, its margins included."""

    least: float  # no word or number breaks
    easy: float  # it reads well
    most: float  # no line wraps
    weight: float  # its claim on the width that is left


def measure_column(cells: Sequence[Sequence[str]]) -> Column:
    """Take the lines of each cell."""
    lines = [line for cell in cells for line in cell] or [""]
    lengths = [sum(map(text_width, cell)) for cell in cells] or [0.0]
    longest_word = max(re.findall(_WORD, " ".join(lines)), key=len, default="")
    # A word of capitals or in bold is wider than the average says.
    unbroken = min(text_width(longest_word) * 1.1, _LONGEST_WORD)
    most = max(*map(text_width, lines), unbroken, 1)
    least = min(max(unbroken, _NARROWEST), most)
    typical = hypot(*lengths) / sqrt(len(lengths))  # a mean in which long cells count for more
    easy = _clamp(min(sqrt(typical * _EASY_SHAPE), _EASY_LINE), least, most)
    # In full proportion, the rows would be lowest but a column of short phrases would be squeezed.
    weight = max(typical, 1) ** 0.7
    return Column(least + _CELL_MARGINS, easy + _CELL_MARGINS, most + _CELL_MARGINS, weight)


def column_shares(columns: Sequence[Column], room: float) -> list[float]:
    """Return each column's share of the room: by its weight, within the widths that it asks for."""
    has_room = sum(column.easy for column in columns) <= room
    floors = [column.easy if has_room else column.least for column in columns]

    def widths(scale: float) -> list[float]:
        return [
            _clamp(scale * column.weight, floor, column.most) for column, floor in zip(columns, floors, strict=True)
        ]

    too_small, too_large = 0.0, room
    for _ in range(16):
        scale = (too_small + too_large) / 2
        if sum(widths(scale)) < room:
            too_small = scale
        else:
            too_large = scale
    found = widths(too_small)
    return [width / sum(found) for width in found]


def _clamp(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)
