"""Order or keep. Renumbering is all or nothing, since one number left behind points at the wrong source."""

from collections.abc import Collection, Mapping, Sequence

from citation_syntax import Kind
from citations.model import Numbers
from citations.parsing.scanning import Occurrence
from citations.references.dialect_choosing import Text
from citations.references.doubts import (
    MAY_BE_PROSE,
    Doubt,
    doubt_about_list,
    doubts_about_rivals,
    doubts_in_entries,
    doubts_in_text,
)
from citations.references.entry import Entry
from citations.references.lookalikes import Lookalike
from citations.references.number_index import NumberIndex
from citations.references.reference_list import ReferenceList


def doubts_and_kept(
    text: Text,
    lookalikes: Sequence[Lookalike],
    rivals: Sequence[ReferenceList],
    in_entries: Mapping[Entry, Sequence[Occurrence]],
    dialects: Collection[str],
    asked: Numbers | None,
) -> tuple[list[Doubt], list[Entry]]:
    index = text.number_index
    doubts = list(filter(None, (doubt_about_list(text.chapter, found, dialects) for found in index.lists)))
    doubts += doubts_about_rivals(text, rivals)
    doubts += doubts_in_text(text, lookalikes, dialects)
    for entry, occurrences in in_entries.items():
        doubts += doubts_in_entries(text, entry.lines.start, occurrences)
    if asked == "order":
        return [doubt for doubt in doubts if doubt.reason != MAY_BE_PROSE], []
    meant = _numbers_by_region(index, doubts)
    lists = index.lists if asked == "keep" else _lists_in_doubt(index, meant)
    entries = [entry for found in lists for entry in found.entries if entry.numbers]
    mentioned = _numbers_mentioned(text).union(*meant.values())
    # Where the sources stand for the list, those that nothing mentions have no entry to keep.
    return doubts, [entry for entry in entries if entry.text or entry.numbers[0] in mentioned]


def _numbers_by_region(index: NumberIndex, doubts: Sequence[Doubt]) -> dict[int, set[int]]:
    by_region: dict[int, set[int]] = {}
    for doubt in doubts:
        by_region.setdefault(index.region(doubt.offset), set()).update(doubt.numbers)
    return by_region


def _lists_in_doubt(index: NumberIndex, meant: Mapping[int, set[int]]) -> list[ReferenceList]:
    places = ((number, region) for region, numbers in meant.items() for number in numbers)
    in_doubt = {index.list_of(entry) for number, region in places for entry in index.entries(number, region)}
    return [found for found in index.lists if found in in_doubt]


def _numbers_mentioned(text: Text) -> set[int]:
    markers = (marker for run in text.occurrences for marker in run.markers if marker.kind is Kind.NUMBER)
    return set(text.number_index.touched({key for marker in markers for key in marker.keys}))
