"""Where the code, links and tags of inline Markdown are, as the parser sees them."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from citation_syntax.context import wrap_rule
from citation_syntax.elements import closing_tag_end, concealing_element
from citation_syntax.raw_html import markup_in
from citations.parsing.block_parser import ready
from citations.parsing.inline_parsers import narrow_parser

Kind = Literal["text", "code", "link", "image", "tag"]
_KINDS: dict[str, Kind] = {"code_inline": "code", "link_open": "link", "image": "image", "html_inline": "tag"}
_SPECIAL = re.compile(r"[][\\`<!]")


class Piece(NamedTuple):
    kind: Kind
    start: int
    end: int
    href: str = ""


def pieces_of(content: str, env: EnvType, is_html: bool = False) -> list[Piece]:
    """Cut the content into pieces, which cover it. A hidden element counts as code."""
    pieces: list[Piece] = []
    done = 0
    for piece in _html_markup(content) if is_html else _inline_markup(content, env):
        if piece.start > done:
            pieces.append(Piece("text", done, piece.start))
        if piece.start >= done:
            pieces.append(piece)
            done = piece.end
    return [*pieces, Piece("text", done, len(content))]


def labels_used(content: str, env: EnvType) -> list[tuple[int, str]]:
    """Return the end of each link or image that uses a link definition, with that definition's label."""
    md = _parser()
    tokens = md.inline.parse(content, md, env, [])
    return sorted((token.meta["end"], token.meta["label"]) for token in tokens if "label" in token.meta)


def _html_markup(html: str) -> Iterator[Piece]:
    paired: dict[str, dict[int, int]] = {}
    return (_tag_or_element(html, markup.start, markup.end, paired) for markup in markup_in(html))


def _inline_markup(content: str, env: EnvType) -> Iterator[Piece]:
    md = _parser()
    paired: dict[str, dict[int, int]] = {}
    for token in md.inline.parse(content, md, env, []) if _SPECIAL.search(content) else ():
        if token.type == "html_inline":
            yield _tag_or_element(content, token.meta["start"], token.meta["end"], paired)
        elif token.type in _KINDS:
            yield _piece(token)


def _piece(token: Token) -> Piece:
    href = token.attrs.get("href") or token.attrs.get("src", "")
    return Piece(_KINDS[token.type], token.meta["start"], token.meta["end"], str(href))


def _tag_or_element(content: str, start: int, end: int, paired: dict[str, dict[int, int]]) -> Piece:
    if name := concealing_element(content, start):
        return Piece("code", start, closing_tag_end(content, name, start, paired) or end)
    anchor = re.compile(r"""(?i)<a\s[^<>]*?href=["']([^"'<>]*)["']""").match(content, start, end)
    if anchor:
        return Piece("link", start, closing_tag_end(content, "a", start, paired) or end, anchor[1])
    return Piece("tag", start, end)


@cache
def _parser() -> MarkdownIt:
    md = narrow_parser()
    md.options["store_labels"] = True
    md.inline.ruler.at("text", _skip_text)
    for name in ("backticks", "link", "image", "autolink", "html_inline"):
        wrap_rule(md.inline.ruler, name, lambda rule: partial(_noting_span, rule))
    return ready(md)


def _skip_text(state: StateInline, silent: bool) -> bool:
    start = state.pos
    special = _SPECIAL.search(state.src, start, state.posMax)
    state.pos = special.start() if special else state.posMax
    return state.pos > start


def _noting_span(rule: RuleFuncInlineType, state: StateInline, silent: bool) -> bool:
    start, count = state.pos, len(state.tokens)
    if not rule(state, silent):
        return False
    if made := next((token for token in state.tokens[count:] if token.type in _KINDS), None):
        made.meta.update(start=start, end=state.pos)
    return True
