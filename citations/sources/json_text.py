"""Parsing JSON with errors that say where, and finding the place of each record."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from citations.model import Place

_DECODER = json.JSONDecoder(strict=False)


class JsonError(ValueError):
    def __init__(self, cause: str, line: int = 1, column: int = 1) -> None:
        super().__init__(f"not valid JSON ({cause})")
        self.line, self.column = line, column


def parse_json(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise JsonError(_cause(error), error.lineno, error.colno) from error
    except RecursionError as error:
        raise JsonError("nested too deeply") from error
    except ValueError as error:
        raise JsonError("a number is too long") from error


def _cause(error: json.JSONDecodeError) -> str:
    """Name the slips that people and models make. The decoder's own words say only what it expected."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not before and not after:
        return "it is empty"
    if re.search(r"(?m)^\s?```", error.doc):
        return "it has a code fence; remove the ``` lines and any text outside them"
    if re.match(r",\s*[\]}]", before[-1:] + after) or re.match(r",\s*[\]}]", after):
        return "a comma follows the last item; remove it"
    if after.startswith(("//", "/*", "#")):
        return "it has a comment; remove it"
    if after.startswith(("'", "“", "”")):
        return 'a string needs straight double quotes, as in "text"'
    if error.msg == "Extra data" and after.startswith("{"):
        return "a second record follows the first; put them in an array, or each on a line of a .jsonl file"
    if not after or error.msg.startswith("Unterminated"):
        return "it ends before its last quote or bracket is closed"
    return error.msg


def element_places(text: str, file: str, members: Sequence[str] = ()) -> list[Place]:
    """Return the place of each element of an array in valid JSON. `members` are the names that lead to the array."""
    opener = len(text) - len(text.lstrip())
    for member in members:
        opener = _value_offset(text, opener, member)
    places, line, line_start, counted = [], 1, 0, 0
    for offset, _ in _values(text, opener):
        line += text.count("\n", counted, offset)
        line_start = max(line_start, text.rfind("\n", counted, offset) + 1)
        counted = offset
        places.append(Place(file, line, offset - line_start + 1))
    return places


def _value_offset(text: str, opener: int, member: str) -> int:
    name = f'"{member}"'
    if text.count(name) == 1:  # which saves decoding the other members
        return _after_gap(text, text.index(name) + len(name))
    values = _values(text, opener)
    return [offset for (_, key), (offset, _) in zip(values, values, strict=True) if key == member][-1]


def _values(text: str, opener: int) -> Iterator[tuple[int, Any]]:
    """Yield the offset and value of each element of an array, or of each key and value of an object."""
    start = _after_gap(text, opener + 1)
    while text[start] not in "]}":
        value, end = _DECODER.raw_decode(text, start)
        yield start, value
        start = _after_gap(text, end)


def _after_gap(text: str, position: int) -> int:
    while text[position] in " \t\r\n,:":
        position += 1
    return position
