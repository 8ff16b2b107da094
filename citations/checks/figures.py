"""`unsupported_figure`: a figure that the evidence of the cited sources does not contain."""

import re
from collections.abc import Iterator

from citations.checks.messages import ids_of, plain_words, with_title, words_up_to
from citations.checks.subject import Subject
from citations.evidence.figures import Figure
from citations.evidence.ranking import Comparison
from citations.evidence.support import support_for
from citations.model import Diagnostic, Severity
from citations.sources.source import Source

_SHARE_OF_CITED = 0.5  # of the cited evidence's score, which the words alone must reach in another source


def check_figures(subject: Subject) -> Iterator[Diagnostic]:
    for comparison in subject.comparisons:
        for support in comparison.supports:
            if not support.mentions:
                yield _unsupported(support.figure, comparison)


def _unsupported(figure: Figure, comparison: Comparison) -> Diagnostic:
    passage = comparison.passage
    other = _other_source(figure, comparison)
    advice = f"{with_title(other)} has it" if other else "correct it, or cite the source that has it"
    written = plain_words(passage, figure.start, figure.end)
    return Diagnostic(
        "unsupported_figure",
        Severity.WARNING,
        f"{written} is not in the evidence of {ids_of(passage.sources)}; {advice}",
        *passage.place_of(figure.start),
        key=passage.sources[0].id,
        suggestion=other.id if other else None,
        context=words_up_to(passage, figure.end),
    )


def _other_source(figure: Figure, comparison: Comparison) -> Source | None:
    """Return a source that has the figure in an excerpt whose words match too. A number alone is a coincidence."""
    index = comparison.index
    words = {term: weight for term, weight in comparison.query.items() if not re.search(r"\d", term)}
    least = _SHARE_OF_CITED * comparison.matches[0].score
    for rival in comparison.rivals:
        if index.matcher.score(words, rival.excerpt) > least:
            support = support_for(figure, [index.of(rival.excerpt.source)])
            if support and any(mention.excerpt is rival.excerpt for mention in support.mentions):
                return rival.excerpt.source
    return None
