"""Records without an id of their own, which go by their position in a list."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from citations.sources.skipping import ADDRESS_ID, HASH_ID, usable
from citations.sources.source import Format, Reading, Skipped, Source


def positioned(records: Sequence[Source | Skipped]) -> Reading:
    """Give each record that needs it its position. One that is skipped still takes up its own."""
    found = [_with_position(record, str(position)) for position, record in enumerate(records, 1)]
    has_positions = any(_goes_by(record, str(position)) for position, record in enumerate(found, 1))
    listed = found if has_positions else records
    reading = Reading.of(usable(record) if isinstance(record, Source) else record for record in listed)
    return reading._replace(positions=len(records) if has_positions else 0)


def _goes_by(record: Source | Skipped, position: str) -> bool:
    return isinstance(record, Source) and position in (record.id, *record.aliases)


def _with_position(source: Source | Skipped, position: str) -> Source | Skipped:
    if isinstance(source, Skipped):
        return source._replace(ids=source.ids | {position})
    is_plain = source.format is Format.PLAIN
    if not source.id or (is_plain and re.match(ADDRESS_ID, source.id)):
        # A title defaults to the id, and a position would say nothing.
        return replace(source, id=position, title=source.title or source.link)
    if is_plain and re.fullmatch(HASH_ID, source.id):
        return replace(source, aliases=(*source.aliases, position), title=source.title or source.link)
    return source


def counted_through(readings: Iterable[Reading]) -> Iterator[Reading]:
    """Give the records of a second list their running numbers too.

    A writer may have counted each list from 1, or all lists through. A number that these two ways give to different
    sources is then an ambiguous id like any other.
    """
    offset = 0
    for reading in readings:
        yield _shifted(reading, offset) if offset and reading.positions else reading
        offset += reading.positions


def _shifted(reading: Reading, offset: int) -> Reading:
    running = {str(position): str(position + offset) for position in range(1, reading.positions + 1)}

    def numbers(*names: str) -> list[str]:
        return [running[name] for name in names if name in running]

    sources = [replace(one, aliases=(*one.aliases, *numbers(one.id, *one.aliases))) for one in reading.sources]
    skipped = [one._replace(ids=one.ids.union(numbers(*one.ids))) for one in reading.skipped]
    return reading._replace(sources=sources, skipped=skipped)
