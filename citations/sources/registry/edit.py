"""The two ways to change a registry: adding a source, and merging duplicates."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from citations.model import CitationsError, Diagnostic, Place
from citations.sources.identity import doi_of
from citations.sources.json_text import JsonError, parse_json
from citations.sources.merging import duplicates
from citations.sources.readers.records import read_record
from citations.sources.registry.file import RegistryFile, locked_registry
from citations.sources.registry.merge import MERGED_FROM, distinct, merged_record
from citations.sources.registry.required import field_problems, link_problems
from citations.sources.source import Format, Source
from citations.sources.values import list_of, text_of


class Merge(NamedTuple):
    id: str
    dropped: tuple[str, ...]  # the id on each line that went


class Deduped(NamedTuple):
    """The registry was rewritten, and its backup made, only if there are merges."""

    merges: list[Merge]
    diagnostics: list[Diagnostic]  # lines that could not be read, and were kept, where they now stand


def add_source(registry: Path, record_json: str) -> str:
    """Return the source's id: the one that it already has in the registry, else the next free one."""
    new = _read_new(record_json)
    with locked_registry(registry, create=True) as file:
        groups = duplicates([*file.sources, *_former_urls(file.sources), new])
        first = next(group[0] for group in groups if group[-1] is new)
        if first is new:
            return _append(file, new)
        used_in = distinct(list_of(first.record.get("used_in")))
        united = distinct([*used_in, *list_of(new.record.get("used_in"))])
        if united != used_in:
            file.replace(first, {**first.record, "used_in": united})
            file.save()
        return first.id


def dedupe(registry: Path) -> Deduped:
    with locked_registry(registry) as file:
        groups = [group for group in duplicates(file.sources) if len(group) > 1]
        for group in groups:
            file.replace(group[0], merged_record(group))
            for source in group[1:]:
                file.remove(source)
        if groups:
            file.save(keep_backup=True)
    merges = [Merge(first.id, tuple(source.id for source in rest)) for first, *rest in groups]
    gone = sorted(source.place.line for group in groups for source in group[1:])
    diagnostics = [skipped.diagnostic for skipped in file.skipped]
    return Deduped(merges, [replace(found, line=found.line - bisect(gone, found.line)) for found in diagnostics])


def _read_new(record_json: str) -> Source:
    try:
        record = parse_json(record_json.removeprefix("\ufeff"))
    except JsonError as error:
        raise CitationsError(f"the record is {error} at line {error.line}, column {error.column}") from error
    if not isinstance(record, dict):
        raise CitationsError("the record must be one JSON object")
    record.pop("id", None)  # only the registry gives out ids
    source = read_record(record, Format.REGISTRY, Place("<record>"))
    if problems := [*(problem for name, problem in field_problems(record) if name != "id"), *link_problems(source)]:
        raise CitationsError(f"the record was not added: {'; '.join(problems)}")
    return source


def _former_urls(sources: Iterable[Source]) -> Iterator[Source]:
    """Yield each source again under the URLs of the records merged into it, so that none comes back as new."""
    for source in sources:
        for dropped in list_of(source.record.get(MERGED_FROM)):
            if isinstance(dropped, dict) and (url := text_of(dropped.get("url"))):
                yield replace(source, url=url, local_path="", doi=doi_of(source.url, source.doi))


def _append(file: RegistryFile, new: Source) -> str:
    names = set(file.names())
    if taken := names.intersection(new.aliases):
        raise CitationsError(f"the record was not added: its alias {min(taken)} already names another source")
    numbers = (re.fullmatch(r"(?i)src_([0-9]{1,100})", name) for name in (*names, *new.aliases))
    key = f"src_{max((int(number[1]) for number in numbers if number), default=0) + 1:03}"
    file.append({"id": key, **new.record})
    file.save()
    return key
