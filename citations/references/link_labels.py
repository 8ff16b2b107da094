"""In a thread of answers, each defines `[1]: url` anew. Markdown takes the first, and the writer meant the next."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from citation_syntax import Kind, Marker
from citations.parsing.document import LINK_DEFINITIONS, Chapter, parse_chapter
from citations.parsing.positions import InputText
from citations.parsing.scanning import Occurrence


class _Definition(NamedTuple):
    line: int
    url: str
    title: str


def with_next_definitions(chapter: Chapter, occurrences: Sequence[Occurrence]) -> list[Occurrence]:
    """Let each `([site][1])` name the page of the next definition below it."""
    definitions = _definitions_by_label(chapter)
    return [
        run._replace(markers=tuple(_relinked(marker, run.leaf.block.first, definitions) for marker in run.markers))
        for run in occurrences
    ]


def _definitions_by_label(chapter: Chapter) -> dict[str, list[_Definition]]:
    by_label: dict[str, list[_Definition]] = {}
    for block in (block for block in chapter.shown_blocks if block.kind == LINK_DEFINITIONS):
        alone = parse_chapter(InputText(chapter.text_of(block), chapter.source.file), chapter.parser, {})
        for label, link in alone.env.get("references", {}).items():
            by_label.setdefault(label, []).append(_Definition(block.first, link["href"], link["title"]))
    return by_label


def _relinked(marker: Marker, line: int, definitions: Mapping[str, Sequence[_Definition]]) -> Marker:
    if marker.kind is not Kind.LINK:
        return marker
    urls, details = list(marker.keys), list(marker.details)
    for index, detail in enumerate(marker.details):
        rivals = definitions.get(detail.label, ())
        if len(rivals) > 1:
            meant = rivals[min(bisect_left(rivals, line, key=lambda rival: rival.line), len(rivals) - 1)]
            own_text = detail.written[1:].rpartition("][")[0]
            urls[index], details[index] = meant.url, detail._replace(title=meant.title or own_text)
    return marker._replace(keys=tuple(urls), details=tuple(details))
