"""Generated sections as Markdown."""

import re
from collections.abc import Container, Iterator, Sequence

from markdown_it.common.utils import normalizeReference

from citations.edits import Line, Node
from citations.escaping import as_paragraph, markdown_of
from citations.parsing.block_parser import shared_block_parser
from citations.parsing.document import parse_chapter
from citations.parsing.positions import InputText
from citations.renderers.markdown.citations import CitationWriter
from citations.styles.catalog import anchor


class SectionWriter:
    def __init__(self, citations: CitationWriter, link: bool, link_labels: Container[str]) -> None:
        self._citations, self._link, self._link_labels = citations, link, link_labels

    def write(self, nodes: Sequence[Node]) -> str:
        return "\n\n".join(map(self._node, nodes))

    def _node(self, node: Node) -> str:
        first = node.lines[0]
        if node.kind == "heading":
            return f"## {markdown_of(first.spans, self._link_labels)}"
        if node.kind == "comment":
            return first.label
        if node.kind == "paragraph":
            is_definition = first.label.endswith(":")
            text = self._line(first)
            return _indented(text, 4) if is_definition else _indented_below_paragraph(text)
        if node.kind == "quote":
            return "\n".join([f"> {self._line(first)}", ">", *(f"> {item}" for item in self._items(node.lines[1:]))])
        return "\n".join(self._items(node.lines, is_ordered=node.kind == "ordered"))

    def _items(self, lines: Sequence[Line], is_ordered: bool = False) -> Iterator[str]:
        for number, line in enumerate(lines, 1):
            marker = f"{number}. " if is_ordered else "- "
            yield marker + _indented("\n".join([self._line(line), *self._items(line.children)]), len(marker))

    def _line(self, line: Line) -> str:
        if line.excerpt:
            text = line.excerpt.text
            if line.excerpt.replacements:
                text = self._citations.apply(InputText(text, ""), line.excerpt.replacements, 0, len(text))
        else:
            text = markdown_of(line.spans, self._link_labels)
            text = text if line.label.endswith("]") else as_paragraph(text)
        if line.label:
            text = f"{self._label(line.label)}{_after_label(text)}{text}".rstrip()
        return f'<a id="{anchor(line.entry)[1:]}"></a>{text}' if self._link and line.entry else text

    def _label(self, label: str) -> str:
        if label[0] != "[":
            return as_paragraph(label)
        is_defined = normalizeReference(label[1:-1]) in self._link_labels
        return label[:-1] + "\\]" if is_defined else label


def _after_label(text: str) -> str:
    """An entry that opens with a fence needs a line for it."""
    return "\n" if text.startswith(("```", "~~~")) else " "


def _indented(text: str, width: int) -> str:
    return re.sub(r"\n(?=[^\n])", "\n" + " " * width, text) if "\n" in text else text


def _indented_below_paragraph(text: str) -> str:
    """A paragraph is no container, so further spaces before indented code would become part of that code."""
    if "\n    " not in text:
        return _indented(text, 2)
    blocks = parse_chapter(InputText(text, ""), shared_block_parser(), {}).blocks
    code = {line for block in blocks if block.kind == "code_block" for line in block.lines}
    pairs = zip(text.split("\n"), _indented(text, 2).split("\n"), strict=True)
    return "\n".join(plain if line in code else indented for line, (plain, indented) in enumerate(pairs))
