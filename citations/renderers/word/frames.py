"""What a block stands in: the page, a quote, a list or a cell."""

from collections.abc import Callable
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from citations.renderers.word.nodes import Node


@dataclass(frozen=True)
class Frame:
    style: str  # the name of its paragraphs' style
    width: int  # in twips, 20 to the point
    indent: int = 0  # what lists have taken from the width of the page or the cell
    marks: tuple[Element, ...] = ()  # the elements around it, which may make its text bold or a link


# Returns the blocks that an element holds.
Fill = Callable[[Element, Frame], list[Node]]
