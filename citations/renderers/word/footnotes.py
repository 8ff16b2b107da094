"""The report's notes as Word's own footnotes."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from citations.renderers.word import nodes
from citations.renderers.word.nodes import Node


class Footnotes:
    """Takes the list of notes out of the tree, and gives each note to its first mark."""

    def __init__(self, root: Element, mark_style_id: str) -> None:
        self._mark_style_id = mark_style_id
        self._notes: dict[str, Element] = {}
        self._numbers: dict[str, int] = {}
        self._open_notes: list[Element] = []  # the one that is being written, and those that it refers to
        for section in root.findall("section[@role='doc-endnotes']"):
            self._notes |= {note.attrib.pop("id"): note for note in section.iterfind("ol/li[@id]")}
            root.remove(section)

    def at(self, mark: Element, blocks_of: Callable[[Element], list[Node]]) -> list[Node]:
        """Return what stands in the text for a note's mark."""
        name = mark.get("href", "").removeprefix("#")
        if name in self._numbers:
            return [self._repeated_mark(self._numbers[name])]
        if name not in self._notes:
            return []
        if self._open_notes:
            # Word has no footnote in a footnote, so this one follows as more paragraphs of the same.
            self._open_notes.append(self._notes.pop(name))
            return []
        number = self._numbers[name] = len(self._numbers) + 1
        note = nodes.node("Note", self._content(self._notes.pop(name), blocks_of))
        return [nodes.node("Span", [nodes.attributes(f"footnote{number}_mark"), [note]])]

    def _content(self, note: Element, blocks_of: Callable[[Element], list[Node]]) -> list[Node]:
        self._open_notes.append(note)
        blocks = []
        while self._open_notes:
            blocks += blocks_of(self._open_notes[0])
            del self._open_notes[0]
        return blocks

    def _repeated_mark(self, number: int) -> Node:
        """A cross-reference, which Word keeps up to date."""
        run = f'<w:r><w:rPr><w:rStyle w:val="{self._mark_style_id}"/></w:rPr><w:t>{number}</w:t></w:r>'
        return nodes.inline_xml(rf'<w:fldSimple w:instr="NOTEREF footnote{number}_mark \f \h">{run}</w:fldSimple>')
