"""Reading a registry: one JSON record a line."""

import re

from citations.model import Place
from citations.sources.json_text import JsonError, parse_json
from citations.sources.readers.records import read_identified
from citations.sources.readers.source_file import SourceFile
from citations.sources.skipping import skipped_file, skipped_text
from citations.sources.source import Format, Reading, Skipped, Source


def read(file: SourceFile) -> Reading:
    if is_json_document(file.text):
        cause = "the file holds one JSON document, not one record a line; give it the suffix .json"
        return skipped_file(Place(file.name), cause, file.text)
    # Joining files with `cat` leaves byte order marks in the middle.
    lines = (line.lstrip("\ufeff") for line in re.split(r"\r\n?|\n", file.text))
    return Reading.of(
        _read_line(line, Place(file.name, number)) for number, line in enumerate(lines, 1) if line.strip()
    )


def _read_line(line: str, place: Place) -> Source | Skipped:
    try:
        record = parse_json(line)
    except JsonError as error:
        return skipped_text(place._replace(column=error.column), f"the line is {error}", line)
    return read_identified(record, Format.REGISTRY, place)


def is_json_document(text: str) -> bool:
    try:
        content = parse_json(text)
    except JsonError:
        return False
    is_one_record = isinstance(content, dict) and "sources" not in content and "\n" not in text.strip()
    return not is_one_record
