"""Telling apart sources whose entries would be alike, for the reader and for a second run."""

from collections.abc import Callable, Mapping, Sequence

from citations.sources.dates import year_of
from citations.sources.source import Source
from citations.styles.spans import Span


def telling_notes(entries: Mapping[Source, Sequence[Span]]) -> dict[Source, str]:
    """Return a note for each source that shares its entry with another."""
    alike: dict[tuple[Span, ...], list[Source]] = {}
    for source, spans in entries.items():
        look = tuple(span._replace(text=" ".join(span.text.split())) for span in spans)
        alike.setdefault(look, []).append(source)
    notes: dict[Source, str] = {}
    for sources in alike.values():
        if len(sources) > 1:
            notes.update(zip(sources, _first_that_tell(sources), strict=True))
    return notes


def _first_that_tell(sources: Sequence[Source]) -> list[str]:
    for describe in _DESCRIPTIONS:
        notes = [describe(source) for source in sources]
        if all(notes) and len(set(notes)) == len(notes):
            return notes
    return [f"{_id(source)}, no. {number}" for number, source in enumerate(sources, 1)]


def _author_and_year(source: Source) -> str:
    first = source.csl.get("author", [{}])[0]
    parts = (first.get("family") or first.get("literal"), year_of(source.csl.get("issued", {})))
    return ", ".join(str(part) for part in parts if part)


def _container(source: Source) -> str:
    return str(source.csl.get("container-title", ""))


def _pages(source: Source) -> str:
    return f"p. {source.csl['page']}" if "page" in source.csl else ""


def _doi(source: Source) -> str:
    return source.doi and f"DOI: {source.doi}"


def _id(source: Source) -> str:
    return f"id: {source.id}"


# What helps a reader most comes first.
_DESCRIPTIONS: tuple[Callable[[Source], str], ...] = (_author_and_year, _container, _pages, _doi, _id)
