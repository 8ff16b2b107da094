"""What a citation's card shows of a source's evidence."""

from collections.abc import Sequence
from typing import NamedTuple

from citations.evidence.excerpts import Kind
from citations.evidence.figures import Figure
from citations.evidence.index import EvidenceIndex, SourceEvidence
from citations.evidence.passages import CitedPassage
from citations.evidence.ranking import Comparison, Match
from citations.evidence.support import mentions_in_snippets
from citations.sources.source import Source

# The page grows with its citations, not with citations times snippets.
_MOST_ITEMS = 24
_MOST_PARTS = 4  # of long texts
_MOST_NOTES = 2
_MOST_SOURCES_ASKED = 20


class CardItem(NamedTuple):
    text: str
    kind: Kind  # a claim is a model's note, and not the source's own words
    opens: bool  # the card shows it at once, and folds the others
    marks: tuple[tuple[int, int], ...]  # the start and end of each figure of the passage; in order, without overlap


def card_items(passage: CitedPassage, source: Source, index: EvidenceIndex) -> list[CardItem]:
    """Return the source's evidence for this passage: what the card opens with, and then the rest, the best first.

    A claim is shown only for a figure that no snippet has, or if the source has no snippet.
    """
    evidence = index.of(source)
    has_nothing_to_rank_or_mark = len(evidence.snippets) == 1 and not passage.figures
    if has_nothing_to_rank_or_mark:
        return [CardItem(evidence.snippets[0].text, "snippet", opens=True, marks=())]
    comparison = Comparison(passage, [source], index)
    matches = _candidates(evidence, comparison)
    snippets = [match for match in matches if match.excerpt.kind == "snippet"]
    claims = [match for match in matches if match.excerpt.kind == "claim"]
    shown = snippets or claims
    opening = _opening(shown, comparison)
    if snippets and claims:
        opening += _notes(claims, comparison)
    opened = {match.excerpt for match in opening}
    folded = _folded([match for match in shown if match.excerpt not in opened])
    items = [_item(match, opens=True) for match in opening] + [_item(match, opens=False) for match in folded]
    return items[:_MOST_ITEMS]


def _candidates(evidence: SourceEvidence, comparison: Comparison) -> list[Match]:
    """Return what the card may show, the best first. Words are compared only if there is a choice to make."""
    claims_with_figures = [excerpt for excerpt in comparison.figures_found if excerpt.kind == "claim"]
    has_no_choice = len(evidence.snippets) == 1 and len(claims_with_figures) <= 1
    if has_no_choice:
        return [comparison.match_of(excerpt) for excerpt in [*evidence.snippets, *claims_with_figures]]
    return comparison.matches


def _opening(matches: Sequence[Match], comparison: Comparison) -> list[Match]:
    """Return the best match, and a second if it has more of the figures or much of the other words."""
    if len(matches) <= 1:
        return list(matches)
    best = matches[0]
    if with_figures := _with_most_of(set(comparison.passage.figures) - best.figures.keys(), matches):
        return [best, with_figures]
    second = comparison.second_to(best, matches)
    return [best, second] if second and second.score >= best.score / 2 else [best]


def _notes(claims: Sequence[Match], comparison: Comparison) -> list[Match]:
    """Return the claims for the figures that no snippet has, of this source or another that the passage cites."""
    cited = [comparison.index.of(source) for source in comparison.passage.sources[:_MOST_SOURCES_ASKED]]
    on_claims = {figure for claim in claims for figure in claim.figures}
    wanted = {figure for figure in on_claims if not mentions_in_snippets(figure, cited)}
    notes: list[Match] = []
    while len(notes) < _MOST_NOTES and (note := _with_most_of(wanted, claims)):
        notes.append(note)
        wanted -= note.figures.keys()
    return notes


def _with_most_of(figures: set[Figure], matches: Sequence[Match]) -> Match | None:
    having = [match for match in matches if not figures.isdisjoint(match.figures)]
    return max(having, key=lambda match: len(figures.intersection(match.figures)), default=None)


def _folded(matches: Sequence[Match]) -> list[Match]:
    """Of a long text, keep only the few parts that match."""
    parts = [match.excerpt for match in matches if match.excerpt.is_part and match.score][:_MOST_PARTS]
    return [match for match in matches if not match.excerpt.is_part or match.excerpt in parts]


def _item(match: Match, opens: bool) -> CardItem:
    spans = sorted((mention.start, mention.end) for mentions in match.figures.values() for mention in mentions)
    marks: list[tuple[int, int]] = []
    for start, end in spans:
        if marks and start < marks[-1][1]:
            marks[-1] = (marks[-1][0], max(end, marks[-1][1]))
        else:
            marks.append((start, end))
    return CardItem(match.excerpt.text, match.excerpt.kind, opens, tuple(marks))
