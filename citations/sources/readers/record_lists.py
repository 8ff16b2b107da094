"""Reading a list of records, each of which is a CSL-JSON item or a flat record."""

from collections.abc import Iterable, Mapping
from typing import Any

from citations.model import Place
from citations.sources.readers import RESULT_MEMBERS
from citations.sources.readers.csl_json import read_item
from citations.sources.readers.records import read_identified
from citations.sources.readers.source_file import Placed, SourceFile
from citations.sources.source import Format, Reading, Skipped, Source


def read(file: SourceFile) -> Reading:
    member = next(filter(file.has_array, RESULT_MEMBERS), None)
    return Reading.of(read_item(record, place) for record, place in file.records(member))


def read_list(records: Iterable[Placed]) -> Reading:
    return Reading.of(_read_one(record, place) for record, place in records)


def _read_one(record: Mapping[str, Any], place: Place) -> Source | Skipped:
    if record.keys() & {"URL", "DOI", "issued", "container-title"}:
        return read_item(record, place)
    return read_identified(record, place, Format.REGISTRY if "tier" in record else Format.EVIDENCE)
