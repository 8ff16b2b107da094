"""From paths and dicts to a pool, each through the reader of its format."""

from collections.abc import Iterable, Mapping
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

from citations.files import SOURCE_LIMIT, UndecodableError, read_text
from citations.model import Place
from citations.sources.evidence import read_evidence
from citations.sources.json_text import JsonError, element_places, parse_json
from citations.sources.pool import Pool
from citations.sources.records import read_records
from citations.sources.registry import read_registry
from citations.sources.source import Format, Reading, unreadable

SourceInput = str | PathLike[str] | Mapping[str, Any]


def load_sources(inputs: SourceInput | Iterable[SourceInput], *, encoding: str = "utf-8") -> Pool:
    """Read source files, and records given as dicts, into one merged pool.

    A file that is missing or too large raises `CitationsError`. Whatever cannot be parsed is skipped, and is
    reported as `unreadable_source` by every render that uses the pool.
    """
    items = [inputs] if isinstance(inputs, str | PathLike | Mapping) else inputs
    readings = [
        _read_mapping(item, number) if isinstance(item, Mapping) else _read_file(Path(item), encoding)
        for number, item in enumerate(items, 1)
    ]
    return Pool(
        [source for reading in readings for source in reading.sources],
        [claim for reading in readings for claim in reading.claims],
        [diagnostic for reading in readings for diagnostic in reading.diagnostics],
    )


def _read_file(path: Path, encoding: str) -> Reading:
    try:
        text = read_text(path, encoding, SOURCE_LIMIT)
    except UndecodableError as error:
        return Reading([], [unreadable(Place(str(path)), str(error).removeprefix(f"{path}: "))])
    return read_source_text(text.removeprefix("\ufeff"), str(path))


def read_source_text(text: str, file: str) -> Reading:
    """The file's suffix picks the reader."""
    name = file.lower().removesuffix(".bak")
    if name.endswith((".jsonl", ".ndjson")):
        return read_registry(text, file)
    if name.endswith((".bib", ".bibtex")):
        from citations.sources.bibtex import read_bibtex

        return read_bibtex(text, file)
    try:
        content = parse_json(text)
    except JsonError as error:
        return Reading([], [unreadable(Place(file, error.line, error.column), f"the file is {error}")])
    if isinstance(content, list):
        return _read_csl(zip(content, element_places(text, file), strict=True))
    if isinstance(content, dict) and isinstance(content.get("sources"), list):
        return read_evidence(content, file, element_places(text, file, "sources"))
    return Reading([], [unreadable(Place(file), 'the file is neither an object with a "sources" array nor an array')])


def _read_mapping(record: Mapping[str, Any], number: int) -> Reading:
    if isinstance(record.get("sources"), list):
        file = f"<evidence {number}>"
        return read_evidence(record, file, (Place(file, line) for line in count(1)))
    placed = [(record, Place("<records>", number))]
    if record.keys() & {"URL", "DOI", "issued", "container-title"}:
        return _read_csl(placed)
    return read_records(placed, Format.REGISTRY if "tier" in record else Format.EVIDENCE)


def _read_csl(items: Iterable[tuple[Any, Place]]) -> Reading:
    from citations.sources.csl_json import read_csl_items

    return read_csl_items(items)
