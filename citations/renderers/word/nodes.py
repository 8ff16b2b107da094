"""The nodes of pandoc's syntax tree, as its JSON spells them.

Pandoc reads this in half the time of HTML, and it can hold Word's styles, footnotes and pieces of Word's own XML.
"""

import json
from collections.abc import Iterator
from typing import Any

Node = dict[str, Any]
INHERITED = ""  # in place of a style: that of the table or the footnote around the paragraph
_API_VERSION = [1, 23]


def document_json(blocks: list[Node]) -> str:
    document = {"pandoc-api-version": _API_VERSION, "meta": {}, "blocks": blocks}
    return json.dumps(document, ensure_ascii=False, check_circular=False, separators=(",", ":"))


def node(kind: str, content: Any = None) -> Node:
    return {"t": kind} if content is None else {"t": kind, "c": content}


def attributes(identifier: str = "", style: str = "") -> list[Any]:
    """An identifier becomes a bookmark."""
    return [identifier, [], [["custom-style", style]] if style else []]


def text(content: str) -> Node:
    return node("Str", content)


def link(inlines: list[Node], target: str) -> Node:
    return node("Link", [attributes(), inlines, [target, ""]])


def styled_text(inlines: list[Node], style: str) -> Node:
    return node("Span", [attributes(style=style), inlines])


def highlighted(inlines: list[Node]) -> Node:
    return node("Span", [["", ["mark"], []], inlines])


def styled_blocks(blocks: list[Node], style: str) -> Node:
    return node("Div", [attributes(style=style), blocks])


def paragraph(inlines: list[Node], style: str) -> Node:
    bare = node("Para", inlines)
    return bare if style == INHERITED else styled_blocks([bare], style)


def blank_paragraph(style: str) -> Node:
    return paragraph([node("Space")], style)  # pandoc would drop an empty one


def paragraphs_in(blocks: list[Node]) -> Iterator[list[Node]]:
    """Yield the inline nodes of each paragraph, up to the first block of another kind."""
    waiting = blocks[::-1]
    while waiting and waiting[-1]["t"] in ("Div", "Para"):
        block = waiting.pop()
        if block["t"] == "Div":
            waiting += reversed(block["c"][1])
        else:
            yield block["c"]


def inline_xml(xml: str) -> Node:
    return node("RawInline", ["openxml", xml])


def block_xml(xml: str) -> Node:
    return node("RawBlock", ["openxml", xml])
