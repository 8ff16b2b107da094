"""The figures that a passage states: amounts, each with the values that would support it, and dates."""

import re
from typing import Literal, NamedTuple

from citations.evidence.dates import Date, split_dates, split_years
from citations.evidence.numbers import Number, normalised, numbers_in, regrouped, unit_of
from citations.evidence.prose import without_names
from citations.evidence.units import CURRENCY, follows_currency, has_measure

_HEDGES = r"[约約近≈~]|\b(?:about|around|roughly|nearly|almost|approx(?:imately|\.)|some|estimated|close to)"
_AT_LEAST = (
    r"不[低少小]于|[高多大]于|超[过過出]?|逾|突破|至少|[>≥＞]"
    r"|\b(?:over|above|at least|exceed(?:s|ed|ing)?|in excess of|upwards of|no (?:less|fewer) than"
    r"|(?:more|greater|higher) than)"
)
_AT_MOST = (
    r"[不未]超[过過]?|不[高多大]于|[低少小]于|不[足到满]|[至最]多|[<≤＜]"
    r"|\b(?:under|below|at most|up to|within|no more than|(?:less|fewer|lower) than)"
)
_QUALIFIER_BEFORE = re.compile(
    rf"(?ai:(?P<hedge>{_HEDGES})|(?P<least>{_AT_LEAST})|(?P<most>{_AT_MOST}))[为為有了\s*]*{CURRENCY}?\s?\Z"
)
_QUALIFIER_AFTER = re.compile(
    r"(?P<least>\+|[多余餘]|[^\W\d]{0,3}以上|\sor (?:more|older|over))"
    r"|(?P<most>[^\W\d]{0,3}以[下内]|\sor (?:less|fewer))"
    r"|(?P<hedge>[^\W\d]{0,3}(?:左右|上下))"
)

_BOUNDS: dict[str | None, Literal["least", "most"]] = {"least": "least", "most": "most"}

_BRACKET_AFTER_NUMBER = re.compile(r"(?P<before>[0-9][^0-9()（）,，。;；]{0,20})[(（](?P<inside>[^()（）]{1,60})[)）]")
_THAT_IS = rf"(?:[合折相当于即人民币\s]|{_HEDGES}|or|equivalent to)*+(?P<currency>{CURRENCY})?\s?"


class Amount(NamedTuple):
    """A number, with the least and the most that its digits can stand for: 11.65 and 11.75 for 11.7%."""

    number: Number
    low: float
    high: float
    unit: str
    bound: Literal["least", "most"] | None = None  # "over 210", "under 5%"
    whole: "Amount | None" = None  # the other reading, such as all of "12 345" for its 345

    @property
    def start(self) -> int:
        return self.number.start

    @property
    def end(self) -> int:
        return self.number.end


Figure = Amount | Date


def figures_in(prose: str) -> list[Figure]:
    """Return the figures of a passage, in order. Its markup is already blanked."""
    dates, text = split_dates(normalised(prose))
    text = without_names(_BRACKET_AFTER_NUMBER.sub(_without_conversion, text))
    years, numbers = split_years(numbers_in(text), text)
    wholes = _other_readings(text)
    counted = [number for number in numbers if _counts(number, text)]
    amounts = [_amount(number, text, wholes.get(number.start)) for number in counted]
    # A month's name alone may be a person's, or the verb "May".
    figures: list[Figure] = [*amounts, *years, *(date for date in dates if date.year or date.day)]
    return sorted(figures, key=lambda figure: figure.start)


def _without_conversion(bracket: re.Match[str]) -> str:
    return bracket["before"].ljust(len(bracket[0])) if _is_conversion(bracket["inside"]) else bracket[0]


def _is_conversion(inside: str) -> bool:
    """Tell whether a bracket opens with a sum of money or a measure, as in "50 miles (about 80 km)"."""
    numbers = numbers_in(inside)
    if not numbers or not (lead := re.fullmatch(_THAT_IS, inside[: numbers[0].start])):
        return False
    # The second number is the end of a range, and a number's own end may be an "m" that was taken for million.
    has_a_measure = any(has_measure(inside, number.end) or inside[number.end - 1] == "m" for number in numbers[:2])
    has_a_currency = lead["currency"] or re.match(rf"\s?{CURRENCY}", inside[numbers[0].end :])
    return has_a_measure or bool(has_a_currency)


def _counts(number: Number, text: str) -> bool:
    is_percentage = number.scale < 0
    if number.written >= 10 or is_percentage or "." in number.digits:
        return True
    # "$5m" is a large sum, and "5m" may be five metres.
    is_scaled = not number.may_be_plain or follows_currency(text, number.start)
    return is_scaled and number.value >= 10


def _other_readings(text: str) -> dict[int, Amount]:
    """Map each offset to the amount that covers it when "12 345" and "11,7" are read as one number."""
    other = regrouped(text)
    if other == text:
        return {}
    amounts = [_amount(number, other) for number in numbers_in(other)]
    return {offset: amount for amount in amounts for offset in range(amount.start, amount.end)}


def _amount(number: Number, text: str, whole: Amount | None = None) -> Amount:
    qualifier = _qualifier(number, text)
    margin = _step(number.digits, is_hedged=qualifier == "hedge") / 2
    low, high = number.written - margin, number.written + margin
    return Amount(number, low, high, unit_of(number, text), _BOUNDS.get(qualifier), whole)


def _qualifier(number: Number, text: str) -> str | None:
    if re.search("[多余餘+]", text[number.start : number.end]):  # 3000多万
        return "least"
    before = _QUALIFIER_BEFORE.search(text, max(0, number.start - 20), number.start)
    found = before or _QUALIFIER_AFTER.match(text, number.end)
    return found.lastgroup if found else None


def _step(digits: str, is_hedged: bool) -> float:
    """Return the unit that the digits were rounded to: 0.1 for 11.7, and 100 for 1,200."""
    whole, _, decimals = digits.partition(".")
    if decimals:
        return 10.0 ** -len(decimals)
    # 500 may stand for 504, but only "about 500" for 540.
    significant = max(len(whole.rstrip("0")), 1 if is_hedged else 2)
    return 10.0 ** max(0, len(whole) - significant)
