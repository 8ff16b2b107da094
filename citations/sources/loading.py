"""From paths and dicts to a pool, each through the reader of its format."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from citations.files import SOURCE_LIMIT, UndecodableError, read_text
from citations.model import Place
from citations.sources.json_text import JsonError
from citations.sources.pool import Pool
from citations.sources.readers import reader_for
from citations.sources.readers.source_file import ParsedFile, SourceFile
from citations.sources.skipping import skipped_file
from citations.sources.source import Reading

SourceInput = str | PathLike[str] | Mapping[str, Any]


def load_sources(inputs: SourceInput | Iterable[SourceInput], *, encoding: str = "utf-8") -> Pool:
    """Read source files, and records given as dicts, into one merged pool.

    A file that is missing or too large raises `CitationsError`. Whatever cannot be parsed is skipped, and is
    reported as `unreadable_source` by every render that uses the pool.
    """
    items = [inputs] if isinstance(inputs, str | PathLike | Mapping) else inputs
    readings = list(_readings(items, encoding))
    return Pool(
        [source for reading in readings for source in reading.sources],
        [claim for reading in readings for claim in reading.claims],
        [skipped for reading in readings for skipped in reading.skipped],
    )


def _readings(items: Iterable[SourceInput], encoding: str) -> Iterator[Reading]:
    for number, item in enumerate(items, 1):
        if not isinstance(item, Mapping):
            yield _read_path(Path(item), encoding)
        elif reader := reader_for(file := ParsedFile(f"<evidence {number}>", item)):
            yield reader(file)
        else:
            from citations.sources.readers.record_lists import read_list

            yield read_list([(item, Place("<records>", number))])


def _read_path(path: Path, encoding: str) -> Reading:
    try:
        text = read_text(path, encoding, SOURCE_LIMIT)
    except UndecodableError as error:
        cause = str(error).removeprefix(f"{path}: ")
        return Reading.of([skipped_file(Place(str(path)), cause, read_text(path, "latin-1", SOURCE_LIMIT))])
    return read_source_text(text.removeprefix("\ufeff"), str(path))


def read_source_text(text: str, name: str) -> Reading:
    file = SourceFile(name, text)
    try:
        reader = reader_for(file)
    except JsonError as error:
        return Reading.of([skipped_file(Place(name, error.line, error.column), f"the file is {error}", text)])
    if not reader:
        cause = 'the file is neither an array of records nor an object with one under "sources" or "results"'
        return Reading.of([skipped_file(Place(name), cause, text)])
    return reader(file)
