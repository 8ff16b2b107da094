"""citations_plugin in a host's parser."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from urllib.parse import unquote

import pytest
from drafts import reports
from helpers import FIXTURES, POOL, github, visible
from hypothesis import given
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.attrs import attrs_block_plugin, attrs_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from citation_syntax import headings_plugin, markers_plugin
from citations import CitationsError, citations_plugin, load_sources, render

OUTLINE = {"L0_draft": {"key_findings": ["A *finding*.[^fir]"]}}
DRAFT = "# T\n\n## 市场[^elm]\n\nP[^ash][^elm_again] Q[^ghost]\n\n## 市场\n\n### A & B\n\n<div>R[^ash]</div>\n"
PERMALINKS = partial(anchors_plugin, permalink=True)
SPANS = partial(attrs_plugin, spans=True)
THEIRS = [footnote_plugin, PERMALINKS, dollarmath_plugin, front_matter_plugin, tasklists_plugin, deflist_plugin, SPANS]


def parser(before=(), after=(), preset="commonmark", sources=POOL, **options):
    md = MarkdownIt(preset).enable("table")
    for plugin in (*before, partial(citations_plugin, sources=sources, **options), *after):
        md.use(plugin)
    return md


@pytest.fixture(params=["before", "after"])
def host(request):
    """A parser with the host's plugins before ours, and one with them after."""
    return lambda *plugins, **options: parser(**{request.param: plugins}, **options)


def words(html):
    return " ".join(visible(html).replace("↩\ufe0e", "").split())


def ids(html):
    return re.findall(r' id="([^"]*)"', html)


def assert_links_land(html):
    assert len(ids(html)) == len(set(ids(html)))
    assert {unquote(target) for target in re.findall(r'href="#([^"]*)"', html)} <= set(ids(html))


def assert_agrees_with_render(md, text, sources=POOL, **options):
    env, expected = {}, render(text, sources, **options)
    html = md.render(text, env)
    assert env["citations"] == replace(expected, markdown="")
    return html, expected.markdown


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*/draft.md")), ids=lambda path: path.parent.name)
@pytest.mark.parametrize("sources", [POOL, None], ids=["sources", "own"])
def test_the_result_is_that_of_render(path, sources):
    md = parser([front_matter_plugin, dollarmath_plugin, admon_plugin], sources=sources, outline=OUTLINE)
    assert_agrees_with_render(md, path.read_bytes().decode(), sources, outline=OUTLINE)


@pytest.mark.parametrize(
    "options",
    [{}, {"cite": "range"}, {"cite": "key"}, {"style": "gbt7714-2025"}, {"lang": "de", "toc_label": "Index"}],
    ids=str,
)
def test_the_reader_sees_what_github_shows_of_render(options):
    html, markdown = assert_agrees_with_render(parser(outline=OUTLINE, **options), DRAFT, outline=OUTLINE, **options)
    assert words(html) == words(github(markdown))
    assert_links_land(html)


@given(reports)
def test_generated_reports_in_a_host_with_many_plugins(draft):
    md = parser(THEIRS[:3], THEIRS[3:], toc=True)
    assert_links_land(assert_agrees_with_render(md, draft, toc=True, keep_footnotes=True)[0])


def test_an_entry_links_back_to_each_use():
    html = parser().render("P[^ash] Q[^elm][^ash]\n\n<p>R[^ash]</p>")
    entries = re.findall(r'<li id="ref-\d">.*', html)
    assert [re.findall(r'href="#cite-(\d)"', entry) for entry in entries] == [["1", "3", "4"], ["2"]]


def test_a_citation_in_a_link_or_an_image_is_no_link():
    html = parser().render("[text[^ash]](x.md) ![chart[^elm]](x.png)")
    assert re.search(r'<a href="x.md">text<sup[^>]*>\[1]</sup></a>', html) and 'alt="chart[2]"' in html
    assert_links_land(html)


def test_a_heading_may_take_the_name_of_our_ids():
    html = parser(toc=True).render("## Ref 1\n\n## Cite 1\n\nP[^ash]")
    assert '<h2 id="ref-1">' in html
    assert_links_land(html)


