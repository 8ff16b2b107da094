"""The tokens of generated sections: ordinary headings, paragraphs, lists and quotes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from citations.document import Chapter
from citations.styles.spans import Span


class Line(NamedTuple):
    """What a generated `inline` token holds, in this order. Each renderer writes it in its own way."""

    spans: Sequence[Span] = ()
    passage: Chapter | None = None  # Markdown that a writer wrote
    label: str = ""  # such as "[1]"
    entry: int = 0  # the number of the source whose entry this is


def wrapped(kind: str, tag: str, inner: Iterable[Token], css: str = "") -> list[Token]:
    opener = Token(f"{kind}_open", tag, 1, {"class": css} if css else {}, block=True)
    return [opener, *inner, Token(f"{kind}_close", tag, -1, block=True)]


def inline(line: Line) -> Token:
    return Token("inline", "", 0, meta={"line": line}, block=True)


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
