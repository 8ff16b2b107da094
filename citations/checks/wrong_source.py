"""`wrong_source`: a passage that another source's evidence matches far better than that of the cited ones."""

from collections.abc import Iterator

from citations.checks.messages import ids_of, with_title, words_up_to
from citations.checks.subject import Subject
from citations.evidence.ranking import Comparison
from citations.model import Diagnostic, Severity
from citations.sources.source import Source

_TIMES_BETTER = 2.0
_LEAST_SCORE = 2.0  # about two rare words, since one may be shared by chance


def check_wrong_source(subject: Subject) -> Iterator[Diagnostic]:
    for comparison in subject.comparisons:
        if better := _better_source(comparison):
            passage = comparison.passage
            cited = ids_of(passage.sources)
            yield Diagnostic(
                "wrong_source",
                Severity.WARNING,
                f"{with_title(better)} matches this passage far better than {cited}; check which one is meant",
                *passage.place,
                key=passage.sources[0].id,
                suggestion=better.id,
                context=words_up_to(passage, len(passage.text)),
            )


def _better_source(cited: Comparison) -> Source | None:
    needed = _TIMES_BETTER * cited.fit
    if needed > cited.perfect_fit or not cited.rivals:
        return None
    rival = cited.rivals[0]
    if rival.score < max(_LEAST_SCORE, cited.matches[0].score):
        return None
    source = rival.excerpt.source
    if Comparison(cited.passage, [source], cited.index).fit < needed:
        return None
    is_comparable = all(evidence.has_script_of(cited.passage.prose) for evidence in cited.evidence)
    return source if is_comparable else None
