"""Parsing JSON with errors that say where, and finding the place of each record."""

import json
import re
from collections.abc import Iterator
from typing import Any

from citations.model import Place

_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder(strict=False)


class JsonError(ValueError):
    def __init__(self, cause: str, line: int = 1, column: int = 1) -> None:
        super().__init__(f"not valid JSON ({cause})")
        self.line, self.column = line, column


def parse_json(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise JsonError(error.msg, error.lineno, error.colno) from error
    except RecursionError as error:
        raise JsonError("nested too deeply") from error
    except ValueError as error:
        raise JsonError("a number is too long") from error


def _values(text: str, opener: int) -> Iterator[tuple[int, Any]]:
    """Yield the offset and value of each element of an array, or of each key and value of an object."""
    position = opener + 1
    while (gap := _BETWEEN.match(text, position)) and text[gap.end()] not in "]}":
        value, position = _DECODER.raw_decode(text, gap.end())
        yield gap.end(), value


def element_places(text: str, file: str, member: str | None = None) -> list[Place]:
    """Return the place of each element of valid JSON's top-level array, or of the array that is its `member`."""
    opener = len(text) - len(text.lstrip())
    if member and text.count(f'"{member}"') == 1:
        opener = text.index("[", text.index(f'"{member}"'))
    elif member:
        values = _values(text, opener)
        opener = [offset for (_, key), (offset, _) in zip(values, values, strict=True) if key == member][-1]
    places, line, line_start, counted = [], 1, 0, 0
    for offset, _ in _values(text, opener):
        line += text.count("\n", counted, offset)
        line_start = max(line_start, text.rfind("\n", counted, offset) + 1)
        counted = offset
        places.append(Place(file, line, offset - line_start + 1))
    return places
