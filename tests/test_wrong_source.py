"""A passage that another source matches far better."""

import pytest
from check_helpers import found, pool_of

DREDGER = "The dredger cleared silt from the northern channel during spring."
ORCHARD = "Frost ruined the apricot harvest in the upland orchards."
POOL = pool_of(
    port=[DREDGER],
    farm=[ORCHARD],
    port_zh=["挖泥船在春季清理了北侧航道的淤泥。"],
    farm_zh=["霜冻毁掉了高地果园的杏子收成。"],
    blank=[],
)


@pytest.mark.parametrize(
    "words, cited, better",
    [
        ("Apricot harvests in upland orchards were ruined by frost.", "port", "farm"),
        ("高地果园的杏子收成毁于霜冻。", "port_zh", "farm_zh"),
    ],
)
def test_the_better_source_is_named_at_the_marker(words, cited, better):
    (fault,) = found("wrong_source", f"{words}[^{cited}]", POOL)
    assert (fault.column, fault.key, fault.suggestion, fault.context) == (len(words) + 1, cited, better, words)
    assert f"On {better}" in fault.message


@pytest.mark.parametrize(
    "text",
    [
        f"{ORCHARD}[^farm]",
        f"{ORCHARD}[^port][^farm]",
        f"{ORCHARD}[^blank]",
        f"{ORCHARD}[^farm_zh]",  # it may say the same in Chinese
        "Frost closed the road.[^port]",  # one shared word
        f"| A | B |\n|-|-|\n| {ORCHARD}[^farm] | See also[^port] |",
    ],
)
def test_no_alarm_without_a_far_better_source(text):
    assert found("wrong_source", text, POOL) == []


def test_two_sources_that_say_the_same_are_both_right():
    assert found("wrong_source", f"{DREDGER}[^b]", pool_of(a=[DREDGER], b=[DREDGER, ORCHARD])) == []


def test_the_better_source_is_found_among_many():
    pool = pool_of(**{f"s{n}": [f"The harvest of farm {n} was sold."] for n in range(1_000)}, frost=[ORCHARD])
    (fault,) = found("wrong_source", f"{ORCHARD}[^s7]", pool)
    assert fault.suggestion == "frost"
