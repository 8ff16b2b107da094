"""What the evidence of some sources says about a figure."""

from collections.abc import Sequence
from typing import NamedTuple

from citations.evidence.dates import Date
from citations.evidence.figures import Figure
from citations.evidence.index import SourceEvidence
from citations.evidence.mentions import Mention


class Support(NamedTuple):
    figure: Figure
    mentions: list[Mention]  # in snippets, or else in claims; none if the figure is unsupported

    @property
    def rests_on_claims(self) -> bool:
        return bool(self.mentions) and self.mentions[0].excerpt.kind == "claim"


def support_for(figure: Figure, cited: Sequence[SourceEvidence]) -> Support | None:
    """Look in the snippets and then in the claims. Return None for a date of which the evidence gives no part."""
    if in_snippets := mentions_in_snippets(figure, cited):
        return Support(figure, in_snippets)
    if in_claims := [mention for evidence in cited for mention in evidence.claim_mentions.supporting(figure)]:
        return Support(figure, in_claims)
    if isinstance(figure, Date) and (coarser := _as_exact_as_evidence(figure, cited)) != figure:
        return support_for(coarser, cited) if coarser.year or coarser.month else None
    return Support(figure, [])


def only_names_a_source(support: Support, cited: Sequence[SourceEvidence]) -> bool:
    """Tell whether the figure is in no excerpt, but in a title or a date of publication. It is then not judged."""
    return not support.mentions and any(evidence.heading_mentions.supporting(support.figure) for evidence in cited)


def mentions_in_snippets(figure: Figure, cited: Sequence[SourceEvidence]) -> list[Mention]:
    return [mention for evidence in cited for mention in evidence.snippet_mentions.supporting(figure)]


def _as_exact_as_evidence(date: Date, cited: Sequence[SourceEvidence]) -> Date:
    """Drop the parts of a date that the evidence never gives: against "in 2021", 3 May 2021 is only a year."""
    given: set[str] = set()
    for evidence in cited:
        given |= evidence.snippet_mentions.date_parts | evidence.claim_mentions.date_parts
    return date._replace(
        year=date.year if "year" in given else 0,
        month=date.month if "month" in given else 0,
        day=date.day if "day" in given else 0,
        may_be_swapped=date.may_be_swapped and "day" in given,
    )
