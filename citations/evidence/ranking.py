"""Comparing one passage with the evidence of some sources."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import fsum
from typing import NamedTuple

from citations.evidence.dates import Date
from citations.evidence.excerpts import Excerpt
from citations.evidence.figures import Figure
from citations.evidence.index import EvidenceIndex
from citations.evidence.matcher import Query
from citations.evidence.mentions import Mention
from citations.evidence.passages import CitedPassage
from citations.evidence.support import Support, only_names_a_source, support_for
from citations.sources.source import Source

_RIVALS = 16
_ENOUGH_TERMS = 20  # to tell what a passage is about without its context
_CONTEXT_WEIGHT = 0.3
_SHARE_FROM_CLAIM = 0.5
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
    """A passage beside the evidence of some sources. The checks share it, so that each thing is worked out once."""

    def __init__(self, passage: CitedPassage, sources: Sequence[Source], index: EvidenceIndex) -> None:
        self.passage = passage
        self.index = index
        self.evidence = [index.of(source) for source in sources]
        # Anything in the passage may come from a source whose text was not recorded.
        self.can_be_judged = all(evidence.excerpts for evidence in self.evidence)

    @cached_property
    def query(self) -> Query:
        if len(self._own_query) >= _ENOUGH_TERMS:
            return self._own_query
        return {**self.index.matcher.query(self.passage.context, _CONTEXT_WEIGHT), **self._own_query}

    @cached_property
    def _own_query(self) -> Query:
        return self.index.matcher.query(self.passage.prose)

    @cached_property
    def supports(self) -> list[Support]:
        """One for each figure that the evidence can judge."""
        return [support for support in self._looked_up if not only_names_a_source(support, self.evidence)]

    @cached_property
    def _looked_up(self) -> list[Support]:
        return [support for figure in self.passage.figures if (support := support_for(figure, self.evidence))]

    @cached_property
    def figures_found(self) -> dict[Excerpt, dict[Figure, list[Mention]]]:
        """The excerpts that have some of the passage's figures."""
        found: dict[Excerpt, dict[Figure, list[Mention]]] = {}
        for support in self._looked_up:
            for mention in support.mentions:
                found.setdefault(mention.excerpt, {}).setdefault(support.figure, []).append(mention)
        return found

    @cached_property
    def matches(self) -> list[Match]:
        """The evidence, the best first. Of very much evidence, only the likely part is scored."""
        likely = [excerpt for evidence in self.evidence for excerpt in evidence.shortlist.candidates(self.query)]
        scores = self._word_scores(dict.fromkeys([*likely, *self.figures_found]))
        return _best_first(self.match_of(excerpt, score) for excerpt, score in scores.items())

    def match_of(self, excerpt: Excerpt, word_score: float = 0) -> Match:
        figures = self.figures_found.get(excerpt)
        return Match(excerpt, word_score + _score_of(figures), figures) if figures else Match(excerpt, word_score, {})

    def _word_scores(self, excerpts: Iterable[Excerpt]) -> dict[Excerpt, float]:
        scores = {excerpt: self.index.matcher.score(self.query, excerpt) for excerpt in excerpts}
        # A claim in the report's language leads to its snippet in another.
        for claim, score in list(scores.items()):
            for snippet in self.index.of(claim.source).snippets_under.get(claim.text, ()):
                scores[snippet] = max(scores.get(snippet, 0), score * _SHARE_FROM_CLAIM)
        return scores

    @cached_property
    def rivals(self) -> list[Match]:
        """The excerpts of sources that are not cited, the best first. The context may well be about those."""
        query, matcher = self._own_query, self.index.matcher
        candidates = self.index.shortlist.candidates(query, _RIVALS)
        others = [excerpt for excerpt in candidates if excerpt.source not in self.passage.sources]
        return _best_first(Match(excerpt, matcher.score(query, excerpt), {}) for excerpt in others)

    @cached_property
    def fit(self) -> float:
        """The score of the two excerpts that cover most of the passage, since it often joins two statements."""
        best = max(self.matches, key=lambda match: match.score)
        second = self.second_to(best, self.matches)
        return best.score + (second.score if second else 0)

    @property
    def perfect_fit(self) -> float:
        """The fit of evidence that has all of the passage."""
        return fsum(self.query.values()) + _score_of(self.passage.figures)

    def second_to(self, first: Match, matches: Iterable[Match]) -> Match | None:
        """Return the best match for what the first leaves of the passage, with its score for that rest alone."""
        rest = {term: weight for term, weight in self.query.items() if term not in first.excerpt.terms}
        second, best_score = None, 0.0
        for match in matches:
            if match.score <= best_score:
                continue
            new_figures = [figure for figure in match.figures if figure not in first.figures]
            score = self.index.matcher.score(rest, match.excerpt) + _score_of(new_figures)
            if score > best_score:
                second, best_score = match._replace(score=score), score
        return second


def _score_of(figures: Iterable[Figure]) -> float:
    return sum(_DATE_WEIGHT if isinstance(figure, Date) else _AMOUNT_WEIGHT for figure in figures)


def _best_first(matches: Iterable[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: -match.rank)
