"""Small helpers to make and read tokens."""

from collections.abc import Iterable, Sequence

from markdown_it.token import Token

_WORDS = ("text", "code_inline", "formula")


def text(content: str) -> Token:
    return Token("text", "", 0, content=content)


def html(content: str) -> Token:
    return Token("html_inline", "", 0, content=content)


def written(content: str) -> Token:
    """HTML of our own making, in which all text is escaped."""
    return Token("written", "", 0, content=content)


def inline(children: Iterable[Token]) -> Token:
    return Token("inline", "", 0, children=list(children))


def link(href: str, words: str) -> list[Token]:
    return [Token("link_open", "a", 1, {"href": href}), text(words), Token("link_close", "a", -1)]


def block(kind: str, tag: str, inner: Iterable[Token], css: str = "") -> list[Token]:
    opener = Token(f"{kind}_open", tag, 1, {"class": css} if css else {}, block=True)
    return [opener, *inner, Token(f"{kind}_close", tag, -1, block=True)]


def types_in(tokens: Sequence[Token]) -> set[str]:
    """Return the types of the tokens and of their children."""
    of_children = {child.type for token in tokens if token.children for child in token.children}
    return of_children | {token.type for token in tokens}


def is_break(token: Token) -> bool:
    return token.type in ("softbreak", "hardbreak")


def plain_text(holder: Token) -> str:
    """Return the words of an inline token, without its citations and markup."""
    pieces = []
    for child in holder.children or ():
        if child.type in _WORDS:
            pieces.append(child.content)
        elif is_break(child) or child.content.lower().startswith("<br"):
            pieces.append(" ")
    return " ".join("".join(pieces).split())
