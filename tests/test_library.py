import gc

import pytest
from helpers import POOL
from markdown_it import MarkdownIt

from citations import CitationsError, citations_plugin, load_sources, render


def test_a_render_keeps_no_state():
    first = render("A[^fir] B[^ash]", POOL)
    render("C[^elm]", POOL, style="gbt7714", cite="key")
    assert render("A[^fir] B[^ash]", POOL) == first
    assert gc.isenabled()


@pytest.mark.parametrize(
    ("key", "suggestion"),
    [("oak_2023", "oak_2024"), ("src_07", "src_007"), ("src_008", None), ("unlike_any", None)],
)
def test_an_orphan_suggests_a_key_that_could_be_meant(key, suggestion):
    [orphan] = render(f"A[^ash][^{key}]", POOL).diagnostics
    assert (orphan.code, orphan.key, orphan.suggestion) == ("orphan_citation", key, suggestion)


def test_records_may_be_dicts():
    result = render("A[^a]", load_sources([{"id": "a", "url": "https://x.example", "title": "X"}]))
    assert result.markdown == "A[1]\n\n## References\n\n1. [X](https://x.example)\n"


def test_a_report_past_the_size_limit_is_refused():
    with pytest.raises(CitationsError, match=r"big\.md: .* 32 MiB"):
        render("a" * (32 * 2**20 + 1), file="big.md")


@pytest.mark.parametrize("opener", ["> ", "- ", "1. "])
def test_nesting_is_followed_to_the_limit_and_refused_past_it(opener):
    assert render(opener * 50 + "A[^ash]", POOL).markdown.startswith(opener * 50 + "A[1]")
    with pytest.raises(CitationsError, match="more than 50 deep"):
        render(opener * 51 + "A[^ash]", POOL)


@pytest.mark.parametrize(
    "unit",
    ["$$ a\n# h\n", "[^", "> # a\nb\n", ">\n    > a\n", "\\[a ", "\\[a]", "<b hidden>", "【^", "([", "目录\n\n- a\n\n"],
)
def test_input_that_is_hard_on_a_parser_comes_out_whole(unit):
    draft = "A[^ash]\n\n" + unit * 2000
    assert unit * 1999 in render(draft, POOL, toc=unit[0] == "目").markdown


def test_emphasis_of_any_depth_in_a_heading_is_one_emphasis_in_the_contents():
    draft = "## " + "*a " * 2000 + "b" + " a*" * 2000
    contents = MarkdownIt().use(citations_plugin, toc=True).render(draft).partition("</ul>")[0]
    assert "<em>" in contents
    assert "<em><em>" not in contents
