"""An index of the numbers and dates in some excerpts, which finds those that support a figure."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from citations.evidence.dates import Date, readings_of, split_dates, split_years
from citations.evidence.excerpts import Excerpt
from citations.evidence.figures import Amount, Figure
from citations.evidence.numbers import Number, normalised, numbers_in, regrouped
from citations.evidence.prose import without_links
from citations.evidence.spelled_numbers import spelled_numbers_in

_MOST_FOUND = 20  # for each look-up, so that a number which occurs everywhere costs no more than another
_ANY_YEAR = -1
_FLOAT_ERROR = 1e-15  # a tie rounds either way, despite binary floats


class Mention(NamedTuple):
    """Where an excerpt has a number or a date."""

    excerpt: Excerpt
    start: int
    end: int


_Values = list[tuple[float, Mention]]


class Mentions:
    def __init__(self, excerpts: Iterable[Excerpt]) -> None:
        self.date_parts: set[str] = set()  # which of "year", "month" and "day" the excerpts give anywhere
        self._dates: dict[tuple[float, int, int], list[Mention]] = defaultdict(list)
        self._plain: _Values = []  # written with no scale word
        self._scaled: _Values = []  # after converting the scale word
        self._unconverted: _Values = []  # the digits before a scale word
        for excerpt in excerpts:
            self._read(excerpt)
        for values in (self._plain, self._scaled, self._unconverted):
            values.sort(key=itemgetter(0))

    def supporting(self, figure: Figure) -> list[Mention]:
        if isinstance(figure, Date):
            return [mention for reading in readings_of(figure) for mention in self._of_date(reading)]
        if found := self._of_amount(figure):
            return found
        return self._of_amount(figure.whole) if figure.whole else []

    def _of_date(self, date: Date) -> list[Mention]:
        if not date.month:
            return self._on(date.year, 0, 0) or _between(self._plain, date.year, date.year)
        if not date.year:
            return self._on(_ANY_YEAR, date.month, date.day)
        # A source gives the year once, and then writes "2 June".
        without_year = self._on(0, date.month, date.day) if self._on(date.year, 0, 0) else []
        return self._on(date.year, date.month, date.day) or without_year

    def _on(self, year: float, month: int, day: int) -> list[Mention]:
        return self._dates.get((year, month, day), [])[:_MOST_FOUND]

    def _of_amount(self, amount: Amount) -> list[Mention]:
        number, factor = amount.number, 10.0**amount.number.scale
        found = _between(self._scaled, amount.low * factor, amount.high * factor)
        # Tables leave the scale to their heading, so digits alone match digits with any scale word, either way round.
        found += _between(self._plain, amount.low, amount.high)
        if number.scale:
            found += _between(self._plain, amount.low * factor, amount.high * factor)
        if number.may_be_plain:
            found += _between(self._unconverted, amount.low, amount.high)
        # "2,021 boats" may be there as "2021 boats", but a year is never rounded: any would support "about 2,000".
        return found or (self._on(number.written, 0, 0) if number.may_be_plain else [])

    def _read(self, excerpt: Excerpt) -> None:
        dates, text = split_dates(without_links(normalised(excerpt.text)))
        years, numbers = split_years(numbers_in(text), text)
        if (other := regrouped(text)) != text:
            numbers += split_years(numbers_in(other), other)[1]
        for date in dates + years:
            for reading in readings_of(date):
                self._add_date(reading, Mention(excerpt, date.start, date.end))
        for number in [*numbers, *spelled_numbers_in(text)]:
            self._add_number(number, Mention(excerpt, number.start, number.end))

    def _add_date(self, date: Date, mention: Mention) -> None:
        """File the date under each less exact way to state it."""
        if date.year or date.day:
            self.date_parts.update(part for part in ("year", "month", "day") if getattr(date, part))
        keys = {(date.year, 0, 0)}
        if date.month:
            keys |= {(year, date.month, day) for year in (date.year, _ANY_YEAR) for day in (date.day, 0)}
        for key in keys:
            self._dates[key].append(mention)

    def _add_number(self, number: Number, mention: Mention) -> None:
        as_written = self._plain if number.may_be_plain else self._unconverted
        as_written.append((number.written, mention))
        if number.scale:
            self._scaled.append((number.value, mention))


def _between(values: _Values, low: float, high: float) -> list[Mention]:
    first = bisect_left(values, low * (1 - _FLOAT_ERROR), key=itemgetter(0))
    return [mention for value, mention in values[first : first + _MOST_FOUND] if value <= high * (1 + _FLOAT_ERROR)]
