"""Long quotations that the evidence does not contain."""

import pytest
from check_helpers import found, pool_of, record

from citations import load_sources

POOL = pool_of(a=["We won't sail in fog, whatever the timetable says.", "只要海上起雾，所有航班一律停航。"], blank=[])


@pytest.mark.parametrize(
    "text",
    [
        'She said "we won’t sail in fog".[^a]',
        "She said “We won't sail … whatever the [winter] timetable says.”[^a]",
        "She said “we won't *sail* in fog[^a].”",
        "她说：“只要海上起雾所有航班一律停航”。[^a]",
        'It is "a short phrase" and 她的“九个汉字不算长引文”.[^a]',
        'Its 12" gun and the other 14" gun, and `"a string of five words"`.[^a]',
        'She wrote "Sailing Through the Winter Fog".[^a]',
        'She said "nothing of this was ever recorded".[^blank]',
    ],
)
def test_what_passes(text):
    assert found("unsupported_quote", text, POOL) == []


@pytest.mark.parametrize(
    "quotation",
    [
        '"we will always sail in fog"',
        "“we won't sail in fog … or at night”",
        "「即使海上起雾航班照常」",
        "‘we don’t ever sail at night’",
    ],
)
def test_other_words_are_reported_at_the_opening_mark(quotation):
    (fault,) = found("unsupported_quote", f"She said {quotation}.[^a]", POOL)
    assert fault.column == 10
    assert fault.message.startswith(f"{quotation} is not in the evidence of a;")


def test_the_title_of_any_source_is_no_quotation():
    pool = load_sources([record(1, abstract="Fog."), record(2, title="Why the ferries stop in fog")])
    assert found("unsupported_quote", 'It answers "Why the ferries stop in fog".[^src_001]', pool) == []


def test_a_quotation_may_span_the_parts_of_a_long_text():
    sentences = [f"Boat {n} left at dawn." for n in range(3_000)]
    pool = load_sources([record(1, abstract=" ".join(sentences))])
    assert found("unsupported_quote", f'"{" ".join(sentences[2_000:2_080])}"[^src_001]', pool) == []
    assert found("unsupported_quote", f'"{" ".join(sentences[2_000:2_080:2])}"[^src_001]', pool)
