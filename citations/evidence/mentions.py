"""An index of the numbers and dates in some excerpts, which finds those that support a figure."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import product
from math import inf
from operator import itemgetter
from typing import NamedTuple

from citations.evidence.dates import Date, readings_of, split_dates, split_years
from citations.evidence.excerpts import Excerpt
from citations.evidence.figures import Amount, Figure
from citations.evidence.numbers import Number, normalised, numbers_in, regrouped, unit_of
from citations.evidence.prose import without_links
from citations.evidence.spelled_numbers import spelled_numbers_in

_MOST_FOUND = 20  # for each look-up, so that a number which occurs everywhere costs no more than another
_NEAR = 1.5  # "over 200" is near 300
_ANY_YEAR = -1
_VALUE = itemgetter(0)
_FLOAT_ERROR = 2e-15  # a tie rounds either way, despite binary floats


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
        self._numbers: list[tuple[Number, str, Mention]] = []  # each with the normalised text that it stands in
        for excerpt in excerpts:
            self._read(excerpt)

    def supporting(self, figure: Figure) -> list[Mention]:
        if isinstance(figure, Date):
            return [mention for reading in readings_of(figure) for mention in self._of_date(reading)]
        if found := self._of_amount(figure):
            return found
        return self._of_amount(figure.whole) if figure.whole else []

    def _of_date(self, date: Date) -> list[Mention]:
        if not date.month:
            return self._on(date.year, 0, 0) or _between(self._values, date.year, date.year)
        if not date.year:
            return self._on(_ANY_YEAR, date.month, date.day)
        # A source gives the year once, and then writes "2 June".
        without_year = self._on(0, date.month, date.day) if date.day and self._on(date.year, 0, 0) else []
        return self._on(date.year, date.month, date.day) or without_year

    def _on(self, year: float, month: int, day: int) -> list[Mention]:
        return self._dates.get((year, month, day), [])[:_MOST_FOUND]

    def _of_amount(self, amount: Amount) -> list[Mention]:
        if found := self._in_range(amount, amount.low, amount.high):
            return found
        if amount.bound:
            return self._meeting_bound(amount)
        # "2,021 boats" may be there as "2021 boats", but a year is never rounded: any would support "about 2,000".
        return self._on(amount.number.written, 0, 0) if amount.number.may_be_plain else []

    def _in_range(self, amount: Amount, low: float, high: float) -> list[Mention]:
        """The range is that of the amount's digits, before its scale word."""
        number, factor = amount.number, 10.0**amount.number.scale
        found = _between(self._values, low * factor, high * factor)
        if number.scale and number.may_be_plain:
            found += _between(self._values, low, high)
        # Tables leave the scale to their heading, so digits alone match digits with any scale word, either way round.
        if not number.may_be_plain:
            return found + _between(self._without_scale, low, high)
        if _may_omit_scale(number, amount.unit):
            return found + _between(self._before_scale, low, high)
        return found

    def _meeting_bound(self, amount: Amount) -> list[Mention]:
        """The bound of "over 100 boats" is met by 900 boats. A number of anything else has to be near."""
        value, written = amount.number.value, amount.number.written
        alike = self._by_unit.get(amount.unit, [])
        if amount.bound == "least":
            return _between(alike, value, inf)[:1] or self._in_range(amount, written, written * _NEAR)[:1]
        return _between(alike, 0, value)[-1:] or self._in_range(amount, written / _NEAR, written)[-1:]

    def _read(self, excerpt: Excerpt) -> None:
        dates, text = split_dates(without_links(normalised(excerpt.text)))
        years, numbers = split_years(numbers_in(text), text)
        if (other := regrouped(text)) != text:
            numbers += split_years(numbers_in(other), other)[1]
        for year in years:
            self._add_year(year.year, Mention(excerpt, year.start, year.end))
        for date in dates:
            for reading in readings_of(date):
                self._add_date(reading, Mention(excerpt, date.start, date.end))
        numbers += spelled_numbers_in(text)
        self._numbers += [(number, text, Mention(excerpt, number.start, number.end)) for number in numbers]

    def _add_year(self, year: int, mention: Mention) -> None:
        self.date_parts.add("year")
        self._dates[year, 0, 0].append(mention)

    def _add_date(self, date: Date, mention: Mention) -> None:
        """File the date under each less exact way to state it."""
        if date.year:
            self._add_year(date.year, mention)
            self.date_parts.add("month")
        if date.day:
            self.date_parts.update(["month", "day"])
        for key in product({date.year, _ANY_YEAR}, [date.month], {date.day, 0}):
            self._dates[key].append(mention)

    @cached_property
    def _values(self) -> _Values:
        """The numbers with their scale words applied, and also without where the scale is a guess."""
        values = []
        for number, _, mention in self._numbers:
            values.append((number.value, mention))
            if number.scale and number.may_be_plain:
                values.append((number.written, mention))
        return _in_order(values)

    @cached_property
    def _before_scale(self) -> _Values:
        """The 86.5 of 86.5万."""
        return _in_order((number.written, mention) for number, _, mention in self._numbers if not number.may_be_plain)

    @cached_property
    def _without_scale(self) -> _Values:
        return _in_order(
            (number.written, mention)
            for number, text, mention in self._numbers
            if number.may_be_plain and _may_omit_scale(number, unit_of(number, text))
        )

    @cached_property
    def _by_unit(self) -> dict[str, _Values]:
        by_unit = defaultdict(list)
        for number, text, mention in self._numbers:
            if unit := unit_of(number, text):
                by_unit[unit].append((number.value, mention))
        return {unit: _in_order(values) for unit, values in by_unit.items()}


def _in_order(values: Iterable[tuple[float, Mention]]) -> _Values:
    return sorted(values, key=_VALUE)


def _may_omit_scale(number: Number, unit: str) -> bool:
    """A bare 16 may be 16% under a table's heading, but "16 boats" is not. Longer digits seldom agree by chance."""
    return not unit or len(number.digits) > 2


def _between(values: _Values, low: float, high: float) -> list[Mention]:
    first = bisect_left(values, low * (1 - _FLOAT_ERROR), key=_VALUE)
    return [mention for value, mention in values[first : first + _MOST_FOUND] if value <= high * (1 + _FLOAT_ERROR)]
