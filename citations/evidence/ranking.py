"""Comparing one passage with the evidence of a source."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from citations.evidence.dates import Date
from citations.evidence.excerpts import Excerpt
from citations.evidence.figures import Figure
from citations.evidence.index import EvidenceIndex
from citations.evidence.matcher import Query
from citations.evidence.mentions import Mention
from citations.evidence.passages import CitedPassage
from citations.evidence.support import Support, support_for
from citations.sources.source import Source

_RIVALS = 5
_CONTEXT_WEIGHT = 0.3
# A figure counts beside its digits, which miss 320万 in "3.2 million". Many excerpts share a year.
_AMOUNT_WEIGHT = 1.0
_DATE_WEIGHT = 0.3
_FRAGMENT_RANK = 0.75


class Match(NamedTuple):
    excerpt: Excerpt
    score: float
    figures: dict[Figure, list[Mention]]  # those of the passage that the excerpt has

    @property
    def rank(self) -> float:
        """A reader learns more from a sentence than from a headline with the same words."""
        return self.score if self.excerpt.is_sentence else self.score * _FRAGMENT_RANK


class Comparison:
    """A passage beside the evidence. The checks share it, so that each thing is worked out once."""

    def __init__(self, passage: CitedPassage, index: EvidenceIndex) -> None:
        self.passage = passage
        self.index = index
        self.cited = [index.of(source) for source in passage.sources]
        self.can_be_judged = index.covers(passage.sources)

    @cached_property
    def query(self) -> Query:
        return {**self.index.matcher.query(self.passage.context, _CONTEXT_WEIGHT), **self._own_query}

    @cached_property
    def _own_query(self) -> Query:
        return self.index.matcher.query(self.passage.prose)

    @cached_property
    def supports(self) -> list[Support]:
        """One for each figure that is judged."""
        figures = self.passage.figures if self.can_be_judged else []
        return [support for figure in figures if (support := support_for(figure, self.cited))]

    @cached_property
    def matches(self) -> list[Match]:
        """The evidence of the cited sources, the best first."""
        return _best_first([match for source in self.passage.sources for match in self.matches_in(source)])

    @cached_property
    def rivals(self) -> list[Match]:
        """The excerpts of other sources whose words match, the best first. The context may well be about those."""
        candidates = self.index.shortlist.candidates(self._own_query)
        others = [excerpt for excerpt in candidates if excerpt.source not in self.passage.sources]
        matches = [Match(excerpt, self.index.matcher.score(self._own_query, excerpt), {}) for excerpt in others]
        return _best_first(matches)[:_RIVALS]

    def matches_in(self, source: Source) -> list[Match]:
        """Return the source's evidence, the best first. Of very much evidence, only the likely part is scored."""
        evidence = self.index.of(source)
        figures: dict[Excerpt, dict[Figure, list[Mention]]] = defaultdict(dict)
        for figure in self.passage.figures:
            support = support_for(figure, [evidence])
            for mention in support.mentions if support else ():
                figures[mention.excerpt].setdefault(figure, []).append(mention)
        excerpts = dict.fromkeys([*evidence.shortlist.candidates(self.query), *figures])
        by_words = {excerpt: self.index.matcher.score(self.query, excerpt) for excerpt in excerpts}
        # A claim in the report's language leads to its snippet in another.
        for claim, score in list(by_words.items()):
            for snippet in evidence.snippets_under.get(claim.text, ()):
                by_words[snippet] = max(by_words.get(snippet, 0), score / 2)
        return _best_first(
            Match(excerpt, score + _score_of(figures[excerpt]), figures[excerpt]) for excerpt, score in by_words.items()
        )

    def second_to(self, first: Match, matches: Iterable[Match]) -> Match | None:
        """Return the best match for what the first leaves of the passage, with its score for that rest alone."""
        rest = {term: weight for term, weight in self.query.items() if term not in first.excerpt.terms}
        seconds = []
        for match in matches:
            figures = {figure: found for figure, found in match.figures.items() if figure not in first.figures}
            score = self.index.matcher.score(rest, match.excerpt) + _score_of(figures)
            seconds.append(match._replace(score=score))
        second = max(seconds, key=lambda match: match.score, default=None)
        return second if second and second.score else None


def _score_of(figures: Iterable[Figure]) -> float:
    return sum(_DATE_WEIGHT if isinstance(figure, Date) else _AMOUNT_WEIGHT for figure in figures)


def _best_first(matches: Iterable[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: -match.rank)
