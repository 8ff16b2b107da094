"""Numbers that stay as written and have no entry. The finished bibliography must not give them to a source."""

import re
from collections.abc import Collection, Iterator, Sequence

from citation_syntax import Kind, Marker
from citation_syntax.brackets import CITING_WORDS, ends_of
from citations.references.definitions import Keys
from citations.references.dialect_choosing import Text
from citations.references.doubts import Doubt
from citations.references.lookalikes import Lookalike
from citations.references.reference_list import is_prose_number

_NO_ENTRY = "may be a citation, and has no entry in its own list"
_AS_OFTEN_PROSE = (
    r"[(（]\d+[)）](?![.,;。，；])"  # the (72) stars
    r"|(?:(?<=\d)|(?<=quation ))\("  # Nature 12(3), equation (3)
    rf"|\[(?!{CITING_WORDS})[^\W\d]"  # [GPT-4]
)
_LONGEST_RANGE = 20  # a longer one is a range of values
_BY_NAME = (Kind.CARET, Kind.REGISTRY, Kind.PANDOC, Kind.LINK)


def unlisted_numbers(
    text: Text, lookalikes: Sequence[Lookalike], doubts: Sequence[Doubt], dialects: Collection[str], keys: Keys
) -> list[Doubt]:
    if _cites_only_by_name(text, dialects, keys):
        return []
    unlisted = []
    for offset, written, items, _ in [*_likely_citations(text, lookalikes), *_markers_left(text, doubts, dialects)]:
        numbers = [number for item in items for number in _spelled_out(item)]
        if missing := [number for number in numbers if not text.number_index.listed(str(number))]:
            unlisted.append(Doubt(text.chapter.source.place(offset), written, _NO_ENTRY, offset, missing))
    return unlisted


def _likely_citations(text: Text, lookalikes: Sequence[Lookalike]) -> list[Lookalike]:
    """Some spellings count only in a chapter that writes the number of an entry in that way too."""
    citing = {_shape(found) for found in lookalikes if text.number_index.touched(found.numbers)}

    def is_prose(found: Lookalike) -> bool:
        return re.compile(_AS_OFTEN_PROSE).match(text.chapter.source.text, found.offset) is not None

    return [found for found in lookalikes if _shape(found) in citing or not is_prose(found)]


def _shape(lookalike: Lookalike) -> str:
    return re.sub(r"[\d,，、 –-]", "", lookalike.written)


def _cites_only_by_name(text: Text, dialects: Collection[str], keys: Keys) -> bool:
    """Where every citation names a key or a page, a `(2)` is prose."""
    read = [marker for run in text.occurrences for marker in run.markers if marker.dialect in dialects]
    numbers = (key for marker in read if marker.kind is Kind.NUMBER for key in marker.keys)
    words = (marker.keys[0] for marker in read if marker.kind is Kind.WORD)
    has_names = any(marker.kind in _BY_NAME for marker in read) or any(map(keys.labels_entry, words))
    return has_names and not text.number_index.touched(numbers)


def _markers_left(text: Text, doubts: Sequence[Doubt], dialects: Collection[str]) -> Iterator[Lookalike]:
    """A `[3]` that was read is left out: it is reported, and respelled if need be."""
    doubtful = {doubt.offset for doubt in doubts if doubt.is_marker}
    for run in text.occurrences:
        for marker in filter(_could_cite, run.markers):
            is_unread = marker.dialect == "digits" or marker.dialect not in dialects
            if is_unread or run.in_math or run.start in doubtful:
                yield Lookalike(run.start, marker.text, marker.keys)


def _could_cite(marker: Marker) -> bool:
    """A linked number leads to its own page, whatever the bibliography says."""
    return marker.kind is Kind.NUMBER and not marker.link and not is_prose_number(marker)


def _spelled_out(item: str) -> Sequence[int]:
    first, last = ends_of(item)
    return range(first, last + 1) if last - first < _LONGEST_RANGE else (first, last)
