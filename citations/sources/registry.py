"""Reading a registry: one JSON record a line."""

import re

from citations.model import Place
from citations.sources.json_text import JsonError, parse_json
from citations.sources.records import read_records
from citations.sources.source import Format, Reading, unreadable


def read_registry(text: str, file: str) -> Reading:
    records, broken = [], []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        # Joining files with `cat` leaves byte order marks in the middle.
        if (line := line.lstrip("\ufeff")).strip():
            try:
                records.append((parse_json(line), Place(file, number)))
            except JsonError as error:
                broken.append(unreadable(Place(file, number, error.column), f"the line is {error}"))
    sources, skipped, _ = read_records(records, Format.REGISTRY)
    return Reading(sources, sorted(broken + skipped, key=lambda diagnostic: diagnostic.line))
