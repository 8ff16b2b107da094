"""Leaving out a model's reasoning as far as `Chapter.hidden` says that it goes: no marker in it has been cited."""

from collections.abc import Iterator

from markdown_it.token import Token

from citation_syntax.elements import REASONING, concealing_element
from citations.parsing.document import Block, Chapter


def with_opening_tag(tokens: list[Token], chapter: Chapter) -> list[Token]:
    """Put back the `<think>` that a chat template kept, so that the reasoning is hidden like any other."""
    name = _unopened_element(chapter.hidden[0], chapter) if chapter.hidden else ""
    return [Token("html_block", "", 0, content=f"<{name}>", block=True), *tokens] if name else tokens


def _unopened_element(hidden: range, chapter: Chapter) -> str:
    text = chapter.source.text
    closed = (name for name in REASONING if text.endswith(f"</{name}>", 0, hidden.stop))
    return "" if concealing_element(text, hidden.start) else next(closed, "")


def without_reasoning(tokens: list[Token], chapter: Chapter) -> list[Token]:
    """Drop the chapter's blocks that are reasoning from start to end. Generated sections have no lines, and stay."""
    lines = {line for block in _reasoning_blocks(chapter) for line in block.lines}
    if not lines:
        return tokens
    kept = []
    depth, is_reasoning = 0, False
    for token in tokens:
        if not depth:
            is_reasoning = token.map is not None and token.map[0] in lines
        if not is_reasoning:
            kept.append(token)
        depth += token.nesting
    return kept


def _reasoning_blocks(chapter: Chapter) -> Iterator[Block]:
    source = chapter.source
    for hidden in chapter.hidden:
        if concealing_element(source.text, hidden.start) in REASONING or _unopened_element(hidden, chapter):
            lines = range(source.line_of(hidden.start), source.line_of(hidden.stop) + 1)
            yield from (block for block in chapter.blocks_on(lines) if _is_within(hidden, block, chapter))


def _is_within(offsets: range, block: Block, chapter: Chapter) -> bool:
    text, start = chapter.text_of(block), chapter.source.starts[block.first]
    first = start + len(text) - len(text.lstrip())
    last = start + len(text.rstrip()) - 1
    return first in offsets and last in offsets
