"""The tokens that hold text, each with its place in the input."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from markdown_it.token import Token

from citations.model import Place
from citations.parsing.document import DEFINITION, Block
from citations.parsing.positions import InputText, Stretches, offset_in_input

_NOTED = {"inline", "html_block", "heading_open", "table_open", "table_close", DEFINITION}


class Leaf(NamedTuple):
    """An `inline` token or an `html_block`."""

    token: Token
    block: Block
    source: InputText
    stretches: Stretches
    is_cell: bool
    is_heading: bool

    @property
    def is_html(self) -> bool:
        return self.token.type == "html_block"

    def span(self, offset: int, length: int) -> tuple[int, int]:
        """Return where a piece of the content begins and ends in the input."""
        if len(self.stretches) == 1:
            start = self.stretches[0][1] + offset
            return start, start + length
        return offset_in_input(self.stretches, offset), offset_in_input(self.stretches, offset + length - 1) + 1

    def place(self, offset: int) -> Place:
        return self.source.place(offset_in_input(self.stretches, offset))


def leaves_of(source: InputText, blocks: Iterable[Block], is_wanted: Callable[[str], object]) -> Iterator[Leaf]:
    """Yield those whose content is wanted. The test must hold for any text that has a wanted one inside it."""
    for block in blocks:
        after, in_table, kind = 0, False, ""
        for token in [token for token in block.tokens if token.type in _NOTED]:
            previous, kind = kind, token.type
            if kind in ("inline", "html_block"):
                stretches = source.locate(token, after, in_table) if is_wanted(token.content) else None
                if stretches:
                    after = offset_in_input(stretches, len(token.content))
                    yield Leaf(token, block, source, stretches, in_table, previous == "heading_open")
            elif kind == DEFINITION and token.map:
                after = source.text.find("]:", max(after, source.starts[token.map[0]])) + 2
            elif kind != "heading_open":
                in_table = kind == "table_open"
