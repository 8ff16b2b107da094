"""Reading a list of records, each of which is a CSL-JSON item, a registry record or a plain record."""

from collections.abc import Mapping
from typing import Any

from citations.model import Place
from citations.sources.csl_terms import ITEM_TYPES
from citations.sources.readers import RECORD_LISTS
from citations.sources.readers.csl_json import read_item
from citations.sources.readers.positions import positioned
from citations.sources.readers.records import read_record
from citations.sources.readers.source_file import Placed, SourceFile
from citations.sources.skipping import not_a_record
from citations.sources.source import Format, Reading, Skipped, Source
from citations.sources.values import text_of

_ONLY_IN_CSL = {"URL", "DOI", "issued", "accessed", "container-title", "citation-key"}
_NEVER_IN_CSL = {"tier", "authors", "year", "venue", "link", "snippet", "content", "text", "page_content", "metadata"}


def read(file: SourceFile) -> Reading:
    members = next(members for members in RECORD_LISTS if file.has_array(*members))
    return read_list(file.records(*members))


def read_list(records: list[Placed]) -> Reading:
    return positioned([_read_one(record, place) for record, place in records])


def _read_one(record: Any, place: Place) -> Source | Skipped:
    if not isinstance(record, Mapping):
        return not_a_record(place, record)
    if _is_csl(record):
        return read_item(record, place)
    is_registered = "tier" in record and "id" in record
    return read_record(record, Format.REGISTRY if is_registered else Format.PLAIN, place)


def _is_csl(record: Mapping[str, Any]) -> bool:
    if not _ONLY_IN_CSL.isdisjoint(record):
        return True
    return text_of(record.get("type")) in ITEM_TYPES and _NEVER_IN_CSL.isdisjoint(record)
