"""What a citation's card is given of a source's evidence."""

from check_helpers import pool_of

from citations.evidence.cards import card_items
from citations.evidence.index import EvidenceIndex
from citations.evidence.passages import CitingText, Run, passages_in
from citations.model import Place

PIER, FLEET, FARES = "The pier is old.", "The fleet carried 3.2 million riders.", "Fares rose by 11.74%."


def card(text, pool):
    """Return the first source's items, each with the words that it marks. The passage cites every source."""
    run = Run(len(text), len(text), tuple(pool.sources), ())
    passage = next(passages_in(CitingText(text, [run], lambda offset: Place("r.md"))))
    items = card_items(passage, pool.sources[0], EvidenceIndex(pool.sources))
    return [(item.text, item.kind, item.opens, *(item.text[start:end] for start, end in item.marks)) for item in items]


def test_it_opens_with_the_snippet_for_the_passage():
    assert card("客运量达320万人次", pool_of(a=[PIER, FLEET, FARES])) == [
        (FLEET, "snippet", True, "3.2 million"),
        (PIER, "snippet", False),
        (FARES, "snippet", False),
    ]


def test_a_second_snippet_opens_for_the_other_figure():
    items = card("The fleet carried 3.2 million riders at 11.7% more", pool_of(a=[PIER, FARES, FLEET]))
    assert items[:2] == [(FLEET, "snippet", True, "3.2 million"), (FARES, "snippet", True, "11.74%")]


def test_a_claim_is_shown_only_for_a_figure_that_no_cited_snippet_has():
    claims = [("a", "3.2 million riders are 8,767 a day.", FLEET)]
    assert card("3.2 million riders", pool_of(claims, a=[])) == [(FLEET, "snippet", True, "3.2 million")]
    assert card("8,767 riders a day", pool_of(claims, a=[]))[1:] == [(claims[0][1], "claim", True, "8,767")]
    assert card("8,767 riders a day", pool_of(claims, a=[], b=["8767 daily"]))[1:] == []


def test_a_source_without_snippets_shows_its_claims():
    assert card("An old pier", pool_of([("a", PIER, "")], a=[])) == [(PIER, "claim", True)]


def test_a_claim_leads_to_its_snippet_in_another_language():
    pool = pool_of([("a", "票价上涨了。", FARES), ("a", "码头年久失修。", PIER)], a=[])
    assert card("码头已经年久失修", pool)[0] == (PIER, "snippet", True)


def test_a_card_stays_small_whatever_the_source_holds():
    many = [f"Boat {n} sank." for n in range(500)]
    assert len(card("Boat 321 sank", pool_of(a=many))) == 24
    parts = card("Boat 321 sank", pool_of(a=[" ".join(many)]))
    assert len(parts) == 5
    assert parts[0][2:] == (True, "321")
