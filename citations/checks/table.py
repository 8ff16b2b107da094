"""The table of checks, and what `check` adds to a result."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from citations.checks.figures import check_figures
from citations.checks.quotations import check_quotations
from citations.checks.records import check_records
from citations.checks.subject import Subject
from citations.checks.unused_sources import check_unused_sources
from citations.checks.wrong_source import check_wrong_source
from citations.evidence.index import EvidenceIndex
from citations.evidence.passages import CitedPassage
from citations.evidence.ranking import Comparison
from citations.model import Diagnostic, Evidence, Passage
from citations.sources.pool import Pool
from citations.sources.source import Source

CHECKS: tuple[Callable[[Subject], Iterable[Diagnostic]], ...] = (
    check_figures,
    check_quotations,
    check_wrong_source,
    check_unused_sources,
    check_records,
)
_BEST_MATCHES = 3


class Findings(NamedTuple):
    diagnostics: list[Diagnostic]
    passages: tuple[Passage, ...]
    figures_judged: int
    figures_on_claims: int


def run_checks(passages: Sequence[CitedPassage], pool: Pool, cited: Collection[Source]) -> Findings:
    index = EvidenceIndex([*pool.sources, *cited])
    comparisons = [Comparison(passage, passage.sources, index) for passage in passages]
    judged = [comparison for comparison in comparisons if comparison.can_be_judged]
    subject = Subject(judged, pool, frozenset(cited))
    supports = [support for comparison in judged for support in comparison.supports]
    return Findings(
        diagnostics=[diagnostic for check in CHECKS for diagnostic in check(subject)],
        passages=tuple(map(_with_evidence, comparisons)),
        figures_judged=len(supports),
        figures_on_claims=sum(support.rests_on_claims for support in supports),
    )


def _with_evidence(comparison: Comparison) -> Passage:
    passage = comparison.passage
    excerpts = [match.excerpt for match in comparison.matches[:_BEST_MATCHES]]
    return Passage(
        *passage.place,
        text=" ".join(passage.text.split()).lstrip("|> ").rstrip("| "),
        sources=tuple(source.id for source in passage.sources),
        evidence=tuple(Evidence(excerpt.source.id, excerpt.text, excerpt.kind) for excerpt in excerpts),
    )
