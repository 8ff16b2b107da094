"""The self-contained page."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from string import Template
from typing import TYPE_CHECKING

from markdown_it.token import Token

from citations.renderers.body.entries import backlinks, describe_entries
from citations.renderers.body.formulas import Formula
from citations.renderers.body.rendered import Rendered
from citations.renderers.body.safe_html import Body
from citations.renderers.body.sanitising import STAMP, StampingRenderer
from citations.renderers.page import assets
from citations.renderers.page.cards import Cards
from citations.renderers.page.contents import sidebar, with_printed_contents
from citations.renderers.page.tables import mark_tables, with_scrolling_tables
from citations.transform.visitor import Report

if TYPE_CHECKING:
    from citations.renderers.page.passage_quotes import PassageQuotes

# A bare "zh" leaves the browser to choose between simplified and traditional glyphs.
_LANGUAGE_TAGS = {"zh": "zh-Hans"}


def render_page(report: Report, evidence: bool = True) -> Rendered:
    body = Body(report)
    cards = Cards(body.sources, body.source_labels(), body.words)
    _set_rules(body, cards, _passage_quotes(body) if evidence else None)
    content = body.html(lambda tokens: _part(body, tokens), keeps_remote_images=True)
    contents = sidebar(body.headings, body.contents_label)
    script = assets.joined(*assets.SCRIPTS)
    page = Template(assets.joined("page.html")).substitute(
        language=_LANGUAGE_TAGS.get(body.language, body.language),
        classes="has-contents" if contents else "",
        title=escape(body.title()),
        style=assets.joined(*assets.STYLESHEETS),
        sidebar=contents,
        content=content,
        cards=cards.html(),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return Rendered(page.encode(errors="replace"), tuple(body.diagnostics), cards.has_evidence)


def _passage_quotes(body: Body) -> "PassageQuotes | None":
    if not any(source.snippets or source.claims for source in body.sources.values()):
        return None
    from citations.renderers.page.passage_quotes import PassageQuotes

    return PassageQuotes(body)


def _set_rules(body: Body, cards: Cards, quotes: "PassageQuotes | None") -> None:
    def element(token: Token, attributes: dict[str, str]) -> str:
        token.attrs.update(attributes)
        return f"<{token.tag}{StampingRenderer.renderAttrs(token)}>{body.inner(token)}</{token.tag}>"

    def citation(token: Token) -> str:
        return element(token, cards.attributes(token, quotes.of(token) if quotes else {}))

    body.write("citation", citation)
    body.write("citation_orphan", lambda token: element(token, {"title": body.words.orphan}))
    body.write("citation_backlinks", lambda token: backlinks(token.meta["uses"], body.words))
    body.write("footnote_anchor", lambda token: backlinks(["note:{id}:{subId}".format(**token.meta)], body.words))
    body.write("formula", lambda token: _wrapping_formula(token.meta["formula"]))


def _part(body: Body, tokens: list[Token]) -> str:
    mark_tables(tokens)
    describe_entries(tokens, body.sources)
    tokens = with_printed_contents(tokens, body.headings, body.contents_label)
    return with_scrolling_tables(body.render(tokens))


def _wrapping_formula(formula: Formula) -> str:
    """Browsers break no line inside `<math>`, so each piece is one of its own."""
    opener = '<math displaystyle="true">' if formula.is_display else "<math>"
    pieces = "".join(
        f'<span class="{STAMP}piece">{opener}<mrow>{piece}</mrow></math></span>' for piece in formula.pieces
    )
    number = f' <span class="{STAMP}formula-number">{escape(formula.number)}</span>' if formula.number else ""
    if not formula.is_display:
        return pieces + number
    return f'<span class="{STAMP}formula"><span>{pieces}</span>{number}</span>'
