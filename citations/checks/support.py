"""An index of the numbers in sources' evidence, which finds one that rounds to a figure."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from operator import itemgetter

from citations.checks.numbers import Number, normalised, numbers_in, regrouped
from citations.checks.prose import is_year, without_links
from citations.sources.source import Source

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SPELLED = {
    **{word: n for n, word in enumerate(_WORDS, 1)},
    **{sign: n for n, sign in enumerate("一二三四五六七八九", 1)},
    **{"a": 1, "half a": 0.5, "两": 2, "兩": 2},
}
_BEFORE_SCALE = re.compile(
    rf"(?:\b|(?![a-z]))(?:{'|'.join(_SPELLED)})(?=[十百千万亿]|[ -](?:hundred|thousand|[mb]illion|trillion))"
)


class _Kind(Enum):
    SCALED = auto()  # after converting the scale word
    PLAIN = auto()  # written with no scale word
    UNCONVERTED = auto()  # the digits before a scale word
    YEAR = auto()  # matched exactly, or any date would support "about 2,000"


class NumberIndex:
    def __init__(self, sources: Iterable[Source]) -> None:
        self._entries: dict[_Kind, list[tuple[float, Source]]] = {kind: [] for kind in _Kind}
        for source in sources:
            for kind, value in set(_readings(source)):
                self._entries[kind].append((value, source))
        for entries in self._entries.values():
            entries.sort(key=itemgetter(0))

    def source_of(self, figure: Number, step: float) -> Source | None:
        """Return the source with the nearest number that rounds to the figure, at this step of its digits."""
        searches = [(kind, figure.value, step * 10.0**figure.scale) for kind in (_Kind.SCALED, _Kind.PLAIN)]
        # Tables leave the scale to their heading, so digits alone match digits with any scale word, either way round.
        searches += [(_Kind.PLAIN, figure.written, step), (_Kind.YEAR, figure.written, 1e-6)]
        if figure.may_be_plain:
            searches.append((_Kind.UNCONVERTED, figure.written, step))
        matches = []
        for kind, wanted, width in searches:
            entries = self._entries[kind]
            at = bisect_left(entries, wanted, key=itemgetter(0))
            for value, source in entries[max(0, at - 1) : at + 1]:
                if abs(value - wanted) <= width / 2 + wanted * 1e-15:  # a tie rounds either way, despite binary floats
                    matches.append((abs(value - wanted) / width, source))
        return min(matches, key=itemgetter(0))[1] if matches else None


def _readings(source: Source) -> Iterator[tuple[_Kind, float]]:
    # The bars keep a number at the end of one text from a scale word at the start of the next.
    text = without_links(normalised(" | ".join((*source.snippets, *source.claims)))).lower()
    text = _BEFORE_SCALE.sub(lambda word: str(_SPELLED[word[0]]), text)
    for reading in {text, regrouped(text)}:
        for number in numbers_in(reading):
            if is_year(number, reading):
                yield _Kind.YEAR, number.written
            else:
                yield _Kind.PLAIN if number.may_be_plain else _Kind.UNCONVERTED, number.written
            if number.scale:
                yield _Kind.SCALED, number.value
