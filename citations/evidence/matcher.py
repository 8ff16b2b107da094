"""The one matcher: how well the words of a passage match each excerpt, by BM25."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from math import fsum, log

from citations.evidence.excerpts import Excerpt
from citations.evidence.words import is_word_pair, terms_of

Query = Mapping[str, float]  # the weight of each term. A word that only one excerpt has weighs 1

_WORD_PAIR_WEIGHT = 0.3
_LENGTH_PENALTY = 0.1  # low, or a headline beats the sentence that says it all
# A search does a bounded amount of work, so that time grows with the report plus the evidence, not their product.
_HOLDERS_READ = 300


class Matcher:
    """Knows how rare each term is among all the excerpts."""

    def __init__(self, excerpts: Sequence[Excerpt]) -> None:
        self._excerpt_count = len(excerpts)
        self._holder_counts = Counter(chain.from_iterable(excerpt.terms for excerpt in excerpts))
        self._mean_length = max(1, self._holder_counts.total() / max(1, len(excerpts)))

    def query(self, text: str, weight: float = 1) -> Query:
        """Weigh the terms of a text. Those that no excerpt has are left out."""
        counts = self._holder_counts
        return {
            term: weight * self._rarity[counts[term]] * (_WORD_PAIR_WEIGHT if is_word_pair(term) else 1)
            for term in terms_of(text)
            if term in counts
        }

    def score(self, query: Query, excerpt: Excerpt) -> float:
        shared = fsum(map(query.__getitem__, excerpt.terms.intersection(query)))
        return shared / (1 + _LENGTH_PENALTY * (len(excerpt.terms) / self._mean_length - 1))

    @cached_property
    def _rarity(self) -> dict[int, float]:
        """The weight of a term, by the number of excerpts that have it."""
        total = self._excerpt_count + 1
        return {count: log(total / (count + 0.5)) / log(total / 1.5) for count in set(self._holder_counts.values())}


class Shortlist:
    """Picks, from some excerpts, the few that are worth scoring for a query."""

    def __init__(self, excerpts: Sequence[Excerpt]) -> None:
        self._excerpts = excerpts

    def candidates(self, query: Query, count: int = 40) -> Sequence[Excerpt]:
        """Return those with most of the query's rarest terms."""
        if len(self._excerpts) <= count:
            return self._excerpts
        found: list[Excerpt] = []
        known = sorted((len(self._holders[term]), term) for term in query if term in self._holders)
        for _, term in known:
            found += self._holders[term][:_HOLDERS_READ]
            if len(found) >= _HOLDERS_READ:
                break
        return [excerpt for excerpt, _ in Counter(found).most_common(count)] or self._excerpts[:count]

    @cached_property
    def _holders(self) -> dict[str, list[Excerpt]]:
        holders = defaultdict(list)
        for excerpt in self._excerpts:
            for term in excerpt.terms:
                holders[term].append(excerpt)
        return holders
