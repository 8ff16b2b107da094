"""Formatted text as ordinary inline tokens."""

from collections.abc import Sequence

from markdown_it.common.normalize_url import normalizeLink
from markdown_it.token import Token

from citations.document import GENERATED
from citations.styles.spans import Span

BLANK_ANCHOR = "~"  # GitHub's anchor for a heading without words is empty, which no id may be
_LINK_CLOSE = Token("link_close", "a", -1)  # nothing writes to it, so one serves all


def text_token(text: str) -> Token:
    return Token("text", "", 0, {}, None, 0, None, text, "", "", {})


def span_tokens(spans: Sequence[Span]) -> list[Token]:
    if len(spans) == 1 and spans[0].href and not spans[0].tags:
        return [_link_open(spans[0].href), text_token(spans[0].text), _LINK_CLOSE]
    tokens, open_href = [], ""
    for text, href, tags in spans:
        if href != open_href:
            if open_href:
                tokens.append(_LINK_CLOSE)
            if href:
                tokens.append(_link_open(href))
            open_href = href
        tokens += _formatted(text, tags) if tags else [text_token(text)]
    return [*tokens, _LINK_CLOSE] if open_href else tokens


def _link_open(href: str) -> Token:
    return Token("link_open", "a", 1, {"href": _encoded(href)}, None, 0, None, "", "", GENERATED, {})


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
