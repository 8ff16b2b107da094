"""Finding the figures that the evidence of their cited sources does not contain."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from citations.checks.numbers import Number, normalised, numbers_in, regrouped
from citations.checks.prose import is_figure, prose_of
from citations.checks.support import NumberIndex
from citations.model import Diagnostic, Place, Severity
from citations.sources.pool import Pool
from citations.sources.source import Source

_HEDGE = re.compile(
    r"(?i)(?:[约約近≈~]|\b(?:about|around|roughly|nearly|almost|approximately|some))[为為有\s*]*(?:US)?[$€£¥￥]?\Z"
)
_SOURCES_NAMED = 5


class CitedPassage(NamedTuple):
    text: str  # inline Markdown or HTML, from the previous run of markers or the start of the cell or block
    sources: Sequence[Source]  # those of the run that ends the passage
    place_of: Callable[[int], Place]  # from an offset in the text


def check_figures(passages: Iterable[CitedPassage], pool: Pool) -> list[Diagnostic]:
    index_of = cache(lambda source: NumberIndex([source]))
    whole_pool = cache(lambda: NumberIndex(pool.sources))
    diagnostics = []
    for passage in passages:
        sources = list(dict.fromkeys(passage.sources))
        # Any figure may come from a source whose text was not recorded.
        if not sources or not all(source.snippets or source.claims for source in sources):
            continue
        text = prose_of(normalised(passage.text))
        for figure in _unsupported(text, [index_of(source) for source in sources]):
            other = whole_pool().source_of(figure, _step(figure, text))
            diagnostics.append(_diagnostic(passage, figure, sources, other))
    return diagnostics


def _unsupported(text: str, indexes: Sequence[NumberIndex]) -> Iterator[Number]:
    def is_supported(number: Number) -> bool:
        step = _step(number, text)
        return any(index.source_of(number, step) for index in indexes)

    figures = [number for number in numbers_in(text) if is_figure(number, text) and not is_supported(number)]
    if not figures:
        return
    # The 345 of "12 345" is no figure of its own if the evidence has 12345.
    wholes = numbers_in(other) if (other := regrouped(text)) != text else []
    covered = {offset for whole in wholes if is_supported(whole) for offset in range(whole.start, whole.end)}
    yield from (figure for figure in figures if figure.start not in covered)


def _step(figure: Number, text: str) -> float:
    """Return the unit that the figure's digits were rounded to: 0.1 for 11.7, and 100 for 1,200."""
    whole, _, decimals = figure.digits.partition(".")
    if decimals:
        return 10.0 ** -len(decimals)
    # 500 may stand for 504, but only "about 500" for 540.
    is_hedged = _HEDGE.search(text, max(0, figure.start - 24), figure.start)
    significant = max(len(whole.rstrip("0")), 1 if is_hedged else 2)
    return 10.0 ** max(0, len(whole) - significant)


def _diagnostic(passage: CitedPassage, figure: Number, sources: Sequence[Source], other: Source | None) -> Diagnostic:
    written = " ".join(re.sub(r"<[^<>]*>|[*_\\]", "", passage.text[figure.start : figure.end]).split())
    cited = ", ".join(source.id for source in sources[:_SOURCES_NAMED]) + (", …" if sources[_SOURCES_NAMED:] else "")
    message = f"{written} is not in the evidence of {cited}" + (f"; {other.id} has it" if other else "")
    place, suggestion = passage.place_of(figure.start), other.id if other else None
    return Diagnostic("unsupported_figure", Severity.WARNING, message, *place, sources[0].id, suggestion)
