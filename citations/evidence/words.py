"""Turning Chinese and English text into the terms that the matcher compares."""

import re
import unicodedata
from functools import lru_cache
from operator import add

# Scripts that put no spaces between words, or glue endings to them: Thai, kana, Han and Hangul.
_UNSPACED = r"([\u0e00-\u0e7f\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3]+)"
_WORD = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*")
_ENDING = re.compile(r"(?<=...)(?:ing|ie[sd]|e[sd]|[esy])$")
_STEM_LENGTH = 5
_STOP_WORDS = frozenset(
    """a about all also an and any are as at be been being both but by can could did do does each for from had has have
    he her him his if in into is it its may might more most no not of on or other our s she should so some such t than
    that the their them then there these they this those to was we were what which who whom whose will with would you
    your""".split()  # noqa: SIM905
)


def terms_of(text: str) -> frozenset[str]:
    """Return the stems and numbers, each pair of neighbouring ones, and each pair of neighbouring Han characters."""
    pieces = _split_by_script(text)
    words = _WORD.findall(folded(" ".join(pieces[::2])))
    stems = [_stem(word) for word in words if word not in _STOP_WORDS]
    terms = [*stems, *map("{} {}".format, stems, stems[1:])]
    for characters in pieces[1::2]:
        terms += map(add, characters, characters[1:])
    return frozenset(terms)


def is_word_pair(term: str) -> bool:
    return " " in term


def folded(text: str) -> str:
    """Return the text without differences of case or width."""
    return unicodedata.normalize("NFKC", text).casefold()


def length_in_words(text: str) -> float:
    """Two Han characters count as one word."""
    pieces = _split_by_script(text)
    words = [word for word in " ".join(pieces[::2]).split() if _WORD.search(word)]
    return len(words) + sum(map(len, pieces[1::2])) / 2


def is_unspaced(text: str) -> bool:
    """Tell whether most of the text is in a script like Chinese."""
    characters = sum(map(len, _split_by_script(text)[1::2]))
    return characters > length_in_words(text)


def _split_by_script(text: str) -> list[str]:
    """Return stretches of other text and of unspaced scripts in turn."""
    return [text] if text.isascii() else re.split(_UNSPACED, text)


@lru_cache(maxsize=16_384)
def _stem(word: str) -> str:
    """The first letters match as well as a full stemmer's output does, and serve other languages too."""
    if word[0].isdigit():
        return word.replace(",", "")
    return _ENDING.sub("", word)[:_STEM_LENGTH]