def test_a_source_and_an_outline_are_text():
    pool = load_sources([{"id": "a", "title": "<b>*T*</b>", "url": "javascript:evil()"}])
    html = parser(sources=pool, outline={"L0_draft": {"key_findings": ["<i>F</i>"]}}).render("P[^a]")
    assert "&lt;b&gt;*T*&lt;/b&gt;" in html and "&lt;i&gt;F" in html and "javascript" not in html


def test_a_document_without_citations_is_the_hosts(host):
    text = "---\na: b\n---\n# T\n\n- [x] $a[1]$ [word]{.c} [sic] x[^n]\n\nTerm\n: [link][1]\n\n[1]: x.md\n\n[^n]: N"
    theirs = MarkdownIt()
    for plugin in THEIRS:
        theirs.use(plugin)
    assert host(*THEIRS).render(text) == theirs.render(text)


@pytest.mark.parametrize(
    ("plugin", "text", "shown", "markup"),
    [
        (footnote_plugin, "P[^n][^ash]\n\n[^n]: N[^elm]\n\n[^ash]: Gone", "P[1][1] References Ash Elm N[2]", "#fn1"),
        (footnote_plugin, "P^[N[^elm]] Q[^ash]", "P[1] Q[2] References Elm Ash N[1]", "#fn1"),
        (footnote_plugin, "P[^ghost]", "P[^ghost]", "citation-orphan"),
        (PERMALINKS, "## A & B[^ash]", "A & B[1] ¶ References ¶ Ash", 'href="#a--b1">¶'),
        (dollarmath_plugin, "$5[^ash] to $9[^elm], $x[1]$", "$5[1] to $9[2], x[1] References Ash Elm", "math inline"),
        (dollarmath_plugin, "$$\nx[^ash]\n$$", "x[^ash]", "math block"),
        (front_matter_plugin, "---\ntitle: x[^elm]\n---\nP[^ash]", "P[1] References Ash", "<sup"),
        (tasklists_plugin, "- [x] P[^ash]\n- [ ] [^elm]", "P[1] [2] References Ash Elm", 'checked="checked"'),
        (deflist_plugin, "Term[^ash]\n: P[^elm]", "Term[1] P[2] References Ash Elm", "<dt>Term<sup"),
        (markers_plugin, "![a[^ash]](x.png)", "References Ash", 'alt="a[1]"'),
        (headings_plugin, "## A[^ash]", "A[1] References Ash", 'id="a1"'),
        (SPANS, "[oak_2024]{.c} [P[^ash]]{.d}", "oak_2024 P[1] References Ash", '<span class="d">P<sup'),
        (attrs_block_plugin, "{#own}\n## A\n\n[P](#own)[^ash]", "A P[1] References Ash", '<h2 id="own">'),
    ],
)
def test_beside_the_hosts_plugins(host, plugin, text, shown, markup):
    html = host(plugin).render(text)
    assert words(html) == shown and markup in html
    assert_links_land(html)


def test_the_table_of_contents_beats_the_hosts_slugs(host):
    html = host(partial(PERMALINKS, slug_func=str.upper), toc=True).render(DRAFT)
    assert ids(html)[:3] == ["t", "目录", "市场1"]
    assert_links_land(html)


def test_a_bare_url_ends_before_its_marker():
    html = parser(preset="gfm-like").render(
        "https://x.example/a[^ash] www.example.com/b【^elm】 https://x.example/?c[1]=2"
    )
    targets = re.findall(r'href="(.*?)"', html)[:5]
    assert targets == [
        "https://x.example/a",
        "#ref-1",
        "http://www.example.com/b",
        "#ref-2",
        "https://x.example/?c%5B1%5D=2",
    ]


def test_a_host_without_raw_html(host):
    text = "# T\n\nIntro\n\n<!-- TOC will be inserted by render stage -->\n\n## A\n\n<b>P[^ash]</b>"
    html = host(preset="js-default", toc=True).render(text)
    assert words(html) == "T Intro Table of Contents A A <b>P[1]</b> References Ash" and "<b>" not in html
    assert_links_land(html)


