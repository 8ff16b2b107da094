"""Reading dates and years."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from citations.evidence.numbers import Number
from citations.evidence.units import follows_currency, has_unit

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_NAME = (
    r"(?P<month>(?=[A-Z])(?ai:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?))(?![A-Za-z])\.?"
)
_YEAR = r"(?P<year>1[0-9]{3}|20[0-9]{2}|2100)"
_MONTH = r"(?P<month>1[0-2]|0?[1-9])"
_DAY = r"(?P<day>3[01]|[12][0-9]|0?[1-9])(?:st|nd|rd|th)?"
_TO = r"\s?(?:[-–—~至到]|to|and)\s?"
_OTHER_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"  # the other end of a range, which is not judged
_START = r"(?=[0-9])(?<![0-9])(?<![0-9][.,])"
_END = r"(?![0-9%]|[.,][0-9]{3}(?![0-9])|\.[0-9])"
_CHINESE = (
    rf"{_START}(?:{_YEAR}\s?年\s?)?(?:[0-9]{{1,2}}{_TO})?{_MONTH}\s?月"
    rf"(?:\s?{_DAY}(?:日?{_TO}{_OTHER_DAY})?\s?[日号])?"
)
_YEAR_FIRST = rf"{_START}{_YEAR}(?P<mark>[-/.]){_MONTH}(?P=mark){_DAY}(?![0-9])"
_YEAR_LAST = rf"{_START}{_DAY}(?P<either_way>[-/.])(?P<month>[0-9]{{1,2}})(?P=either_way){_YEAR}{_END}"
# Only from 2012 on, since 2010-11 is two years.
_YEAR_AND_MONTH = rf"{_START}(?P<year>201[2-9]|20[2-9][0-9])[-/](?P<month>0[1-9]|1[0-2]){_END}"
_DAY_BEFORE_NAME = (
    rf"{_START}(?:{_OTHER_DAY}{_TO})?{_DAY}[ -](?:of )?{_MONTH_NAME}(?!\s[0-9]{{1,2}}\b)(?:,?[ -]{_YEAR}{_END})?"
)
_DAY_AFTER_NAME = (
    rf"(?=[JFMASOND])(?<![A-Za-z]){_MONTH_NAME}"
    rf"(?:\s{_DAY}(?:{_TO}{_OTHER_DAY})?{_END})?(?:(?:,| of)?\s{_YEAR}{_END})?"
)
# Forms are compiled and tried only where a quick search finds a sign of them. Of two that overlap, the earlier wins.
_FORMS_BY_SIGN = {
    re.compile("月"): [_CHINESE],
    re.compile("[-/.][0-9]{1,2}[-/.][0-9]"): [_YEAR_FIRST, _YEAR_LAST],
    re.compile("20[0-9]{2}[-/][01]"): [_YEAR_AND_MONTH],
    re.compile("|".join(f"{name.title()}|{name.upper()}" for name in _MONTHS)): [_DAY_BEFORE_NAME, _DAY_AFTER_NAME],
}

_FOUR_DIGITS = re.compile(_YEAR)
_SHORT_YEAR = re.compile("[-–—/][0-9]{2}")  # the end of 2019–20
_YEAR_AFTER = re.compile(rf"(?:{_TO}[0-9]{{4}})?\s?年|s\b|{_TO}[12][0-9]{{3}}\b|\s?(?:[).,;]|\Z)")
_YEAR_BEFORE = re.compile(rf"(?i)(?:\b(?:in|since|until|year|circa|by|from)\s|\b1[0-9]{{3}}{_TO})\Z")


class Date(NamedTuple):
    """A date, or a year alone. A part that is not given is 0."""

    start: int
    end: int
    year: int
    month: int = 0
    day: int = 0
    may_be_swapped: bool = False  # 03/04/2021 is in March or in April


def split_dates(text: str) -> tuple[list[Date], str]:
    """Return the dates that name a month, and the normalised text with them blanked."""
    dates = []

    def take(match: re.Match[str]) -> str:
        dates.append(_date(match))
        return " " * len(match[0])

    for sign, forms in _FORMS_BY_SIGN.items():
        for form in forms if sign.search(text) else ():
            text = re.sub(form, take, text)
    return dates, text


def _date(match: re.Match[str]) -> Date:
    name = match["month"][:3].lower()
    month = _MONTHS.index(name) + 1 if name in _MONTHS else int(name)
    year, day = int(match["year"] or 0), int(match.groupdict().get("day") or 0)
    return Date(*match.span(), year, month, day, may_be_swapped="either_way" in match.re.groupindex)


def readings_of(date: Date) -> Iterator[Date]:
    yield date
    if date.may_be_swapped:
        yield date._replace(month=date.day, day=date.month)


def split_years(numbers: Iterable[Number], text: str) -> tuple[list[Date], list[Number]]:
    """Return the years, and the numbers that are none."""
    years: list[Date] = []
    others = []
    for number in numbers:
        if _is_year(number, text):
            years.append(Date(number.start, number.start + 4, int(number.digits)))
        elif years and _SHORT_YEAR.fullmatch(text, years[-1].end, number.end):
            years_later = (int(number.digits) - years[-1].year) % 100
            years.append(Date(number.start, number.end, years[-1].year + years_later))
        else:
            others.append(number)
    return years, others


def _is_year(number: Number, text: str) -> bool:
    start, end = number.start, number.start + 4
    if not _FOUR_DIGITS.fullmatch(number.digits) or not text.startswith(number.digits, start):
        return False
    if text.startswith("年", end):
        return True
    # 2000万 and 2000k have a scale, but 2024 M&A has none.
    has_scale = number.end > end and not (number.may_be_plain and text[end].isspace())
    if has_scale or follows_currency(text, start) or has_unit(text, end):
        return False
    if number.written >= 1900:
        return True
    return bool(_YEAR_AFTER.match(text, end) or _YEAR_BEFORE.search(text, max(0, start - 12), start))
