"""Reasons to keep a list's numbers. A kept number cannot go stale, so the tests for doubt may be broad."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from citation_syntax import Kind, Marker
from citations.model import Place
from citations.parsing.document import Chapter
from citations.parsing.scanning import Occurrence
from citations.references.comments import KEEP_COMMENT
from citations.references.dialect_choosing import Text
from citations.references.lookalikes import Lookalike
from citations.references.order import depends_on_order, is_geminis_list
from citations.references.prose_numbers import may_be_prose
from citations.references.reference_list import ReferenceList, is_prose_number

UNREAD = "may cite the list, and was not read"
MAY_BE_PROSE = "may be prose rather than a citation"
CANNOT_ALL_BE_FOUND = "belongs to a list whose citations cannot all be found"


class Doubt(NamedTuple):
    place: Place
    written: str
    reason: str
    offset: int  # in the chapter, which tells the list that its numbers would mean
    numbers: Sequence[int]
    is_marker: bool = False  # it is a run of markers in the text, which stays as written

    @property
    def is_in_text(self) -> bool:
        return self.reason in (UNREAD, MAY_BE_PROSE)

    def first_among(self, numbers: Collection[int]) -> int | None:
        return next((number for number in self.numbers if number in numbers), None)


def doubts_in_text(text: Text, lookalikes: Iterable[Lookalike], dialects: Collection[str]) -> list[Doubt]:
    unread = []
    for offset, written, numbers, is_only_way in lookalikes:
        if listed := text.number_index.touched(numbers):
            reason = CANNOT_ALL_BE_FOUND if is_only_way else UNREAD
            unread.append(Doubt(text.chapter.source.place(offset), written, reason, offset, listed))
    return sorted([*_doubtful_markers(text, dialects), *unread], key=lambda doubt: doubt.offset)


def doubts_in_entries(text: Text, line: int, occurrences: Iterable[Occurrence]) -> Iterator[Doubt]:
    """`[2]` in an entry may refer to another entry, or be part of a title."""
    for occurrence in occurrences:
        markers = [marker for marker in occurrence.markers if marker.dialect == "numbers"]
        if numbers := _listed_numbers(text, markers):
            yield Doubt(occurrence.place, occurrence.text, UNREAD, text.chapter.source.starts[line], numbers)


def doubt_about_list(chapter: Chapter, found: ReferenceList, dialects: Collection[str]) -> Doubt | None:
    first = found.entries[0]
    entry, reason = first, ""
    has_hidden_citations = (
        "digits" in dialects or KEEP_COMMENT in chapter.source.text or is_geminis_list(found, chapter)
    )
    if has_hidden_citations:
        reason = CANNOT_ALL_BE_FOUND
    elif back_reference := next(filter(depends_on_order, found.entries), None):
        entry, reason = back_reference, "refers to the entry above it"
    elif found.label and not found.strength:
        reason = "is under a heading that does not name references"
    if not reason or not entry.text:
        return None
    offset = chapter.source.starts[first.lines.start]
    return Doubt(entry.place, f"the entry “{entry.title[:40] or entry.text}”", reason, offset, list(found.by_number))


def doubts_about_rivals(text: Text, rivals: Iterable[ReferenceList]) -> Iterator[Doubt]:
    for rival in rivals:
        if numbers := text.number_index.touched(map(str, rival.by_number)):
            offset = text.chapter.source.starts[rival.line]
            yield Doubt(
                rival.entries[0].place, "this list of links", "may be what the text above cites", offset, numbers
            )


def _listed_numbers(text: Text, markers: Iterable[Marker]) -> list[int]:
    index = text.number_index

    def could_cite(marker: Marker) -> bool:
        return not is_prose_number(marker) or all(index.listed(key) for key in marker.keys)  # it counts from 0

    return index.touched(key for marker in filter(could_cite, markers) for key in marker.keys)


def _doubtful_markers(text: Text, dialects: Collection[str]) -> Iterator[Doubt]:
    read: list[tuple[Occurrence, list[int]]] = []
    for run in text.occurrences:
        markers = [marker for marker in run.markers if marker.kind is Kind.NUMBER]
        numbers = _listed_numbers(text, markers)
        if numbers and all(_is_read(text, run, marker, dialects) for marker in markers):
            read.append((run, numbers))
        elif numbers:
            yield Doubt(run.place, run.text, UNREAD, run.start, numbers, is_marker=True)
    doubtful = may_be_prose([run for run, _ in read])
    for run, numbers in read:
        if run.start in doubtful:
            yield Doubt(run.place, run.text, MAY_BE_PROSE, run.start, numbers, is_marker=True)


def _is_read(text: Text, run: Occurrence, marker: Marker, dialects: Collection[str]) -> bool:
    # A range that runs past the end of the list may be a range of values.
    ranges_fit = all(text.number_index.listed(key) for key in marker.keys if "-" in key)
    return marker.dialect in dialects and not run.in_math and ranges_fit
