"""The evidence for the passage that each run of citations ends."""

from collections.abc import Iterator, Sequence

from citations.checks.report import cited_passages
from citations.evidence.cards import card_items
from citations.evidence.index import EvidenceIndex
from citations.evidence.passages import CitedPassage
from citations.renderers.body.safe_html import Body
from citations.renderers.page.cards import Quote
from citations.sources.source import Source

_MOST_SOURCES = 24  # of one passage, so that a long range costs no more than a short one


def passage_quotes(body: Body) -> Iterator[tuple[Sequence[int], int, list[Quote]]]:
    """Yield the runs of each passage, with the number and the quotes of each source that it cites."""
    numbers = {source: number for number, source in body.sources.items()}
    index = EvidenceIndex(numbers)
    for passage in cited_passages(body.plan):
        for source in passage.sources[:_MOST_SOURCES]:
            yield passage.runs, numbers[source], _quotes(passage, source, index)


def _quotes(passage: CitedPassage, source: Source, index: EvidenceIndex) -> list[Quote]:
    snippets = [excerpt.text for excerpt in index.of(source).excerpts if excerpt.kind == "snippet"]
    has_nothing_to_rank_or_mark = len(snippets) == 1 and not passage.figures
    if has_nothing_to_rank_or_mark:
        return [Quote(snippets[0], "snippet")]
    return [Quote(*item) for item in card_items(passage, source, index)]
