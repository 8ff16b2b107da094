"""Stream: the pieces join to what render gives, and little is held back."""

import re

import pytest
from drafts import markers, reports, soup
from helpers import POOL
from hypothesis import given
from hypothesis import strategies as st

from citations import CitationsError, Stream, load_sources, render

RESULTS = load_sources([{"url": f"https://sea.example/{name}", "title": name} for name in ("tide", "wind", "rain")])
# A closing tag that stands free hides all before it, even without an opening one, and a stream has sent that.
THINKING = ["<think>", " </think> so"]
numbers = st.sampled_from(["[1]", "[3]", "[2, 1]", "[1-3]", "[ID:2]", "【3】", "[[2]]", "[2, p. 4]"])
extras = st.sampled_from(["[^ghost]", "[see @fir, p. 2]", " @elm", "[oak_2024]", "\\(", "\\)", *THINKING])
cuts = st.lists(st.integers(1, 9), min_size=1, max_size=7)
options = st.sampled_from([{}, {"link": True}, {"cite": "range"}, {"cite": "key"}, {"bibliography": False}])


def streamed(text, sizes, pool=POOL, **options):
    stream, pieces, done = Stream(pool, **options), [], 0
    while done < len(text):
        size = sizes[len(pieces) % len(sizes)]
        pieces.append(stream.feed(text[done : done + size]))
        done += size
    return "".join(pieces) + stream.close(), stream.result


def without_definitions(text):
    """A stream promises nothing for them, so the colon that could make one becomes a semicolon."""
    return re.sub(r"(?<=]):", ";", text)


def assert_equals_render(text, sizes, pool=POOL, **options):
    expected = render(text, pool, numbers="order", **options)
    assert streamed(text, sizes, pool, **options) == (expected.markdown, expected)


@given(soup(markers, markers, extras).map(without_definitions), cuts, options)
def test_however_keyed_text_is_cut_the_pieces_join_to_a_render(text, sizes, options):
    assert_equals_render(text, sizes, **options)


@given(soup(numbers, numbers).map(without_definitions), cuts, options)
def test_however_numbered_text_is_cut_the_pieces_join_to_a_render(text, sizes, options):
    # Words before them keep numbered lines from being a list of the text's own.
    assert_equals_render(re.sub(r"https://", "ftp:/", text), sizes, RESULTS, **options)


@given(reports.map(without_definitions), cuts)
def test_so_do_those_of_a_well_formed_report(text, sizes):
    assert_equals_render(text, sizes)


@pytest.mark.parametrize("size", [1, 2, 5])
@pytest.mark.parametrize(
    "text",
    [
        "\ufeff---\r\ntitle: x[^ash]\r\n---\r\n\r\nUp[^elm]\r\nand[^fir]\r\n",
        "- [^ash]: quick\n- [^elm]: slow to grow\n",
        "<think>\nUse[^ash]\n\nor[^fir]\n</think>\n\nUp[^elm].",
        "<think>Use[^ash]\n---\n",
        "`Up[^ash]. </think> is a tag.",
        "<div hidden>\n\nUse[^ash]\n\n</div>\n\nUp[^elm].",
        "| a | b |\n|-|-|\n| x[^ash] | y |\n| `z | w[^elm]` |\n| 1 | 2 | 3[^fir] |\n",
        "1. One[^ash]\n\n   ```\n   x[^fir]\n   ```\n2. Two[^elm]\n\n       y[^fir]\n",
        "See https://x.example/a[^ash]\n---\n\n```\ncut[^elm]",
        "![[^ash](https://trees.example/ash)](x.png) and wow!【^elm】[^ash, p. 4]",
        "<pre>\\|[^ash]\n|-|-|\n",
        "$$\n# x[^ash]\n$$\n",
        'Big \ue200entity\ue202["company","Acme"]\ue201 grew.[^ash]',
    ],
)
def test_what_depends_on_later_text(text, size):
    assert_equals_render(text, [size])
    assert_equals_render(text, [size], link=True)


@pytest.mark.parametrize("size", [1, 3])
def test_markers_that_lead_nowhere_can_be_dropped(size):
    text = "Up [^ghost]. Down citeturn0search1 too[^ash] [^nobody]\n\n[^ghost]\n\nEnd 【3†L1】"
    assert_equals_render(text, [size], drop_unresolved=True)
    assert_equals_render("Up.\n\n[^ghost]\n\nDown again.", [size], drop_unresolved=True)
    assert_equals_render(
        "Up ([^x]; [^ash]; [^y]). 上升[^x]、[^elm]。So[^x], [^ash] says.", [size], drop_unresolved=True
    )
    assert_equals_render("Up ([^x], [^y]). 上升（[^x]）。Down ([^ash]) too.", [size], drop_unresolved=True)


@pytest.mark.parametrize(
    ("fed", "sent"),
    [
        ("Plain words are sent", "Plain words are sent"),
        ("Up[^as", "Up"),
        ("Up[^ash]", "Up"),
        ("Up[^ash] and", "Up[1] and"),
        ("It costs $5[^ash], or", "It costs $5[1], or"),
        ("Use `x[^ash] or", "Use `x"),
        ("Use `x[^ash]` or", "Use `x[^ash]` or"),
        ("```\nxs[^ash] +", "```\nxs[^ash] +"),
        ("See [the long guide to the tides of", "See [the long guide to the tides of"),
    ],
)
def test_only_what_is_open_is_held_back(fed, sent):
    stream = Stream(POOL)
    assert "".join(map(stream.feed, fed)) == sent


def test_definitions_stay_in_the_streamed_text_and_the_numbers_hold():
    text, result = streamed("Up[^elm] on[^ash].\n\n[^ash]: Ash\n\nEnd.", [3])
    assert text.startswith("Up[1] on[2].\n\n[^ash]: Ash\n\nEnd.\n\n## References\n\n1. [Elm]")
    assert result.verdict == "pass"


def test_citations_sent_from_reasoning_without_an_opening_tag_block():
    _, result = streamed("Use[^elm] it.\n</think>\n\nUp[^ash].", [4])
    assert (result.verdict, [citation.id for citation in result.citations]) == ("block", ["ash"])


def test_a_list_of_the_answers_own_that_means_other_sources_blocks():
    _, result = streamed("Up[1].\n\n## References\n\n1. https://sea.example/rain\n\nEnd.", [4], RESULTS)
    assert result.verdict == "block" and result.diagnostics[0].code == "stale_number"
    assert [citation.title for citation in result.citations] == ["rain"]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"outline": {}}, "outline"),
        ({"toc": True}, "contents"),
        ({"style": "apa"}, "apa"),
        ({"numbers": "keep"}, "keep"),
    ],
)
def test_options_that_need_the_whole_text_are_refused(options, named):
    with pytest.raises(CitationsError, match=named):
        Stream(POOL, **options)


def test_misuse_is_named():
    stream = Stream(POOL)
    with pytest.raises(CitationsError, match="close"):
        _ = stream.result
    with pytest.raises(CitationsError, match="bytes"):
        stream.feed(b"Up")
    stream.close()
    with pytest.raises(CitationsError, match="after close"):
        stream.feed("more")
    with pytest.raises(CitationsError, match="twice"):
        stream.close()
