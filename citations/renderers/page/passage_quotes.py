"""The evidence for the passage that each run of citations ends."""

from collections.abc import Iterator, Sequence

from citations.checks.report import cited_passages
from citations.evidence.cards import card_items
from citations.evidence.index import EvidenceIndex
from citations.renderers.body.safe_html import Body
from citations.renderers.page.cards import Quote

_MOST_SOURCES = 24  # of one passage, so that a long range costs no more than a short one


def passage_quotes(body: Body) -> Iterator[tuple[Sequence[int], int, list[Quote]]]:
    """Yield the runs of each passage, with the number and the quotes of each source that it cites."""
    numbers = {source: number for number, source in body.sources.items()}
    index = EvidenceIndex(numbers)
    for passage in cited_passages(body.plan):
        for source in passage.sources[:_MOST_SOURCES]:
            yield passage.runs, numbers[source], [Quote(*item) for item in card_items(passage, source, index)]
