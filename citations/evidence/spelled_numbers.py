"""Reading numbers that are written in words. They can support a figure, and are never judged as one."""

import re
from collections.abc import Iterator

from citations.evidence.numbers import WORD_SCALES, Number, compound

_ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_ORDINALS = (
    "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES: dict[str, float] = {
    **{word: value for value, word in enumerate(f"{_ONES} eighteen nineteen".split(), 1)},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    **{word: value for value, word in enumerate(_ORDINALS.split(), 10)},
    **{"a": 1, "half a": 0.5, "a dozen": 12},
}
_SCALE_WORD = "hundred|thousand|million|billion|trillion|percent|per cent"
_ENGLISH = re.compile(
    rf"(?=[aefhnost])\b(?P<first>{'|'.join(sorted(_VALUES, key=len, reverse=True))})\b"
    rf"(?:(?<=ty)[ -](?P<second>{'|'.join(_ONES.split()[:9])})\b)?"
    rf"(?P<scales>(?:[ -](?:{_SCALE_WORD})\b){{0,2}})",
    re.ASCII | re.IGNORECASE,
)

_HAN_DIGITS = str.maketrans("〇零一二两三四五六七八九点", "001223456789.")
_HAN_DIGIT = "[〇零一二两三四五六七八九]"
_CHINESE = re.compile(
    # Not the 十 of 十分, nor the 千 of 千瓦 or of 3千万.
    r"(?=百分之|十(?![分字])|[百千][万亿]|[一二两三四五六七八九][十百千万亿点成])(?<![0-9])(?P<percent>百分之)?"
    r"(?P<numeral>[一二两三四五六七八九十百千][〇零一二两三四五六七八九十百千万亿]{0,15}"
    rf"(?:点{_HAN_DIGIT}{{1,4}}[万亿]{{0,2}})?)(?P<tenths>成)?"
)


def spelled_numbers_in(text: str) -> Iterator[Number]:
    numbers = [*map(_english, _ENGLISH.finditer(text)), *map(_chinese, _CHINESE.finditer(text))]
    # Below ten, "one" and 一 are seldom numbers at all.
    return (number for number in numbers if number.scale or number.written >= 10)


def _english(match: re.Match[str]) -> Number:
    value = sum(_VALUES[word.lower()] for word in match.group("first", "second") if word)
    scale = sum(WORD_SCALES[word] for word in re.findall(_SCALE_WORD, match["scales"].lower()))
    return Number(*match.span(), str(value), scale, may_be_plain=not scale)


def _chinese(match: re.Match[str]) -> Number:
    numeral = match["numeral"].translate(_HAN_DIGITS)
    digits, scale = compound(numeral if numeral[0].isdigit() else f"1{numeral}")
    if match["percent"]:
        scale -= 2
    elif match["tenths"]:
        scale -= 1
    return Number(*match.span(), digits, scale, may_be_plain=not scale)
