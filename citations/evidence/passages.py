"""Cutting a block or a table's cell into the passages that its runs of markers stand for."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from citations.evidence.figures import Figure, figures_in
from citations.evidence.prose import without_markup
from citations.model import Place
from citations.sources.source import Source

_CONTEXT_REACH = 200  # characters on each side
# A marker before a full stop leaves the stop, and any closing quote or bracket, at the start of the next passage.
_LEFT_OVER = re.compile(r"""[.,;:!?。，、；：！？)）”’」』"]*\s*""")
_SENTENCE_END = re.compile(r"[。！？]|[.!?](?:\s|\Z)")
_CELL_BORDER = re.compile(r"\|(?<!\\\|)")
_BLOCK_TAG = re.compile(r"<(?:p|div|li|t[dhr]|d[dt]|h[1-6]|blockquote|(?:fig)?caption)\b[^<>]*>", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W_]")


class Run(NamedTuple):
    """Adjacent markers, from `start` to `end` of some text. Markers that lead nowhere have no sources."""

    start: int
    end: int
    sources: tuple[Source, ...]
    ids: tuple[int, ...]  # by which a renderer knows its citations


class CitingText(NamedTuple):
    """The Markdown of a block, or the line of a table's row, with its runs in order."""

    text: str
    runs: Sequence[Run]
    place_of: Callable[[int], Place]  # from an offset in the text
    is_row: bool = False


class CitedPassage:
    """The words that a run of markers stands for. Most of what is known of them is worked out only if it is asked."""

    def __init__(self, citing: CitingText, run: Run, start: int, end: int) -> None:
        """The words end at the run, except in a row, where they may go on after it."""
        self._citing, self._run, self._start, self._end = citing, run, start, max(end, run.end)
        self.sources = run.sources
        self.runs = run.ids  # `[^a] [^b]` is two runs to the parser, and one to a reader
        self.text = citing.text[start : run.start]  # inline Markdown or HTML
        if end > run.end:
            self.text += " " * (run.end - run.start) + citing.text[run.end : end]

    @property
    def place(self) -> Place:
        """That of its run of markers."""
        return self._citing.place_of(self._run.start)

    def place_of(self, offset: int) -> Place:
        return self._citing.place_of(self._start + offset)

    @cached_property
    def prose(self) -> str:
        """The text with its code, links and tags blanked."""
        return without_markup(self.text)

    @cached_property
    def figures(self) -> list[Figure]:
        return figures_in(self.prose) if _DIGIT.search(self.text) else []

    @cached_property
    def context(self) -> str:
        """The rest of its sentence or row, which tells what a few words are about."""
        text, start, end = self._citing.text, self._start, self._end
        before = without_markup(text[max(0, start - _CONTEXT_REACH) : start])
        after = without_markup(text[end : end + _CONTEXT_REACH])
        if self._citing.is_row:
            return f"{before} {after}"
        ends_sentence = _SENTENCE_END.search(self.text.rstrip()[-1:])
        rest = "" if ends_sentence else _SENTENCE_END.split(after, maxsplit=1)[0]
        return f"{_SENTENCE_END.split(before)[-1]} {rest}"


def passages_in(citing: CitingText) -> Iterator[CitedPassage]:
    runs = _joined(citing.runs, citing.text)
    starts = [0, *(run.end for run in runs)]
    ends = [*(run.start for run in runs[1:]), len(citing.text)]
    for run, start, end in zip(runs, starts, ends, strict=False):
        if run.sources:
            yield _passage(citing, run, start, end)


def _joined(runs: Sequence[Run], text: str) -> list[Run]:
    """Join the runs that have only spaces or punctuation between them, in one cell."""
    groups: list[list[Run]] = []
    for run in runs:
        if groups and not text[groups[-1][-1].end : run.start].strip(" \n,，、;；.。"):
            groups[-1].append(run)
        else:
            groups.append([run])
    return [_as_one(group) for group in groups]


def _as_one(runs: list[Run]) -> Run:
    if len(runs) == 1 and len(runs[0].sources) == 1:
        return runs[0]
    sources = dict.fromkeys(chain.from_iterable(run.sources for run in runs))
    ids = chain.from_iterable(run.ids for run in runs)
    return Run(runs[0].start, runs[-1].end, tuple(sources), tuple(ids))


def _passage(citing: CitingText, run: Run, free_start: int, free_end: int) -> CitedPassage:
    """There is no other run between `free_start` and `free_end`."""
    text = citing.text
    if citing.is_row:
        start, end = _span_in_row(text, run, free_start, free_end)
    else:
        start, end = _after_last_tag(text, free_start, run.start), run.start
    if start == free_start > 0 and (left_over := _LEFT_OVER.match(text, start, end)):
        start = left_over.end()
    return CitedPassage(citing, run, start, end)


def _span_in_row(row: str, run: Run, free_start: int, free_end: int) -> tuple[int, int]:
    """Return the run's cell. If that has no words, return the cells beside it that cite nothing themselves."""
    borders_before = [border.end() for border in _CELL_BORDER.finditer(row, free_start, run.start)]
    cell_start = borders_before[-1] if borders_before else free_start
    follows_run_in_cell = free_start > 0 and not borders_before
    if follows_run_in_cell or _WORD.search(row, cell_start, run.start):
        return cell_start, run.start
    start = borders_before[0] if free_start else 0
    if free_end == len(row):
        return start, free_end
    if _WORD.search(row, start, run.start):
        return start, run.start
    return start, max(run.end, row.rfind("|", run.end, free_end))


def _after_last_tag(text: str, start: int, end: int) -> int:
    """Return where the last block or cell of raw HTML that has words begins."""
    for tag in reversed(list(_BLOCK_TAG.finditer(text, start, end))):
        if _WORD.search(without_markup(text[tag.end() : end])):
            return tag.end()
        end = tag.start()
    return start
