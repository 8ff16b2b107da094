"""What is to change in a chapter, as values. The passes make them, and a renderer applies them once."""

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import NamedTuple

from citations.model import Place
from citations.parsing.document import Block, Chapter
from citations.parsing.scanning import Occurrence
from citations.sources.source import Source
from citations.styles.spans import Span


class Cited(NamedTuple):
    """A finished citation."""

    spans: Sequence[Span]  # a span that stands for one entry has that entry's anchor as its href
    sources: tuple[Source, ...]
    numbers: tuple[int, ...]
    link: str = ""  # the URL that the writer gave it


class Words(NamedTuple):
    """Plain text, such as a locator or the name that an entity shows."""

    text: str


class Left(NamedTuple):
    """Markdown that is no citation."""

    text: str
    fault: Place | None = None  # it blocks delivery, and its diagnostic is there
    note: str = ""  # the label of the footnote that it refers to
    may_cite: bool = False  # it is a number in doubt


class Relabel(NamedTuple):
    """A label that only the Markdown of joined chapters needs changed."""

    text: str


Part = Cited | Words | Left | Relabel


class Replacement(NamedTuple):
    occurrence: Occurrence
    parts: Sequence[Part]


class Excerpt(NamedTuple):
    """Markdown that a writer wrote and a generated section shows: an entry or a finding."""

    text: str
    chapter: Chapter  # whose link definitions it may use
    replacements: Sequence[Replacement] = ()


class Line(NamedTuple):
    """The text of a generated paragraph or list item: its label, then its spans or its excerpt."""

    spans: Sequence[Span] = ()
    excerpt: Excerpt | None = None
    label: str = ""  # such as "[1]"
    entry: int = 0  # the number of the entry that it is
    children: Sequence["Line"] = ()  # a list within the item


class Node(NamedTuple):
    """A generated block. A quote is a label and bullets."""

    kind: str  # heading, paragraph, bullets, ordered, quote or comment
    lines: Sequence[Line]
    css: str = ""


class Insertion(NamedTuple):
    first: int  # it goes before this line
    nodes: Sequence[Node]


class Edits(NamedTuple):
    replacements: Sequence[Replacement] = ()  # in the order of the text
    deletions: Collection[int] = frozenset()  # the first line of each block that goes
    insertions: Sequence[Insertion] = ()

    def joined(self, other: "Edits") -> "Edits":
        replacements = [*self.replacements, *other.replacements]
        if self.replacements and other.replacements:
            replacements.sort(key=lambda replacement: replacement.occurrence.start)
        return Edits(replacements, {*self.deletions, *other.deletions}, [*self.insertions, *other.insertions])


def heading(text: str, css: str) -> Node:
    return Node("heading", [Line([Span(text)])], css)


def bold_line(text: str) -> Line:
    return Line([Span(text, tags=("strong",))])


def laid_out(chapter: Chapter, edits: Edits) -> list[Block | Insertion]:
    """Return the chapter's blocks, deleted ones too, with the insertions among them."""
    return sorted([*edits.insertions, *chapter.blocks], key=attrgetter("first"))
