"""The self-contained page."""

import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from itertools import pairwise
from string import Template

from markdown_it.token import Token

from citations.renderers.body.prose import text_length
from citations.renderers.body.rendered import Rendered
from citations.renderers.body.safe_html import Body
from citations.renderers.body.sanitising import STAMP, StampingRenderer
from citations.renderers.page.assets import asset
from citations.renderers.page.cards import source_cards
from citations.styles.spans import plain
from citations.transform.visitor import Report

# A bare "zh" leaves the browser to choose between simplified and traditional glyphs.
_LANGUAGE_TAGS = {"zh": "zh-Hans"}
_LONG_CELL = 70  # from here on, to scroll is better than to squeeze the column


def render_page(report: Report, evidence: bool = True) -> Rendered:
    body, script = Body(report), asset("page.js")
    _set_rules(body)
    content = body.html(lambda tokens: _with_scrolling_tables(body, tokens), keeps_remote_images=True)
    page = Template(asset("page.html")).substitute(
        language=_LANGUAGE_TAGS.get(report.language, report.language),
        title=escape(body.title()),
        style=asset("page.css"),
        sidebar=_sidebar(report),
        content=content,
        cards=source_cards(report, body.words, evidence),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    has_evidence = evidence and any(source.snippets for source in report.numbering.sources)
    return Rendered(page.encode(errors="replace"), tuple(body.diagnostics), has_evidence)


def _set_rules(body: Body) -> None:
    def element(token: Token, attributes: dict[str, str]) -> str:
        token.attrs.update(attributes)
        return f"<{token.tag}{StampingRenderer.renderAttrs(token)}>{body.inner(token)}</{token.tag}>"

    def citation(token: Token) -> str:
        numbers = sorted(token.meta["numbers"])
        return element(token, {"data-sources": " ".join(map(str, numbers))})

    def backlinks(targets: Iterable[tuple[str, object]]) -> str:
        links = " ".join(f'<a href="#{target}" title="{body.words.back}">{text}</a>' for target, text in targets)
        return f' <span class="{STAMP}citation-backlinks">{links}</span>'

    def uses(token: Token) -> str:
        # The variation selector keeps phones from drawing the arrow as an emoji.
        return backlinks((use, n if n > 1 else "↩\ufe0e") for n, use in enumerate(token.meta["uses"], 1))

    body.write("citation", citation)
    body.write("citation_orphan", lambda token: element(token, {"title": body.words.orphan}))
    body.write("citation_backlinks", uses)
    body.write("footnote_anchor", lambda token: backlinks([("note:{id}:{subId}".format(**token.meta), "↩\ufe0e")]))


def _with_scrolling_tables(body: Body, tokens: list[Token]) -> str:
    for cell, inline in pairwise(tokens):
        if cell.type == "td_open" and text_length(inline) > _LONG_CELL:
            cell.attrs["class"] = "long-cell"
    # On the text rather than the tokens, for the sake of raw tables.
    html = re.sub(r"(?i)<table(?=[\s>])", f'<div class="{STAMP}table-scroll"><table', body.render(tokens))
    return re.sub(r"(?i)</table>", "</table></div>", html)


def _sidebar(report: Report) -> str:
    has_chapters = sum(heading.is_own and heading.token.tag == "h1" for heading in report.headings) > 1
    levels = ("h1", "h2", "h3") if has_chapters else ("h2", "h3")
    items = [
        f'<li class="depth-{levels.index(h.token.tag)}"><a href="#{escape(h.anchor)}">{escape(text)}</a></li>'
        for h in report.headings
        if (h.is_own or h.token.attrs.get("class") == "citation-references-label") and h.token.tag in levels
        if h.anchor and (text := plain(h.spans)) not in ("", report.labels.toc)
    ]
    if len(items) < 2:
        return ""
    label, entries = escape(report.labels.toc), "\n".join(items)
    return (
        f'<nav class="sidebar" aria-label="{label}"><details open><summary>{label}</summary>'
        f"<ul>\n{entries}\n</ul></details></nav>"
    )
