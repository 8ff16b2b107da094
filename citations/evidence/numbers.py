"""Reading the numbers in Chinese and English text, with their separators and scale words."""

import re
from typing import NamedTuple

from citations.evidence.units import counted_thing

# Powers of ten. A percentage is scaled too, so that 11.7% is 0.117 and is not 11.7 million.
HAN_SCALES = {"十": 1, "百": 2, "千": 3, "万": 4, "亿": 8}
WORD_SCALES = {
    **{"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9, "trillion": 12},
    **{"mn": 6, "mln": 6, "mio": 6, "bn": 9, "bln": 9, "tn": 12, "trn": 12},
    **{"percentage point": -2, "percent": -2, "per cent": -2, "pct": -2, "pp": -2, "basis point": -4, "bp": -4},
}
_SIGN_SCALES = {"%": -2, "个百分点": -2, "‰": -3, "个基点": -4}
# These may as well be a unit, or the start of one: 100m, 5 t, 300K, 20兆瓦.
_DOUBTFUL_SCALES = {"k": 3, "m": 6, "mm": 6, "b": 9, "t": 12, "兆": 12}

_PLAIN_FORMS = dict(
    zip("０１２３４５６７８９．％萬億個點兩\u00a0\u2009\u202f\u3000", "0123456789.%万亿个点两    ", strict=True)
)
_OTHER_FORM = re.compile(f"[{''.join(_PLAIN_FORMS)}]")
_OTHER_SEPARATOR = re.compile(r"(?:，(?<=[０-９]，)|[\u2009\u202f'’](?<=\d.))(?=\d{3}(?!\d))")

_GAP = r"[\s*_\\]{0,24}+"  # emphasis, or a tag that was blanked, may stand between a number and its scale
_GROUPED = r"[0-9]{1,3}(?:(?:,[0-9]{2}){1,3},[0-9]{3}|(?:,[0-9]{3}){1,7})(?![0-9])"
_DIGITS = rf"(?:{_GROUPED}|[0-9]{{1,24}})(?:\.[0-9]{{1,24}})?|(?<![\w.)\]%])\.[0-9]{{1,24}}"
_HAN = r"(?:[十百千]?(?:万亿|万|亿)|千(?![瓦克米卡伏焦帕赫吨升])|(?<=[0-9])(?<![0-9]{2})(?:百(?!分)|十))"
_WORD = f"(?ai:{'|'.join(WORD_SCALES)})"
_COMPOUND = (  # 1亿2000万, 3万5200
    rf"(?:[0-9]{{1,4}}{_HAN}){{1,6}}"
    rf"(?:[0-9]{{1,4}}(?:\.[0-9]{{1,4}})?{_HAN}|(?<=万)[0-9]{{3,4}}(?![年%]|[.,]?[0-9]))"
)
_POWER = r"(?:[eE]|\s?[×x]\s?10\^\{?)(?P<power>[-+]?[0-9]{1,2})(?![0-9])"
_SCALE = (
    rf"(?:[多余餘]\s?)?(?P<han>{_HAN})"
    rf"|(?P<sign>{'|'.join(_SIGN_SCALES)})"
    rf"|[-+]?\s?(?P<words>{_WORD}(?:s?\s[mb]illion)?)s?(?![A-Za-z])"
    r"|(?P<doubtful>(?ai:mm|[kmbt])(?![A-Za-z])|兆)"
)
_NUMBER = re.compile(
    rf"(?=[0-9.])(?<![0-9])(?:(?P<compound>{_COMPOUND})|(?P<digits>{_DIGITS})(?![0-9])(?:{_POWER}|{_GAP}(?:{_SCALE}))?)"
)
_RANGE_OR_LIST = re.compile(
    r"[\s*_\\]{0,9}+(?:[-‐‑–—−~～〜－]{1,2}|[、/至到和与及或,，]|(?:,\s)?(?:to|and|or)|[增升降]至|vs\.?)"
    r"[\s*_\\]{0,9}+(?:US)?[$€£¥￥]?"
)
_OTHER_GROUPING = re.compile(
    r"[0-9](?<![0-9.,][0-9])[0-9]{0,2}(?:(?:[ ，][0-9]{3}){1,7}|(?:\.[0-9]{3}){2,7}|\.[0-9]{3}(?=,[0-9]))(?![0-9])"
)
_DECIMAL_COMMA = re.compile(r",(?<=[0-9],)(?=[0-9]{1,2}(?!,?[0-9]))")


class Number(NamedTuple):
    start: int
    end: int
    digits: str  # as written, without separators or scale; those of a compound are in its last unit
    scale: int = 0
    may_be_plain: bool = True  # there is no scale, or it is a guess

    @property
    def written(self) -> float:
        return float(self.digits)

    @property
    def value(self) -> float:
        return float(self.digits) * 10.0**self.scale


def normalised(text: str) -> str:
    """Return the text with one form of each digit, separator and scale word. Every character keeps its offset."""
    text = _OTHER_SEPARATOR.sub(",", text)
    text = _OTHER_FORM.sub(lambda form: _PLAIN_FORMS[form[0]], text)
    return re.sub(r"·(?<=[0-9]·)(?=[0-9])", ".", text)


def regrouped(text: str) -> str:
    """Return the other reading of 12 345, 12，345, 1.234.567 and 11,7: each as one number. Offsets are kept."""
    text = _OTHER_GROUPING.sub(lambda number: re.sub(r"\D", ",", number[0]), text)
    return _DECIMAL_COMMA.sub(".", text)


def numbers_in(text: str) -> list[Number]:
    """Return the numbers that normalised text writes in digits, without their signs."""
    numbers = [_number(match) for match in _NUMBER.finditer(text)]
    # In "1.2–1.5 billion" the last number's scale word serves those before it.
    for index in reversed(range(len(numbers) - 1)):
        number, following = numbers[index], numbers[index + 1]
        lacks_scale = following.scale and not number.scale
        if lacks_scale and _RANGE_OR_LIST.fullmatch(text, number.end, following.start):
            numbers[index] = number._replace(scale=following.scale)
    return numbers


def unit_of(number: Number, text: str) -> str:
    """Return what the number counts: "%", the start of the next word, or nothing if it stands bare."""
    return "%" if number.scale < 0 else counted_thing(text, number.end)


def _number(match: re.Match[str]) -> Number:
    if match["compound"]:
        digits, scale = compound(match["compound"])
        return Number(*match.span(), digits, scale, may_be_plain=not scale)
    scale = _scale(match)
    may_be_plain = not scale or bool(match["doubtful"])
    return Number(*match.span(), match["digits"].replace(",", ""), scale, may_be_plain)


def _scale(match: re.Match[str]) -> int:
    match match.lastgroup:
        case "power":
            return int(match["power"])
        case "han":
            return sum(HAN_SCALES[sign] for sign in match["han"])
        case "sign":
            return _SIGN_SCALES[match["sign"]]
        case "words":
            return sum(WORD_SCALES[word.lower()] for word in re.findall(_WORD, match["words"]))
        case "doubtful":
            return _DOUBTFUL_SCALES[match["doubtful"].lower()]
    return 0


def compound(text: str) -> tuple[str, int]:
    """Return 1亿2000万 as 12000 and the scale of 万. A larger unit multiplies the smaller terms before it: 3千5百万."""
    terms: list[tuple[float, int]] = []
    parts = re.findall(r"([0-9.]+)([^0-9.]*)", text)
    for digits, units in parts:
        value, scale = float(digits), 0
        for power in map(HAN_SCALES.__getitem__, units):
            while terms and terms[-1][1] < power:
                value += terms.pop()[0]
            value, scale = value * 10**power, scale + power
        terms.append((value, scale))
    decimals = len(parts[-1][0].partition(".")[2])
    return f"{sum(value for value, _ in terms) / 10**scale:.{decimals}f}", scale
