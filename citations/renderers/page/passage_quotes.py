"""The evidence for the passage that each citation ends."""

from markdown_it.token import Token

from citations.checks.report import cited_passages
from citations.evidence.cards import card_items
from citations.evidence.index import EvidenceIndex
from citations.renderers.body.safe_html import Body
from citations.renderers.page.cards import MOST_SOURCES, Quote


class PassageQuotes:
    """Make it before the HTML, which rewrites the text that the passages are read from."""

    def __init__(self, body: Body) -> None:
        self._sources = body.sources
        self._index = EvidenceIndex(body.sources.values())
        self._passages = {run: passage for passage in cited_passages(body.report) for run in passage.runs}

    def of(self, citation: Token) -> dict[int, list[Quote]]:
        """Return the quotes by the number of their source."""
        passage = self._passages.get(citation.meta["run"])
        if not passage:
            return {}
        return {
            number: [Quote(*item) for item in card_items(passage, self._sources[number], self._index)]
            for number in sorted(citation.meta["numbers"])[:MOST_SOURCES]
        }