def test_a_doc_id_prefixes_every_id(host):
    md, text = host(footnote_plugin, PERMALINKS, outline=OUTLINE), f"{DRAFT}\n[up](#市场) N[^n]\n\n[^n]: Note"
    one, two = (md.render(text, {"docId": name}) for name in ("one", "two"))
    assert all("one-" in name for name in ids(one)) and one.replace("one-", "two-") == two
    assert_links_land(one)
    assert_links_land(one + two)


@pytest.mark.parametrize(
    "text",
    [
        "P[^b] Q[^a]\n\n[^a]: *A* https://a.example\n[^b]: B https://b.example",
        "P[2] Q[1]\n\n## References\n\n1. *A* https://a.example\n2. B https://b.example",
    ],
)
def test_own_references(host, text):
    html = host(footnote_plugin, sources=None).render(text)
    assert words(html) == "P[1] Q[2] References B https://b.example A https://a.example"
    assert "<em>A</em>" in html and 'href="https://b.example"' in html and "footnote" not in html
    assert_links_land(html)


def test_env_overrides_the_options_for_one_document():
    md, other = parser(outline=OUTLINE), load_sources([{"id": "ash", "title": "Other", "url": "https://o.example"}])
    env = {"sources": other, "outline": None, "file": "a.md"}
    assert words(md.render("P[^ash][^elm]", env)) == "P[1][^elm] References Other"
    assert [(d.file, d.key) for d in env["citations"].diagnostics] == [("a.md", "elm")]
    assert words(md.render("P[^ash]")) == "Key Findings A finding.[1] P[2] References Fir Ash"


def test_a_reused_env_holds_only_the_last_result():
    md, env = parser(toc=True), {"citation_style": "theirs"}
    md.render(DRAFT, env)
    assert md.render("P[^fir]", env) == md.render("P[^fir]")
    assert set(env) == {"citation_style", "citations"} and env["citations"].verdict == "pass"


def test_one_parser_serves_many_threads():
    def page(md, n):
        return md.render(f"{DRAFT}\nN[^n][^{('fir', 'oak_2024', 'src_007')[n % 3]}]\n\n[^n]: {n}", {"docId": f"d{n}"})

    shared, alone = (parser(THEIRS, toc=True) for _ in range(2))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(partial(page, shared), range(60))) == [page(alone, n) for n in range(60)]


@pytest.mark.parametrize(("rule", "count"), [("citation", 4), ("citation_orphan", 1), ("citation_backlinks", 2)])
def test_a_replaced_render_rule_is_used_by_that_parser_alone(rule, count):
    md, other = parser(), parser()
    md.add_render_rule(rule, lambda *_: "MINE")
    assert md.render(DRAFT).count("MINE") == count and "MINE" not in other.render(DRAFT)


def test_the_hosts_link_rule_sees_our_links():
    md = parser()
    md.add_render_rule("link_open", lambda _, tokens, index, *__: f"<a to={tokens[index].attrs['href']}>")
    assert re.findall("to=(.*?)>", md.render("P[^ash]")) == ["#ref-1", "https://trees.example/ash"]


def test_the_tokens_form_a_tree_and_can_be_rendered_again():
    md, env = parser(outline=OUTLINE), {}
    tokens = md.parse(DRAFT, env)
    assert {"citation", "citation_orphan", "citation_backlinks"} <= {
        node.type for node in SyntaxTreeNode(tokens).walk()
    }
    assert [md.renderer.render(tokens, md.options, env) for _ in range(2)] == [md.render(DRAFT)] * 2


def test_a_mistake_in_setting_up_fails_at_once():
    with pytest.raises(TypeError, match="tco"):
        parser(tco=True)
    with pytest.raises(CitationsError, match="already"):
        parser([citations_plugin])


def test_render_inline_leaves_markers_as_text():
    env = {}
    assert parser(outline=OUTLINE).renderInline("*P*[^ash] [1]", env) == "<em>P</em>[^ash] [1]" and env == {}
