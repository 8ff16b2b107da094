"""What stands in a paragraph, from HTML to pandoc's nodes."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from citations.renderers.word import nodes
from citations.renderers.word.html_tree import content_of, has_class
from citations.renderers.word.losses import Losses
from citations.renderers.word.nodes import Node
from citations.renderers.word.pictures import picture

_BLANKS = re.compile(r"[\t\n\r ]{2,}|[\t\n\r]")
_FORMATS = {
    **dict.fromkeys(("b", "strong"), "Strong"),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var"), "Emph"),
    **dict.fromkeys(("s", "del", "strike"), "Strikeout"),
    **dict.fromkeys(("u", "ins"), "Underline"),
    "sup": "Superscript",
    "sub": "Subscript",
}
_CODE = ("code", "kbd", "samp", "tt")
_STYLED_FORMATS = {
    r"font-weight: ?(?:bold|[6-9]00)": "Strong",
    r"font-style: ?italic": "Emph",
    r"text-decoration:[^;]*underline": "Underline",
    r"text-decoration:[^;]*line-through": "Strikeout",
}


@dataclass(frozen=True)
class InlineWriter:
    equations: Mapping[Element, Node]
    losses: Losses
    footnote_at: Callable[[Element], list[Node]]

    def line(self, content: Iterable[Element | str], width: int) -> list[Node]:
        """Return the nodes of a paragraph, without the blanks that a browser would not show."""
        inlines = self._all(content, width)
        for index, inline in enumerate(inlines):
            if inline["t"] == "Str" and (index == 0 or inlines[index - 1]["t"] == "LineBreak"):
                inline["c"] = inline["c"].lstrip(" ")
        if inlines and inlines[-1]["t"] == "Str":
            inlines[-1]["c"] = inlines[-1]["c"].rstrip(" ")
        return [inline for inline in inlines if inline.get("c") != ""]

    def _all(self, content: Iterable[Element | str], width: int) -> list[Node]:
        inlines = []
        for item in content:
            if isinstance(item, str):
                inlines.append(nodes.text(_BLANKS.sub(" ", item)))
            else:
                inlines += self._element(item, width)
        return inlines

    def _element(self, element: Element, width: int) -> list[Node]:
        if element.tag == "br":
            return [nodes.node("LineBreak")]
        if element.tag == "img":
            return picture(element, width, self.losses)
        if element.tag == "math":
            return [self.equations[element]]
        if element.get("role") == "doc-noteref":
            return self.footnote_at(element)
        if has_class(element, "on-paper"):
            return []
        inlines = marked_as(element, self._all(content_of(element), width))
        if bookmark := element.get("id") or element.get("name"):
            return [nodes.node("Span", [nodes.attributes(bookmark), inlines])]
        return inlines


def marked_as(element: Element, inlines: list[Node]) -> list[Node]:
    """Give the nodes what the element says of its content: bold, a link and so on."""
    if not inlines:
        return []
    if style := element.get("style"):
        for declaration, kind in _STYLED_FORMATS.items():
            if re.search(declaration, style):
                inlines = [nodes.node(kind, inlines)]
    if element.tag in _FORMATS:
        return [nodes.node(_FORMATS[element.tag], inlines)]
    if element.tag == "a" and element.get("href", "#") != "#":
        return [nodes.link(inlines, element.attrib["href"])]
    if element.tag in _CODE:
        return [nodes.styled_text(inlines, "Verbatim Char")]
    if element.tag == "small" or has_class(element, "entry-facts"):
        return [nodes.styled_text(inlines, "Aside")]
    if element.tag == "mark":
        return [nodes.highlighted(inlines)]
    if element.tag == "q":
        return [nodes.node("Quoted", [nodes.node("DoubleQuote"), inlines])]
    if element.tag == "rt":  # a reading, which would otherwise run into its word
        return [nodes.node("Superscript", inlines)]
    return inlines
