"""The self-contained page."""

import re
from base64 import b64encode
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from html import escape
from io import BytesIO
from itertools import chain
from string import Template

from markdown_it.token import Token

from citations.plan import Plan
from citations.renderers.body.entries import backlinks, describe_entries
from citations.renderers.body.formulas import Formula
from citations.renderers.body.rendered import Rendered
from citations.renderers.body.safe_html import Body
from citations.renderers.body.sanitising import STAMP, Html
from citations.renderers.page import assets
from citations.renderers.page.batches import batches, is_escaped
from citations.renderers.page.cards import Cards
from citations.renderers.page.contents import sidebar, with_printed_contents
from citations.renderers.page.tables import mark_tables, with_scrolling_tables

# A bare "zh" leaves the browser to choose between simplified and traditional glyphs.
_LANGUAGE_TAGS = {"zh": "zh-Hans"}
_SHORT_PIECE = 20  # characters of math that fit a phone's line


def render_page(plan: Plan, evidence: bool = True) -> Rendered:
    body = Body(plan)
    cards = Cards(body.sources, body.source_labels(), body.words)
    if evidence:
        _add_evidence(body, cards)
    _set_rules(body, cards)
    content = body.pieces(partial(_plain_block, body), partial(_part, body))
    before, between, after = _frame(body)
    page = BytesIO()
    for piece in chain([before], content, [between], cards.html(), [after]):
        page.write(piece.encode(errors="replace"))
    return Rendered(page.getvalue(), tuple(body.diagnostics), cards.has_evidence)


def _frame(body: Body) -> list[str]:
    """Return what stands before the content, between it and the cards, and after them."""
    contents = sidebar(body.headings, body.contents_label)
    script = assets.joined(*assets.SCRIPTS)
    values = {
        "language": _LANGUAGE_TAGS.get(body.language, body.language),
        "classes": "has-contents" if contents else "",
        "title": escape(body.title()),
        "style": assets.joined(*assets.STYLESHEETS),
        "sidebar": contents,
        "script": script,
        "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
    }
    parts = re.split(r"\$content|\$cards", assets.joined("page.html"))
    return [Template(part).substitute(values) for part in parts]


def _add_evidence(body: Body, cards: Cards) -> None:
    """Do this before the HTML is made, which rewrites the text that the passages are read from."""
    if any(source.snippets or source.claims for source in body.sources.values()):
        from citations.renderers.page.passage_quotes import passage_quotes

        for runs, number, quotes in passage_quotes(body):
            cards.add_evidence(runs, number, quotes)


def _set_rules(body: Body, cards: Cards) -> None:
    body.add_attributes("citation", cards.attributes)
    body.add_attributes("citation_orphan", lambda _: {"title": body.words.orphan})
    body.write("citation_backlinks", lambda token: backlinks(token.meta["uses"], body.words))
    body.write("footnote_anchor", lambda token: backlinks(["note:{id}:{subId}".format(**token.meta)], body.words))
    body.write("formula", lambda token: _wrapping_formula(token.meta["formula"]))


def _plain_block(body: Body, tokens: list[Token]) -> str:
    mark_tables(tokens)
    return body.render(tokens)


def _part(body: Body, tokens: list[Token]) -> Iterator[Html]:
    mark_tables(tokens)
    describe_entries(tokens, body.sources)
    tokens = with_printed_contents(tokens, body.headings, body.contents_label)
    for blocks in batches(tokens):
        yield Html(with_scrolling_tables(body.render(blocks)), is_escaped(blocks))
        for token in blocks:
            token.children = None  # they take most of the memory


def _wrapping_formula(formula: Formula) -> str:
    """Browsers break no line inside `<math>`, so each piece is one of its own."""
    pieces = "".join(_piece(mathml, formula.is_display) for mathml in formula.pieces)
    number = f' <span class="{STAMP}formula-number">{escape(formula.number)}</span>' if formula.number else ""
    if not formula.is_display:
        return pieces + number
    return f'<span class="{STAMP}formula"><span>{pieces}</span>{number}</span>'


def _piece(mathml: str, is_display: bool) -> str:
    """Only a long piece may scroll: Firefox measures math a little short, and a box that scrolls cuts off the rest."""
    is_long = len(re.sub("<[^>]*>", "", mathml)) > _SHORT_PIECE
    css = "piece long-piece" if is_long else "piece"
    opener = '<math displaystyle="true">' if is_display else "<math>"
    return f'<span class="{STAMP}{css}">{opener}<mrow>{mathml}</mrow></math></span>'
