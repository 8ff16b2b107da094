"""Lists: the writer's own, the table of contents and the bibliography."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from citations.renderers.word import nodes
from citations.renderers.word.frames import Fill, Frame
from citations.renderers.word.html_tree import whole_number
from citations.renderers.word.nodes import Node

_INDENT = 720  # twips, as pandoc sets each level
_TAB = "<w:r><w:tab/></w:r>"
_FIELD = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'
_CONTENTS_FIELD = r'<w:r><w:instrText xml:space="preserve"> TOC \o "2-3" \h \z </w:instrText></w:r>'


def own_list(element: Element, frame: Frame, fill: Fill) -> list[Node]:
    style = "Compact" if frame.style == "Body Text" else frame.style
    indent = min(_INDENT, frame.width // 2)
    inner = replace(frame, style=style, width=frame.width - indent, indent=frame.indent + indent)
    if element.tag == "ul":
        return [nodes.node("BulletList", [_item(item, inner, fill) for item in element])]
    # A number that does not follow the one before it starts a new list.
    runs: list[tuple[int, list[list[Node]]]] = []
    previous = None
    for number, item in _numbered(element):
        if number - 1 != previous:
            runs.append((number, []))
        runs[-1][1].append(_item(item, inner, fill))
        previous = number
    numbering = [nodes.node("Decimal"), nodes.node("Period")]
    return [nodes.node("OrderedList", [[start, *numbering], items]) for start, items in runs]


def bibliography(element: Element, frame: Frame, fill: Fill) -> list[Node]:
    """The numbers are text, as they are in the citations: Word's own would shift when an entry is deleted."""
    blocks = []
    for number, item in _numbered(element):
        entry = _item(item, replace(frame, style="Bibliography"), fill)
        first_line = next(nodes.paragraphs_in(entry))
        first_line[:0] = [nodes.text(f"{number}."), nodes.inline_xml(_TAB)]
        blocks += entry
    return blocks


def contents(element: Element, frame: Frame, fill: Fill) -> list[Node]:
    """Links to the headings, inside a field to which Word's Update Table adds page numbers."""
    blocks = list(_contents_lines(element, frame, fill, level=2))
    if lines := list(nodes.paragraphs_in(blocks)):
        lines[0].insert(0, nodes.inline_xml(_FIELD.format("begin") + _CONTENTS_FIELD + _FIELD.format("separate")))
        lines[-1].append(nodes.inline_xml(_FIELD.format("end")))
    return blocks


def _contents_lines(element: Element, frame: Frame, fill: Fill, level: int) -> Iterator[Node]:
    for item in element:
        sublists = item.findall("ul")
        for sublist in sublists:
            item.remove(sublist)
        yield from fill(item, replace(frame, style=f"toc {level}"))
        for sublist in sublists:
            yield from _contents_lines(sublist, frame, fill, level=3)


def _item(item: Element, frame: Frame, fill: Fill) -> list[Node]:
    """Only a paragraph takes a number or a bullet, so an item that is empty or opens with a table gets one."""
    blocks = fill(item, frame)
    has_paragraph = any(nodes.paragraphs_in(blocks[:1]))
    return blocks if has_paragraph else [nodes.blank_paragraph(frame.style), *blocks]


def _numbered(element: Element) -> Iterator[tuple[int, Element]]:
    number = whole_number(element, "start", 1)
    for item in element:
        number = whole_number(item, "value", number)
        yield number, item
        number += 1
