"""What holds for the plugin in any host, whatever the report."""

import re

from drafts import cited_soup, definitions, dialects, markers, reports, soup
from helpers import POOL, github, visible
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.attrs import attrs_block_plugin, attrs_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.texmath import texmath_plugin
from own_reports import own_reports

from citations import citations_plugin, render

OUTLINE = {"L0_draft": {"key_findings": ["A finding.[^fir]"]}}
HOST_SYNTAX = ["^[", "{.a}", '{title="', '"}', "{", "}", "\\(", "\\)", "\\[", "\\]", '](x "', '")', '<a title="', '">']


def host(*plugins, **options):
    md = MarkdownIt("commonmark", options).enable("table")
    for plugin in plugins:
        md.use(plugin)
    return md


PLAIN_HOST = host(citations_plugin)
HOSTS = [
    PLAIN_HOST,
    host(footnote_plugin, attrs_plugin, attrs_block_plugin, dollarmath_plugin, citations_plugin),
    host(citations_plugin, footnote_plugin, lambda md: attrs_plugin(md, spans=True), texmath_plugin, html=False),
    host(lambda md: texmath_plugin(md, "brackets"), citations_plugin, linkify=True).enable("linkify"),
]


def every_token(tokens):
    for token in tokens:
        yield token
        yield from every_token(token.children or ())


@given(st.tuples(reports, st.just(POOL)) | own_reports(is_edited=True, most_parts=2).map(lambda r: (r.text, None)))
def test_the_plugin_and_the_library_agree(case):
    draft, sources = case
    env = {"sources": sources, "outline": OUTLINE if sources else None}
    page = PLAIN_HOST.render(draft, env)
    result = render(draft, sources, outline=env["outline"])
    assert (env["citations"].citations, env["citations"].diagnostics) == (result.citations, result.diagnostics)
    assert re.findall(r"\[\d+]", visible(page)) == re.findall(r"\[\d+]", visible(github(result.markdown)))


@given(cited_soup | soup(markers, dialects, definitions, st.sampled_from(HOST_SYNTAX)), st.sampled_from([POOL, None]))
def test_no_slot_reaches_a_host(draft, sources):
    for md in HOSTS:
        env = {"sources": sources, "outline": OUTLINE}
        tokens = md.parse(draft, env)
        assert "\\x00" not in repr(tokens)
        assert "%00" not in repr(tokens)
        assert "\0" not in md.renderer.render(tokens, md.options, env)


@given(reports | own_reports().map(lambda report: report.text))
def test_a_host_that_changes_tokens_cannot_affect_the_next_document(draft):
    def env():
        return {"sources": POOL, "outline": OUTLINE}

    page = PLAIN_HOST.render(draft, env())
    for token in list(every_token(PLAIN_HOST.parse(draft, env()))):
        token.content = token.tag = "changed"
        token.attrs["class"] = "changed"
        for value in token.meta.values():
            if isinstance(value, list):
                value.append("changed")
        token.meta.clear()
        (token.children or []).clear()
    assert PLAIN_HOST.render(draft, env()) == page
