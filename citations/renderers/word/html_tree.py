"""The report's sanitised HTML as a tree of elements."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import groupby
from xml.etree.ElementTree import Element, TreeBuilder

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = {
    *HEADINGS,
    *("p", "pre", "hr", "blockquote", "ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "tr", "div", "center"),
    *("section", "article", "aside", "header", "footer", "hgroup", "figure", "figcaption", "details", "summary"),
}
_VOID = {"br", "col", "hr", "img", "wbr"}
# Lists nested to the report's limit stay below this. Raw HTML that goes deeper keeps its text and loses its tags.
_MAX_DEPTH = 120
_TAG_AND_TEXT = re.compile(r'<(/?)(\w+)((?: [\w:-]+="[^"]*")*)>([^<]*)')
_ATTRIBUTE = re.compile(r' ([\w:-]+)="([^"]*)"')
_NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"


def parse_html(html: str) -> Element:
    """Take HTML from the sanitiser, which has parsed it: every tag is closed, and all are spelt in one way."""
    builder, depth = TreeBuilder(), 0
    for slash, tag, attributes, text in _TAG_AND_TEXT.findall(f"<body>{re.sub(_NOT_IN_XML, '', html)}</body>"):
        if tag in _VOID:
            builder.start(tag, _read_attributes(attributes))
            builder.end(tag)
        elif slash:
            if depth <= _MAX_DEPTH:
                builder.end(tag)
            depth -= 1
        else:
            depth += 1
            if depth <= _MAX_DEPTH:
                builder.start(tag, _read_attributes(attributes))
        if text:
            builder.data(unescape(text))
    return builder.close()


def _read_attributes(written: str) -> dict[str, str]:
    return {name: unescape(value) for name, value in _ATTRIBUTE.findall(written)} if written else {}


def has_class(element: Element, name: str) -> bool:
    return name in element.get("class", "").split()


def text_of(element: Element) -> str:
    return "".join(element.itertext())


def content_of(element: Element) -> Iterator[Element | str]:
    """Yield the children, and the text between them."""
    if element.text:
        yield element.text
    for child in element:
        yield child
        if child.tail:
            yield child.tail


def _is_block(item: Element | str) -> bool:
    """An inline element that holds a block counts as one, and so does a display formula."""
    if isinstance(item, str) or item.tag == "math":
        return False
    return item.tag in _BLOCKS or item.get("class") == "formula" or holds_blocks(item)


def holds_blocks(element: Element) -> bool:
    return any(map(_is_block, element))


def blocks_in(element: Element) -> list[Element]:
    """Return the children, with a plain paragraph around each stretch of text and inline elements."""
    blocks: list[Element] = []
    for are_blocks, items in groupby(content_of(element), key=_is_block):
        stretch = list(items)
        children = [item for item in stretch if isinstance(item, Element)]
        if are_blocks:
            blocks += children
        elif children or str(stretch[0]).strip("\n "):
            line = Element("p")
            line.text = stretch[0] if isinstance(stretch[0], str) else None
            line.extend(children)
            blocks.append(line)
    return blocks


def whole_number(element: Element, attribute: str, default: int) -> int:
    value = element.get(attribute, "")
    return int(value) if re.fullmatch("[0-9]{1,9}", value) else default
