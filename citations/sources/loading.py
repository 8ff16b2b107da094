"""From paths and dicts to a pool, each through the reader of its format."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any

from citations.files import SOURCE_LIMIT, UndecodableError, decode_json, read_bytes
from citations.model import CitationsError, Place
from citations.sources.json_text import JsonError
from citations.sources.pool import Pool
from citations.sources.readers import reader_for
from citations.sources.readers.positions import counted_through
from citations.sources.readers.source_file import ParsedFile, SourceFile
from citations.sources.skipping import skipped_file
from citations.sources.source import Reading

SourceInput = str | PathLike[str] | Mapping[str, Any]


def load_sources(inputs: SourceInput | Iterable[SourceInput], *, encoding: str = "utf-8") -> Pool:
    """Read source files, and records given as dicts, into one merged pool.

    A file that is missing or too large raises `CitationsError`, as does an input that is neither a path nor a dict.
    Whatever cannot be parsed is skipped, and is reported as `unreadable_source` by every render that uses the pool.
    """
    is_one = isinstance(inputs, str | bytes | PathLike | Mapping) or not isinstance(inputs, Iterable)
    readings = list(counted_through(_readings([inputs] if is_one else inputs, encoding)))
    return Pool(
        [source for reading in readings for source in reading.sources],
        [claim for reading in readings for claim in reading.claims],
        [skipped for reading in readings for skipped in reading.skipped],
    )


def _readings(items: Any, encoding: str) -> Iterator[Reading]:
    """Single records that follow each other are one list."""
    for are_records, run in groupby(enumerate(items, 1), key=lambda numbered: _is_record(numbered[1])):
        if are_records:
            from citations.sources.readers.record_lists import read_list

            yield read_list([(record, Place("<records>", number)) for number, record in run])
        else:
            yield from (_read_whole(item, number, encoding) for number, item in run)


def _is_record(item: object) -> bool:
    return isinstance(item, Mapping) and not reader_for(ParsedFile("", item))


def _read_whole(item: object, number: int, encoding: str) -> Reading:
    if isinstance(item, Mapping):
        return _read(ParsedFile(f"<input {number}>", item))
    if isinstance(item, str | PathLike):
        return _read_path(Path(item), encoding)
    raise CitationsError(
        f"source {number} is neither a path nor a dict, but of type {type(item).__name__}: "
        "give each record as a dict, such as the model_dump() of an SDK's object"
    )


def _read_path(path: Path, encoding: str) -> Reading:
    data = read_bytes(path, SOURCE_LIMIT)
    try:
        text = decode_json(data, str(path), encoding)
    except UndecodableError as error:
        cause = f"the file is {str(error).removeprefix(f'{path}: ')}"
        return skipped_file(Place(str(path)), cause, data.decode(errors="replace"))
    return read_source_text(text.removeprefix("\ufeff"), str(path))


def read_source_text(text: str, name: str) -> Reading:
    return _read(SourceFile(name, text))


def _read(file: SourceFile) -> Reading:
    try:
        reader = reader_for(file)
    except JsonError as error:
        return skipped_file(Place(file.name, error.line, error.column), f"the file is {error}", file.text)
    if not reader:
        cause = 'the file is neither an array of records nor an object with one under "sources" or "results"'
        return skipped_file(Place(file.name), cause, file.text)
    return reader(file)
