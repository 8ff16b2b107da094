"""Reading the cited passages out of a plan. No other check knows how a report is held."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from citations.edits import Cited, Left, Replacement
from citations.evidence.passages import CitedPassage, CitingText, Run, passages_in
from citations.plan import Plan


def cited_passages(plan: Plan) -> Iterator[CitedPassage]:
    return (passage for citing in _citing_texts(plan) for passage in passages_in(citing))


def _citing_texts(plan: Plan) -> Iterator[CitingText]:
    for _, group in groupby(filter(_ends_a_passage, plan.runs), key=_block_or_row):
        together = list(group)
        yield _row(together) if together[0].occurrence.leaf.is_cell else _block(together)


def _ends_a_passage(run: Replacement) -> bool:
    return any(isinstance(part, Cited) or (isinstance(part, Left) and part.fault) for part in run.parts)


def _block_or_row(run: Replacement) -> object:
    leaf = run.occurrence.leaf
    return (id(leaf.source), leaf.token.map) if leaf.is_cell else id(leaf.token)


def _block(runs: Sequence[Replacement]) -> CitingText:
    leaf = runs[0].occurrence.leaf
    return CitingText(leaf.token.content, [_run(run, run.occurrence.offset) for run in runs], leaf.place)


def _row(runs: Sequence[Replacement]) -> CitingText:
    source = runs[0].occurrence.leaf.source
    line = source.line_of(runs[0].occurrence.start)
    line_start = source.starts[line]
    in_line = [_run(run, run.occurrence.start - line_start) for run in runs]
    return CitingText(source.lines[line], in_line, lambda offset: source.place(line_start + offset), is_row=True)


def _run(run: Replacement, start: int) -> Run:
    sources = tuple(source for part in run.parts if isinstance(part, Cited) for source in part.sources)
    return Run(start, start + len(run.occurrence.text), sources, (id(run.occurrence),))
