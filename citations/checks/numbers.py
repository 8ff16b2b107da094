"""Reading the numbers in Chinese and English text, with their separators and scale words."""

import re
from typing import NamedTuple

# Powers of ten. A percentage is scaled too, so that 11.7% is 0.117 and is not 11.7 million.
_HAN_SCALES = {"十": 1, "百": 2, "千": 3, "万": 4, "亿": 8}
_WORD_SCALES = {
    **{"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9, "trillion": 12},
    **{"mn": 6, "mln": 6, "mio": 6, "bn": 9, "bln": 9, "tn": 12, "trn": 12},
    **{"percent": -2, "per cent": -2, "percentage point": -2, "pct": -2, "pp": -2, "basis point": -4, "bp": -4},
}
_SIGN_SCALES = {"%": -2, "个百分点": -2, "個百分點": -2, "‰": -3, "个基点": -4, "個基點": -4}
# These may as well be a unit, or the start of one: 100m, 5 t, 300K, 20兆瓦.
_DOUBTFUL_SCALES = {"k": 3, "m": 6, "mm": 6, "b": 9, "t": 12, "兆": 12}

_NARROW = str.maketrans("０１２３４５６７８９．％萬億\u00a0\u2009\u202f\u3000", "0123456789.%万亿    ")
_GAP = r"[\s*_\\]{0,24}+"  # emphasis, or a tag that was blanked, may stand between a number and its scale
_DIGITS = (
    r"[0-9]{1,3}(?:(?:,[0-9]{2}){1,3},[0-9]{3}|(?:,[0-9]{3}){1,7})(?![0-9])(?:\.[0-9]{1,24})?"
    r"|[0-9]{1,24}(?:\.[0-9]{1,24})?|(?<![\w.)\]%])\.[0-9]{1,24}"
)
_HAN = r"(?:[十百千]?(?:万亿|万|亿)|千(?![瓦克米卡伏焦帕赫吨升])|(?<=[0-9])(?<![0-9]{2})(?:百(?!分)|十))"
_WORD = rf"(?i:{'|'.join(sorted(_WORD_SCALES, key=len, reverse=True))})"
_NUMBER = re.compile(
    rf"(?<![0-9])(?:(?P<compound>(?:[0-9]{{1,4}}{_HAN}){{1,6}}"
    rf"(?:[0-9]{{1,4}}(?:\.[0-9]{{1,4}})?{_HAN}|(?<=万)[0-9]{{3,4}}(?![年%]|[.,]?[0-9])))"
    rf"|(?P<digits>{_DIGITS})(?![0-9])"
    r"(?:(?:[eE]|\s?[×x]\s?10\^\{?)(?P<power>[-+]?[0-9]{1,2})(?![0-9])"
    rf"|{_GAP}(?:(?:[多余餘]\s?)?(?P<han>{_HAN})|(?P<sign>{'|'.join(_SIGN_SCALES)})"
    rf"|[-+]?\s?(?P<words>{_WORD}(?:s?\s{_WORD}(?<=illion))?)s?(?![A-Za-z])"
    r"|(?P<doubtful>(?i:mm|[kmbt])(?![A-Za-z])|兆)))?)"
)
_RANGE_OR_LIST = re.compile(
    r"[\s*_\\]{0,9}+(?:[-‐‑–—−~～〜－]{1,2}|[、/至到和与及或,，]|(?:,\s)?(?:to|and|or)|[增升降]至|vs\.?)"
    r"[\s*_\\]{0,9}+(?:US)?[$€£¥￥]?"
)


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
        return float(f"{self.digits}e{self.scale}")


def normalised(text: str) -> str:
    """Return the text with its digits, points and separators in ASCII. Every character keeps its offset."""
    text = re.sub(r"(?<=[０-９])，(?=[０-９]{3}(?![０-９]))|(?<=[0-9])[\u2009\u202f'’](?=[0-9]{3}(?![0-9]))", ",", text)
    return re.sub(r"(?<=[0-9])·(?=[0-9])", ".", text.translate(_NARROW))


def regrouped(text: str) -> str:
    """Return the other reading of 12 345, 12，345, 1.234.567 and 11,7: each as one number. Offsets are kept."""
    text = re.sub(
        r"(?<![0-9.,])[0-9]{1,3}(?:(?:[ ，][0-9]{3}){1,7}|(?:\.[0-9]{3}){2,7}|\.[0-9]{3}(?=,[0-9]))(?![0-9])",
        lambda number: re.sub(r"\D", ",", number[0]),
        text,
    )
    return re.sub(r"(?<=[0-9]),(?=[0-9]{1,2}(?!,?[0-9]))", ".", text)


def numbers_in(text: str) -> list[Number]:
    """Return the numbers of normalised text, without their signs."""
    numbers = [_number(match) for match in _NUMBER.finditer(text)]
    # In "1.2–1.5 billion" the last number's scale word serves those before it.
    for index in reversed(range(len(numbers) - 1)):
        number, following = numbers[index : index + 2]
        if following.scale and not number.scale and _RANGE_OR_LIST.fullmatch(text, number.end, following.start):
            numbers[index] = number._replace(scale=following.scale)
    return numbers


def _number(match: re.Match[str]) -> Number:
    if match["compound"]:
        digits, scale = _compound(match["compound"])
        return Number(*match.span(), digits, scale, not scale)
    if match["power"]:
        scale = int(match["power"])
    elif match["han"]:
        scale = sum(_HAN_SCALES[sign] for sign in match["han"])
    elif match["words"]:
        scale = sum(_WORD_SCALES[word.lower()] for word in re.findall(_WORD, match["words"], re.ASCII))
    else:
        scale = _SIGN_SCALES.get(match["sign"]) or _DOUBTFUL_SCALES.get((match["doubtful"] or "").lower(), 0)
    return Number(*match.span(), match["digits"].replace(",", ""), scale, not scale or bool(match["doubtful"]))


def _compound(text: str) -> tuple[str, int]:
    """Return 1亿2000万 as 12000 and the scale of 万. A larger unit multiplies the smaller terms before it: 3千5百万."""
    terms: list[tuple[float, int]] = []
    parts = re.findall(r"([0-9.]+)([^0-9.]*)", text)
    for digits, units in parts:
        value, scale = float(digits), 0
        for power in map(_HAN_SCALES.__getitem__, units):
            while terms and terms[-1][1] < power:
                value += terms.pop()[0]
            value, scale = value * 10**power, scale + power
        terms.append((value, scale))
    decimals = len(parts[-1][0].partition(".")[2])
    return f"{sum(value for value, _ in terms) / 10**scale:.{decimals}f}", scale
