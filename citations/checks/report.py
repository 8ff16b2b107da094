"""Running the checks over a transformed report."""

from collections.abc import Iterator
from itertools import groupby

from citations.checks.figures import CitedPassage, check_figures
from citations.checks.records import check_records
from citations.document import Cited
from citations.model import Diagnostic, Place
from citations.positions import offset_in_input
from citations.sources.source import Source
from citations.transform.numbering import Use
from citations.transform.visitor import Report


def check_report(report: Report) -> list[Diagnostic]:
    if not (pool := report.settings.pool):
        return []
    by_holder = groupby(report.numbering.uses, key=lambda use: id(use.site.holder))
    passages = (passage for _, uses in by_holder for passage in _passages(list(uses)))
    return [*check_figures(passages, pool), *check_records(pool, report.numbering.numbers)]


def _passages(uses: list[Use]) -> Iterator[CitedPassage]:
    """Cut one cell or block at its runs of markers. `[^a] [^b]` is one run to a reader."""
    content, done = uses[0].site.holder.content, 0
    cuts: list[tuple[int, str, list[Source]]] = []
    for use in uses:
        site = use.site
        if not any(isinstance(part, Cited) or part.is_orphan for part in site.parts):
            continue
        text = content[done : site.token.meta["offset"]]
        if not cuts or text.strip(" ,，、;；"):
            cuts.append((done, text, []))
        cuts[-1][2].extend(source for part in site.parts if isinstance(part, Cited) for source in part.sources)
        done = site.token.meta["offset"] + len(site.token.content)
    for start, text, sources in cuts:

        def place_of(offset: int, start: int = start) -> Place:
            return uses[0].chapter.place(offset_in_input(uses[0].site.stretches, start + offset))

        if sources:
            yield CitedPassage(text, list(dict.fromkeys(sources)), place_of)
