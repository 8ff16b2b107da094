"""The three plugins of citation_syntax, each on its own."""

import doctest
import re
import sys

import pytest
from helpers import ROOT, run
from markdown_it import MarkdownIt

from citation_syntax import Kind, definitions_plugin, headings_plugin, markers_plugin
from citation_syntax.markers import marker_tokens

MARKERS = MarkdownIt().use(markers_plugin)
DEFINITIONS = MarkdownIt().enable("table").use(definitions_plugin)


def runs(text):
    return list(marker_tokens(MARKERS.parse(text)))


def anchors(text):
    return re.findall(r' id="(.*?)"', MarkdownIt().use(headings_plugin).render(text))


def test_the_documented_examples():
    page = ROOT / "docs" / "syntax-plugins.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_package_stands_alone():
    code = "import sys, citation_syntax; print('citations' in sys.modules)"
    assert run(sys.executable, "-c", code).stdout.strip() == "False"


@pytest.mark.parametrize(
    ("text", "kind", "keys", "is_tentative"),
    [
        ("[^a]", Kind.CARET, "a", False),
        ("[^ d1.c-3 ]", Kind.CARET, "d1.c-3", False),
        ("[^a^]", Kind.CARET, "a", False),
        ("[^a; b]", Kind.CARET, "a b", False),
        ("[^a^b、^c]", Kind.CARET, "a b c", False),
        ("[^a,\n^b]", Kind.CARET, "a b", False),
        ("【^甲】", Kind.CARET, "甲", False),
        ("[^R+D]", Kind.CARET, "R+D", True),
        (r"[src\_042]", Kind.REGISTRY, "src_042", False),
        ("［src_001，src_002］", Kind.REGISTRY, "src_001 src_002", False),
        ("[oak_2024]", Kind.WORD, "oak_2024", True),
        ("[3]", Kind.NUMBER, "3", True),
        ("[1, 4–6]", Kind.NUMBER, "1 4-6", True),
        ("[^a)", Kind.BROKEN, "a", True),
        ("【7:2†source】", Kind.FOREIGN, "", True),
        ("[cite: 4]", Kind.NUMBER, "4", True),
    ],
)
def test_spellings(text, kind, keys, is_tentative):
    (token,) = runs(f"Up {text} again")
    assert [(m.kind, " ".join(m.keys), m.tentative) for m in token.meta["markers"]] == [(kind, keys, is_tentative)]


@pytest.mark.parametrize(
    "text",
    [
        r"\[^a]",
        "`[^a]`",
        "```\n[^a]\n```",
        "    [^a]",
        "x <!-- [^a] -->",
        'x <b title="[^a]">',
        "x <code>[^a]</code>",
        "x $$y[^a]$$",
        "<div>[^a]</div>",
        "<https://x.example/[^a]>",
        '[two words](x.md "[^a]")',
        "[word](x.md)",
        "[word]\n\n[word]: x.md",
        "[3](#part-3)",
        "- [x] done",
    ],
)
def test_what_is_no_marker_renders_as_without_the_plugin(text):
    assert not runs(text) and MARKERS.render(text) == MarkdownIt().render(text)


def test_adjacent_markers_are_one_token():
    assert [token.content for token in runs("P[^a][src_001]【^b】 [^c]")] == ["[^a][src_001]【^b】", "[^c]"]


def test_a_token_knows_where_it_stands():
    text = "Up![^a] [text[^b]](x.md) ![chart[^c]](x.png) $y[^d]$"
    found = [(token.meta["offset"], token.meta["in_link"], token.meta["in_math"]) for token in runs(text)]
    places = [("[^a]", False, False), ("[^b]", True, False), ("[^c]", True, False), ("[^d]", False, True)]
    assert found == [(text.index(marker), *flags) for marker, *flags in places]


@pytest.mark.parametrize(
    ("after", "link", "rest"),
    [("(https://x.example)", "(https://x.example)", ""), ("(#a)", "", ""), ("(2024)", "", "(2024)")],
)
def test_what_follows_in_parentheses(after, link, rest):
    token, *others = MARKERS.parseInline(f"[^a]{after}")[0].children
    assert token.meta["markers"][0].link == link and "".join(other.content for other in others) == rest


def test_a_marker_renders_as_text_and_keeps_its_link_whole():
    assert MARKERS.renderInline(r'[a[^"b&][src\_1]](x.md)') == '<a href="x.md">a[^&quot;b&amp;][src_1]</a>'


def test_a_definition_stays_in_place_with_its_indented_lines():
    text = "Before\n[^a]: One\n\n    Two\n\nAfter\n"
    outer = [(token.type, token.meta.get("label")) for token in DEFINITIONS.parse(text) if not token.level]
    assert outer[2:4] == [("footnote_reference_open", "a"), ("footnote_reference_close", None)]
    assert re.findall(r"<p>(\w+)", DEFINITIONS.render(text)) == ["Before", "One", "Two", "After"]


@pytest.mark.parametrize(
    ("text", "count"),
    [("| h |\n|-|\n[^a]: x", 1), ("> [^a]: x", 1), ("    [^a]: x", 0), ("See [^a]: x", 0), ("[^a b]: x y", 0)],
)
def test_where_a_definition_opens(text, count):
    assert [token.type for token in DEFINITIONS.parse(text)].count("footnote_reference_open") == count


@pytest.mark.parametrize(
    ("heading", "anchor"),
    [
        ("Tides, and Why They Turn!", "tides-and-why-they-turn"),
        ("2.1 Ash/elm (50%)", "21-ashelm-50"),
        ("Quay — east", "quay--east"),
        ("snake_case and well-known", "snake_case-and-well-known"),
        ("C++ &amp; C#", "c--c"),
        ("Größe der ÜBERFAHRT", "größe-der-überfahrt"),
        ("Cafe\u0301", "cafe\u0301"),
        ("Паром №5", "паром-5"),
        ("三、渡轮（试航）：结果", "三渡轮试航结果"),
        ("フェリー・港", "フェリー港"),
        ("नौका सेवा", "नौका-सेवा"),
        ("🚢 Fleet", "-fleet"),
        ("Ⅳ m² Ⓐ", "ⅳ-m-ⓐ"),
        ("`run()` *fast* [here](x.md)", "run-fast-here"),
        ("<b>Bold</b> ![logo](x.png)", "bold-"),
    ],
)
def test_anchors(heading, anchor):
    assert anchors(f"## {heading}") == [anchor]


def test_repeats_count_over_every_heading_and_never_collide():
    assert anchors("# A\n\n> ## A\n\nA 1\n---\n\n- ###### a") == ["a", "a-1", "a-1-1", "a-2"]


def test_repeats_do_not_count_across_documents():
    md = MarkdownIt().use(headings_plugin)
    assert md.render("# A") == md.render("# A") == '<h1 id="a">A</h1>\n'
