"""A parsed chapter: its top-level blocks, each with its tokens and its lines."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType

from citations.model import CitationsError
from citations.parsing.block_parser import MAX_DEPTH
from citations.parsing.positions import InputText

PARAGRAPH = "paragraph_open"
DEFINITION = "footnote_reference_open"
LINK_DEFINITIONS = "link_definitions"
BULLETS, ORDERED = LISTS = ("bullet_list_open", "ordered_list_open")
_CONTAINERS = ("blockquote_", "list_item_", "admonition_o", "admonition_c", "footnote_")
_FIRST = attrgetter("first")


class Block(NamedTuple):
    """It is on the lines from `first` up to `end`, without blank lines after it."""

    kind: str  # the type of its first token
    first: int
    end: int
    tokens: Sequence[Token]

    @property
    def lines(self) -> range:
        return range(self.first, self.end)

    @property
    def heading_level(self) -> int:
        return int(self.tokens[0].tag[1]) if self.kind == "heading_open" else 0

    @property
    def could_be_label(self) -> bool:
        """It is a heading, or a line of its own."""
        return self.kind == "heading_open" or (self.kind == PARAGRAPH and self.end == self.first + 1)

    @property
    def last_leaf(self) -> Token | None:
        return next((token for token in reversed(self.tokens) if token.nesting == 0), None)


@dataclass(frozen=True, eq=False)
class Chapter:
    """One input file, or a piece of Markdown that goes into a generated section."""

    source: InputText
    blocks: Sequence[Block]
    parser: MarkdownIt
    env: EnvType  # markdown-it's, with the link definitions
    hidden: Sequence[range] = ()  # the offsets of comments and hidden elements that go on past a blank line

    def text_of(self, block: Block) -> str:
        return self.source.between(block.first, block.end)

    def block_at(self, line: int) -> Block:
        """Return the last block that begins on or before the line."""
        return self.blocks[max(0, bisect_right(self.blocks, line, key=_FIRST) - 1)]

    def blocks_on(self, lines: range) -> Sequence[Block]:
        first, end = (bisect_left(self.blocks, line, key=_FIRST) for line in (lines.start, lines.stop))
        return self.blocks[first:end]

    def hides(self, offset: int) -> bool:
        index = bisect_right(self.hidden, offset, key=attrgetter("start"))
        return index > 0 and offset in self.hidden[index - 1]

    @property
    def shown_blocks(self) -> Sequence[Block]:
        if not self.hidden:
            return self.blocks
        return [block for block in self.blocks if not self.hides(self.source.starts[block.end] - 2)]

    def prose(self, blocks: Sequence[Block]) -> Iterator[str]:
        """Yield the Markdown of those blocks that hold running text."""
        return (self.text_of(block) for block in blocks if block.kind.endswith("_open") and block.kind != DEFINITION)


def parse_chapter(source: InputText, parser: MarkdownIt, env: EnvType) -> Chapter:
    return chapter_of(_parse(source.text, source.file, parser, env), source, parser, env)


def chapter_of(tokens: Sequence[Token], source: InputText, parser: MarkdownIt, env: EnvType) -> Chapter:
    blocks = _blocks_of(tokens, source, range(len(source.lines)))
    return Chapter(source, blocks, parser, env, _hidden_in(source, tokens))


def cut(chapter: Chapter, lines: Collection[int]) -> Chapter:
    """Return the chapter with a block beginning at each of the lines, by parsing the parts of the one that holds it."""
    if not lines:
        return chapter
    cuts = sorted(lines)
    blocks: list[Block] = []
    for block in chapter.blocks:
        inside = cuts[bisect_right(cuts, block.first) : bisect_left(cuts, block.end)]
        if not inside:
            blocks.append(block)
        for first, end in pairwise([block.first, *inside, block.end]) if inside else ():
            blocks += _parse_again(chapter, range(first, end))
    return replace(chapter, blocks=blocks)


def _parse_again(chapter: Chapter, lines: range) -> list[Block]:
    source = chapter.source
    tokens = _parse(source.between(lines.start, lines.stop), source.file, chapter.parser, chapter.env)
    for token in tokens:
        token.map = token.map and [line + lines.start for line in token.map]
    return _blocks_of(tokens, source, lines)


def _parse(text: str, file: str, parser: MarkdownIt, env: EnvType) -> list[Token]:
    tokens: list[Token] = []
    try:
        parser.block.parse(text, parser, env, tokens)
        if max(map(attrgetter("level"), tokens), default=0) > MAX_DEPTH:
            _check_depth(tokens)
    except CitationsError as error:
        raise CitationsError(f"{file}: {error}") from error
    return tokens


def _check_depth(tokens: Sequence[Token]) -> None:
    depth = 0
    for token in tokens:
        if token.type.startswith(_CONTAINERS):
            depth += token.nesting
        if depth > MAX_DEPTH:
            raise CitationsError(f"line {(token.map or [0])[0] + 1}: blocks are nested more than {MAX_DEPTH} deep")


def _blocks_of(tokens: Sequence[Token], source: InputText, lines: range) -> list[Block]:
    # A host's token without a map goes with the block above it.
    openers = [n for n, token in enumerate(tokens) if not token.level and token.nesting >= 0 and (token.map or not n)]
    blocks: list[Block] = []
    done = lines.start
    for start, stop in pairwise([*openers, len(tokens)]):
        first, end = tokens[start].map or (done, done)
        if first > done + 1 or (first > done and source.lines[done]):
            blocks += _link_definitions(source, range(done, first))
        done = end
        while end > first + 1 and source.is_blank(end - 1):
            end -= 1
        blocks.append(Block(tokens[start].type, first, end, tokens[start:stop]))
    return blocks + _link_definitions(source, range(done, lines.stop))


def _link_definitions(source: InputText, gap: range) -> list[Block]:
    """They have no tokens, so they are what stands between the blocks that do. Each opens with a bracket."""
    blocks: list[Block] = []
    for line in (line for line in gap if not source.is_blank(line)):
        opens = not blocks or source.lines[line].lstrip().startswith("[")
        first = line if opens else blocks.pop().first
        blocks.append(Block(LINK_DEFINITIONS, first, line + 1, ()))
    return blocks


def _hidden_in(source: InputText, tokens: Sequence[Token]) -> Sequence[range]:
    if "<" not in source.text:
        return ()
    from citations.parsing.open_html import hidden_ranges

    return hidden_ranges(source, tokens)
