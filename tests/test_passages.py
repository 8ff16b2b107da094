"""Which words a run of markers stands for, and the evidence that `check` gives for them."""

import pytest
from check_helpers import found, pool_of

from citations import check, load_sources

POOL = pool_of(a=["The fleet has 40 boats."], b=["A ticket costs 12 euros."])
HEAD = "| A | B | C |\n|-|-|-|\n"


def passages(text):
    return [(passage.text, *passage.sources) for passage in check(text, POOL).passages]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Boats sail.[^a] Fares rose.[^b] Not cited.", [("Boats sail.", "a"), ("Fares rose.", "b")]),
        ("Boats sail[^a]. Fares rose[^b].", [("Boats sail", "a"), ("Fares rose", "b")]),
        ("他说“有船[^a]。”票价上涨[^b]。", [("他说“有船", "a"), ("票价上涨", "b")]),
        ("Boats sail [^a], [^b] [^a].", [("Boats sail", "a", "b")]),
        ("Gone[^ghost] and back[^a]", [("and back", "a")]),
        ("Not cited.\n\n> - Boats\n>   sail.[^a]", [("Boats sail.", "a")]),
        ("<ul><li>Not cited.</li><li>Boats sail.[^a]</li></ul>", [("Boats sail.", "a")]),
        (f"{HEAD}| Fleet | 40 \\| 41[^a] | 12[^b] |", [("40 \\| 41", "a"), ("12", "b")]),
        (f"{HEAD}| Fleet | 40 | [^a] |", [("Fleet | 40", "a")]),
        (f"{HEAD}| [^a] | Fleet | 40 |", [("Fleet | 40", "a")]),
        (f"{HEAD}| 12[^b] | 40 | [^a] |", [("12", "b"), ("40", "a")]),
        (f"{HEAD}| [^a] | 40 | 12[^b] |", [("40", "a"), ("12", "b")]),
    ],
)
def test_the_words_of_a_passage(text, expected):
    assert passages(text) == expected


def test_a_passage_stands_at_its_run_and_a_figure_at_its_digits():
    text = f"Text.\n\n{HEAD}| Fleet | [^a] | 55 |\n"
    (passage,) = check(text, POOL).passages
    (figure,) = found("unsupported_figure", text, POOL)
    assert [(passage.line, passage.column), (figure.line, figure.column)] == [(5, 11), (5, 18)]


def test_the_three_best_matches_come_first():
    snippets = ["The pier is old.", "Tickets are sold on board.", "Gulls nest here.", "Night ferries were cancelled."]
    pool = pool_of([("b", "The night ferry was cancelled for the winter.", "")], a=snippets, b=[])
    (passage,) = check("The night ferry is cancelled for the winter, ticket or not.[^a][^b]", pool).passages
    assert [(item.source, item.kind) for item in passage.evidence] == [("b", "claim"), *[("a", "snippet")] * 2]
    assert [item.text for item in passage.evidence[1:]] == [snippets[3], snippets[1]]


def test_a_row_tells_what_its_cell_is_about():
    pool = pool_of(a=["Bus fares rose.", "Ferry fares rose."])
    (passage,) = check(f"{HEAD}| Ferry | Fares rose[^a] | |", pool).passages
    assert passage.evidence[0].text == "Ferry fares rose."


@pytest.mark.parametrize(
    "filler, wanted", [("Gulls nest on pier {}. ", "The dredger sank."), ("海鸥在{}号码头。", "挖泥船沉没。")]
)
def test_of_a_long_text_the_matching_part_is_given(filler, wanted):
    sentences = [filler.format(n) for n in range(2_000)]
    sentences.insert(1_500, f"{wanted} ")
    pool = load_sources([{"id": "a", "url": "https://example.com/a", "abstract": "".join(sentences)}])
    best = check(f"{wanted}[^a]", pool).passages[0].evidence[0]
    assert wanted in best.text
    assert len(best.text) <= 500


def test_a_report_with_its_own_references_has_passages_without_evidence():
    result = check("There are 40 boats.[^a]\n\n[^a]: https://example.com/a\n")
    assert [(passage.text, passage.evidence) for passage in result.passages] == [("There are 40 boats.", ())]
    assert (result.verdict, result.figures_judged) == ("pass", 0)
