"""The tokens of generated sections: ordinary headings, paragraphs, lists and quotes."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from markdown_it.token import Token

from citations.document import Chapter
from citations.styles.spans import Span


class Line(NamedTuple):
    """What a generated `inline` token holds, in this order. Each renderer writes it in its own way."""

    spans: Sequence[Span] = ()
    passage: Chapter | None = None  # Markdown that a writer wrote
    label: str = ""  # such as "[1]"
    entry: int = 0  # the number of the source whose entry this is


def _token(kind: str, tag: str, nesting: Literal[-1, 0, 1], attributes: dict[str, str | int | float]) -> Token:
    return Token(kind, tag, nesting, attributes, None, 0, None, "", "", "", {}, True)


def wrapped(kind: str, tag: str, inner: Iterable[Token], css: str = "") -> list[Token]:
    return [_token(f"{kind}_open", tag, 1, {"class": css} if css else {}), *inner, _token(f"{kind}_close", tag, -1, {})]


def inline(line: Line) -> Token:
    token = _token("inline", "", 0, {})
    token.meta["line"] = line
    return token


def heading(text: str, css: str) -> list[Token]:
    return wrapped("heading", "h2", [inline(Line([Span(text)]))], css)


def paragraph(line: Line, css: str = "") -> list[Token]:
    return wrapped("paragraph", "p", [inline(line)], css)


def bold_label(text: str, css: str) -> list[Token]:
    return paragraph(Line([Span(text, tags=("strong",))]), css)


def item(line: Line, nested: Iterable[Token] = ()) -> list[Token]:
    return wrapped("list_item", "li", [inline(line), *nested])


def bullets(items: Iterable[list[Token]], css: str = "") -> list[Token]:
    return wrapped("bullet_list", "ul", (token for tokens in items for token in tokens), css)
