"""Making one registry record of several, without losing a value."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from citations.sources.merging import merge
from citations.sources.source import Source
from citations.sources.values import list_of

MERGED_FROM = "merged_from"


def distinct(values: Iterable[Any]) -> list[Any]:
    """Drop the repeats among JSON values, which may be unhashable."""
    found: dict[str, Any] = {}
    for value in values:
        found.setdefault(json.dumps(value, sort_keys=True), value)
    return list(found.values())


def merged_record(group: Sequence[Source]) -> dict[str, Any]:
    """The first record's values stand. One of a later record that has no room is set aside under `merged_from`."""
    record: dict[str, Any] = {}
    combined = {"id", "aliases"}
    for name, values in _by_field(source.record for source in group).items():
        if (together := _combine(name, values)) is None:
            record[name] = values[0]
        else:
            record[name] = together
            combined.add(name)
    if aliases := merge(group).aliases:
        record["aliases"] = list(aliases)
    for source in group[1:]:
        differing = {
            name: value
            for name, value in source.record.items()
            if name not in combined and not _is_empty(value) and value != record[name]
        }
        if differing:
            record.setdefault(MERGED_FROM, []).append({"id": source.id, **differing})
    return record


def _is_empty(value: Any) -> bool:
    return value in (None, [], {}) or (isinstance(value, str) and not value.strip())


def _by_field(records: Iterable[Mapping[str, Any]]) -> dict[str, list[Any]]:
    """Return the distinct values of each field. An empty one is there only if the field has no other."""
    fields: dict[str, list[Any]] = {}
    for record in records:
        for name, value in record.items():
            fields.setdefault(name, []).append(value)
    return {
        name: distinct(value for value in values if not _is_empty(value)) or values[:1]
        for name, values in fields.items()
    }


def _combine(name: str, values: list[Any]) -> Any:
    """Return one value that holds them all, or None if the field has room for only one."""
    if name in ("used_in", MERGED_FROM):
        return distinct(item for value in values if not _is_empty(value) for item in list_of(value))
    # The figure check reads abstract and key_data, so what either record supported must stay in them.
    if name not in ("abstract", "key_data", "notes") or len(values) == 1:
        return None
    if all(isinstance(value, str) for value in values):
        return "\n\n".join(values)
    if all(isinstance(value, dict) for value in values):
        return {key: found[0] if len(found) == 1 else found for key, found in _by_field(values).items()}
    return values
