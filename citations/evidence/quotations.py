"""Finding a passage's long quotations, and comparing their wording."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from citations.evidence.excerpts import Excerpt
from citations.evidence.words import folded, length_in_words

_LONG = 5  # words
# The closing mark may come after the marker, and so after the end of the passage.
_QUOTATION = (
    r"“[^“”]++(?:”|\Z)|„[^„“”]++[“”]|«[^«»]++(?:»|\Z)|「[^「」]++(?:」|\Z)|『[^『』]++(?:』|\Z)"
    r"|‘(?:[^‘’]|’(?=[a-z]))++’"
    r'|"(?<![A-Za-z0-9]")(?!\s)[^"]++(?:"|\Z)'
)
_OMISSION = re.compile(r"…+|\.\s?\.\s?\.|\[[^\[\]]*\]")  # or words that the writer put in


class Quotation(NamedTuple):
    start: int
    end: int
    pieces: tuple[str, ...]  # the words between its omissions


class Wording:
    """The wording of a source's excerpts, joined, since a quotation may run from one into the next."""

    def __init__(self, excerpts: Iterable[Excerpt]) -> None:
        wordings = {excerpt: wording_of(excerpt.text) for excerpt in excerpts}
        self._text = "".join(wordings.values())
        self._spans = dict(zip(wordings, pairwise(accumulate(map(len, wordings.values()), initial=0)), strict=True))

    def has(self, piece: str, near: Iterable[Excerpt]) -> bool:
        spans = (self._spans[excerpt] for excerpt in near)
        return any(piece in self._text[max(0, start - len(piece)) : end + len(piece)] for start, end in spans)


def long_quotations(prose: str) -> Iterator[Quotation]:
    for quoted in re.finditer(_QUOTATION, prose):
        if length_in_words(quoted[0]) >= _LONG and not _is_in_title_case(quoted[0]):
            yield Quotation(*quoted.span(), tuple(_OMISSION.split(quoted[0])))


def _is_in_title_case(text: str) -> bool:
    """Such words name a work or a programme, and quote nobody."""
    long_words = re.findall(r"[^\W\d_]{5,}", text)
    return len(long_words) >= 2 and all(word.istitle() for word in long_words)


def wording_of(text: str) -> str:
    """Return the letters and digits alone, since a quotation may change case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", folded(text))
