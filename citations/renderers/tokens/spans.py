"""Formatted text as ordinary inline tokens."""

from collections.abc import Sequence
from itertools import groupby

from markdown_it.common.normalize_url import normalizeLink
from markdown_it.token import Token

from citations.styles.spans import Span

BLANK_ANCHOR = "~"  # GitHub's anchor for a heading without words is empty, which no id may be
GENERATED = "generated"  # the `info` of our own links


def text_token(text: str) -> Token:
    return Token("text", "", 0, {}, None, 0, None, text, "", "", {})


def span_tokens(spans: Sequence[Span]) -> list[Token]:
    if len(spans) == 1:
        return _linked(_formatted(spans[0].text, spans[0].tags), spans[0].href)
    tokens = []
    for href, group in groupby(spans, key=lambda span: span.href):
        tokens += _linked([token for span in group for token in _formatted(span.text, span.tags)], href)
    return tokens


def _linked(tokens: list[Token], href: str) -> list[Token]:
    if not href:
        return tokens
    opener = Token("link_open", "a", 1, {"href": _encoded(href)}, None, 0, None, "", "", GENERATED, {})
    return [opener, *tokens, Token("link_close", "a", -1, {}, None, 0, None, "", "", "", {})]


def _encoded(href: str) -> str:
    if href[0] == "#":
        return href + BLANK_ANCHOR if href == "#" else href
    is_plain = href.isascii() and href.isprintable() and " " not in href and "\\" not in href
    return href if is_plain else normalizeLink(href)


def _formatted(text: str, tags: tuple[str, ...]) -> list[Token]:
    if not tags:
        return [text_token(text)]
    tag = tags[0]
    if tag == "code":
        return [Token("code_inline", "code", 0, content=text, markup="`")]
    if tag == "math":
        return [text_token(f"${text}$")]
    return [Token(f"{tag}_open", tag, 1), *_formatted(text, tags[1:]), Token(f"{tag}_close", tag, -1)]
