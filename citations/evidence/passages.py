"""Cutting a block or a table's cell into the passages that its runs of markers stand for."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True, eq=False)
class CitedPassage:
    text: str  # inline Markdown or HTML
    sources: tuple[Source, ...]
    place: Place  # of its run of markers
    place_of: Callable[[int], Place]  # from an offset in the text
    runs: tuple[int, ...] = ()  # the ids of its runs: `[^a] [^b]` is two to the parser, and one to a reader
    context: str = ""  # the rest of its sentence or row, which tells what a few words are about

    @cached_property
    def prose(self) -> str:
        """The text with its code, links and tags blanked."""
        return without_markup(self.text)

    @cached_property
    def figures(self) -> list[Figure]:
        return figures_in(self.prose)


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
    words = text[start : run.start]
    if end > run.end:
        words += " " * (run.end - run.start) + text[run.end : end]
    context = _context(citing, start, max(end, run.end), words)

    def place_of(offset: int) -> Place:
        return citing.place_of(start + offset)

    return CitedPassage(words, run.sources, citing.place_of(run.start), place_of, run.ids, context)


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


def _context(citing: CitingText, start: int, end: int, words: str) -> str:
    before = without_markup(citing.text[max(0, start - _CONTEXT_REACH) : start])
    after = without_markup(citing.text[end : end + _CONTEXT_REACH])
    if citing.is_row:
        return f"{before} {after}"
    ends_sentence = _SENTENCE_END.search(words.rstrip()[-1:])
    rest = "" if ends_sentence else _SENTENCE_END.split(after, maxsplit=1)[0]
    return f"{_SENTENCE_END.split(before)[-1]} {rest}"
