"""The report's blocks, from HTML to pandoc's nodes."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from xml.etree.ElementTree import Element

from citations.renderers.word import lists, nodes, tables
from citations.renderers.word.equations import read_equations
from citations.renderers.word.footnotes import Footnotes
from citations.renderers.word.frames import Frame
from citations.renderers.word.grid import read_grid
from citations.renderers.word.html_tree import HEADINGS, blocks_in, content_of, has_class, holds_blocks, text_of
from citations.renderers.word.inlines import InlineWriter, marked_as
from citations.renderers.word.losses import Losses
from citations.renderers.word.nodes import Node
from citations.renderers.word.template import Template

# The style of a paragraph, by its class or else by its tag.
_STYLES = {
    "callout-title": "Callout Title",
    "citation-summary-label": "Callout Title",
    "citation-others-label": "Definition Term",
    "citation-entry": "Bibliography",
    "blockquote": "Block Text",
    "caption": "Table Caption",
    "figcaption": "Image Caption",
    "summary": "Definition Term",
    "dt": "Definition Term",
    "dd": "Definition",
}
_BOX_STYLES = {
    "callout-caution": "Callout Caution",
    "callout-warning": "Callout Warning",
    "callout-tip": "Callout Tip",
    "callout": "Callout",
    "citation-summary": "Callout",
}
_ALIGNED_STYLES = {"center": "Centered", "right": "Right Aligned"}


class BlockWriter:
    def __init__(self, root: Element, template: Template, losses: Losses, page_width: int) -> None:
        self._template = template
        self._note_frame = Frame(nodes.INHERITED, page_width)
        self._inlines = InlineWriter(read_equations(root, losses), losses, self._footnote_at)
        self._footnotes = Footnotes(root, template.style_id("footnote reference"))
        self.grid_of = cache(read_grid)

    def write(self, elements: Iterable[Element], frame: Frame) -> list[Node]:
        blocks = []
        for element in elements:
            blocks += _bookmarked(element, self._block(element, frame))
        return blocks

    def _fill(self, element: Element, frame: Frame) -> list[Node]:
        if holds_blocks(element):
            return _bookmarked(element, self.write(blocks_in(element), frame))
        return _bookmarked(element, self._paragraph(content_of(element), frame))

    def _footnote_at(self, mark: Element) -> list[Node]:
        return self._footnotes.at(mark, lambda note: self._fill(note, self._note_frame))

    def _paragraph(self, content: Iterable[Element | str], frame: Frame) -> list[Node]:
        inlines = self._inlines.line(content, frame.width)
        if not inlines:
            return []
        is_figure = frame.style == "Body Text" and [inline["t"] for inline in inlines] == ["RawInline", "Image"]
        for mark in reversed(frame.marks):
            inlines = marked_as(mark, inlines)
        return [nodes.paragraph(inlines, "Centered" if is_figure else frame.style)]

    def _block(self, element: Element, frame: Frame) -> list[Node]:
        if element.tag in HEADINGS:
            return self._heading(element, frame)
        if element.tag in ("ul", "ol"):
            return self._list(element, frame)
        if element.tag == "table":
            return self._table(element, frame)
        if element.tag == "pre":
            return [nodes.node("CodeBlock", [nodes.attributes(), text_of(element).removesuffix("\n")])]
        if element.tag == "hr":
            return [nodes.blank_paragraph("Rule")]
        if has_class(element, "formula"):
            return self._equation(element, frame)
        if box_style := next((style for name, style in _BOX_STYLES.items() if has_class(element, name)), None):
            return [tables.box(element, frame, self._template.style_id(box_style), self._fill), tables.gap()]
        return self._fill(element, _frame_inside(element, frame))

    def _heading(self, element: Element, frame: Frame) -> list[Node]:
        inlines = self._inlines.line(content_of(element), frame.width)
        if has_class(element, "citation-toc-label"):  # as a heading, Word would list it in the contents
            return [nodes.paragraph(inlines, "TOC Heading")]
        level = HEADINGS.index(element.tag) + 1
        return [nodes.node("Header", [level, nodes.attributes(element.attrib.pop("id", "")), inlines])]

    def _list(self, element: Element, frame: Frame) -> list[Node]:
        is_well_formed = all(item.tag == "li" for item in element) and not _own_text(element)
        if not is_well_formed:
            return self._fill(element, frame)
        if has_class(element, "citation-toc"):
            return lists.contents(element, frame, self._fill)
        if has_class(element, "citation-references"):
            return lists.bibliography(element, frame, self._fill)
        return lists.own_list(element, frame, self._fill)

    def _table(self, element: Element, frame: Frame) -> list[Node]:
        grid = self.grid_of(element)
        if grid is None:
            return self._table_as_text(element, frame)
        caption = self.write(element.findall("caption"), frame)
        return [*caption, tables.table(grid, frame, self._template.style_id("Table"), self._fill), tables.gap()]

    def _table_as_text(self, element: Element, frame: Frame) -> list[Node]:
        for row in element.iter("tr"):
            for cell in row[:-1]:
                cell.tail = " | "
        return self._fill(element, frame)

    def _equation(self, element: Element, frame: Frame) -> list[Node]:
        """Take a display formula: its <math>, and then any number."""
        math, *number = content_of(element)
        equation = self._paragraph([math], frame)
        label = self._paragraph(number, replace(frame, style="Equation Number"))
        if not label:
            return equation
        style_id = self._template.style_id("Equation")
        return [tables.numbered_equation(equation[0], label[0], frame, style_id), tables.gap()]


def _bookmarked(element: Element, blocks: list[Node]) -> list[Node]:
    """The id is taken off the element, so that it makes only one bookmark."""
    bookmark = element.attrib.pop("id", "")
    return [nodes.node("Div", [nodes.attributes(bookmark), blocks])] if bookmark else blocks


def _own_text(element: Element) -> str:
    return "".join(item for item in content_of(element) if isinstance(item, str)).strip()


def _frame_inside(element: Element, frame: Frame) -> Frame:
    names = [*element.get("class", "").split(), element.tag]
    style = next((_STYLES[name] for name in names if name in _STYLES), frame.style)
    if style == "Body Text":
        alignment = "center" if element.tag == "center" else tables.alignment_of(element)
        style = _ALIGNED_STYLES.get(alignment, style)
    return replace(frame, style=style, marks=(*frame.marks, element))
