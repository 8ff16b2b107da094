"""Reading the cited passages out of a transformed report. No other check knows how a report is held."""

from collections.abc import Iterator
from itertools import groupby

from citations.document import Cited, Site
from citations.evidence.passages import CitedPassage, CitingText, Run, passages_in
from citations.model import Place
from citations.positions import offset_in_input
from citations.transform.numbering import Use
from citations.transform.visitor import Report


def cited_passages(report: Report) -> list[CitedPassage]:
    return [passage for citing in _citing_texts(report) for passage in passages_in(citing)]


def _citing_texts(report: Report) -> Iterator[CitingText]:
    uses = (use for use in report.numbering.uses if _ends_a_passage(use.site))
    for _, group in groupby(uses, key=_block_or_row):
        together = list(group)
        yield _row(together) if together[0].site.holder.meta.get("cell") else _block(together)


def _ends_a_passage(site: Site) -> bool:
    return any(isinstance(part, Cited) or part.is_orphan for part in site.parts)


def _block_or_row(use: Use) -> object:
    if use.site.holder.meta.get("cell"):
        return id(use.chapter), use.chapter.source.line_of(use.site.start)
    return id(use.site.holder)


def _block(uses: list[Use]) -> CitingText:
    chapter, first = uses[0].chapter, uses[0].site
    runs = [_run(use.site, use.site.token.meta["offset"]) for use in uses]

    def place_of(offset: int) -> Place:
        return chapter.place(offset_in_input(first.stretches, offset))

    return CitingText(first.holder.content, runs, place_of)


def _row(uses: list[Use]) -> CitingText:
    chapter = uses[0].chapter
    line = chapter.source.line_of(uses[0].site.start)
    line_start = chapter.source.starts[line]
    runs = [_run(use.site, use.site.start - line_start) for use in uses]
    return CitingText(chapter.source.lines[line], runs, lambda offset: chapter.place(line_start + offset), is_row=True)


def _run(site: Site, start: int) -> Run:
    sources = tuple(source for part in site.parts if isinstance(part, Cited) for source in part.sources)
    return Run(start, start + len(site.token.content), sources, (id(site.token),))
