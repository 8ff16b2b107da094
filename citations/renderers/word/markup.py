"""Changes to the tokens, so that pandoc's HTML reader keeps what they mean."""

from collections.abc import Iterator, Sequence
from math import sqrt

from markdown_it.token import Token

from citations.renderers.body.images import is_remote
from citations.renderers.body.prose import text_length
from citations.renderers.body.sanitising import STAMP
from citations.renderers.tokens.spans import text_token

# Only a table draws one box around paragraphs and lists alike.
_BOX = f'<table custom-style="{STAMP}Callout"><colgroup><col style="width:100%"></colgroup><tr><td>'
_PARAGRAPH_STYLES = {"citation-entry": "Bibliography", "callout-title": "CalloutTitle"}


def adapted(tokens: Sequence[Token]) -> list[Token]:
    result: list[Token] = []
    closers: list[list[Token]] = []
    bookmark = ""
    for index, token in enumerate(tokens):
        if token.type in ("paragraph_open", "list_item_open") and "id" in token.attrs:
            bookmark = str(token.attrs.pop("id"))
        css = str(token.attrs.get("class", ""))
        if token.nesting < 0:
            result += closers.pop() or [token]
        elif css == "citation-summary" or css.startswith("callout "):
            result.append(_html(_BOX))
            closers.append([_html("</td></tr></table>")])
        elif css in _PARAGRAPH_STYLES:
            result.append(_html(f'<div custom-style="{STAMP}{_PARAGRAPH_STYLES[css]}"><p>'))
            closers.append([_html("</p></div>")])
        elif token.nesting:
            result += [token, _column_widths(tokens, index)] if token.type == "table_open" else [token]
            closers.append([])
        else:
            if token.children:
                token.children = list(_remote_images_as_links(token.children))
                if bookmark:  # pandoc makes one of a span that holds text, but not of a paragraph
                    token.children = [_html(f'<span id="{STAMP}{bookmark}">'), *token.children, _html("</span>")]
                    bookmark = ""
            result.append(token)
    return result


def _html(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)


def _remote_images_as_links(children: Sequence[Token]) -> Iterator[Token]:
    in_link = False
    for token in children:
        if token.tag == "a":
            in_link = token.nesting > 0
        if token.type == "image" and is_remote(url := str(token.attrs["src"])) and not in_link:
            description = token.children or [text_token(url)]
            yield from (Token("link_open", "a", 1, {"href": url}), *description, Token("link_close", "a", -1))
        else:
            yield token


def _column_widths(tokens: Sequence[Token], index: int) -> Token:
    """Pandoc would make all columns equal. The root of the longest cell keeps short ones from being squeezed."""
    longest: dict[int, int] = {}
    column = 0
    while (token := tokens[index := index + 1]).type != "table_close":
        if token.type == "tr_open":
            column = 0
        elif token.type == "inline":
            longest[column] = max(longest.get(column, 16), text_length(token))
            column += 1
    weights = [sqrt(length) for length in longest.values()]
    total = sum(weights)
    columns = "".join(f'<col style="width:{100 * weight / total:.2f}%">' for weight in weights)
    return _html(f"<colgroup>{columns}</colgroup>")
