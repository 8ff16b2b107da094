"""Where a marker can be put: the nearest place at which it is read, and changes nothing around it."""

import re
from bisect import bisect_right
from functools import cache
from typing import NamedTuple

from citations.parsing.cut_off import closer_of
from citations.parsing.document import DEFINITION, Chapter
from citations.parsing.inline_parsers import full_parser
from citations.parsing.leaves import Leaf, leaves_of
from citations.parsing.pieces import pieces_of
from citations.parsing.positions import offset_in_input

# A marker must not cut a bare URL, another marker, an entity or an escape.
_INDIVISIBLE = re.compile(r"(?:https?://|www\.)[!-;=?-~]+|[\[【][^][【】\n]{0,200}[]】]|&#?\w+;|\\.")
_BRACKETED_MATH = r"(?s)\\\(.*?\\\)|\\\[\s.*?\\]"


class Spot(NamedTuple):
    offset: int
    before: str = ""  # what must be written before the markers
    closer: str = "]"  # the last marker's bracket, and what must be written after it


class MarkerPlaces:
    def __init__(self, chapter: Chapter) -> None:
        self._chapter = chapter
        blocks = [block for block in chapter.shown_blocks if block.kind != DEFINITION]
        leaves = leaves_of(chapter.source, blocks, str.strip)
        self._leaves = [leaf for leaf in leaves if not leaf.is_html or _words_in_html(leaf)]
        self._starts = [offset_in_input(leaf.stretches, 0) for leaf in self._leaves]
        self._spans_of = cache(self._indivisible_spans)

    def nearest(self, offset: int) -> Spot:
        """A citation follows its words, so an offset between blocks belongs to the text above it."""
        index = bisect_right(self._starts, offset - 1) - 1
        if index < 0:
            return self._own_paragraph(offset)
        leaf = self._leaves[index]
        content = leaf.token.content
        position = _after_words(content, _offset_in_content(leaf, offset))
        spans = self._spans_of(index)
        while (within := bisect_right(spans, (position, 0)) - 1) >= 0 and position < spans[within][1]:
            position = spans[within][1]
        if leaf.is_html:
            position = max((end for end in _words_in_html(leaf, position)), default=_words_in_html(leaf)[0])
        is_after_shortcut_link = content[:position].endswith("]") and "references" in self._chapter.env
        closer = "\\]" if content.startswith("(", position) else "]"  # or the parenthesis would be its link
        return Spot(offset_in_input(leaf.stretches, position - 1) + 1, " " * is_after_shortcut_link, closer)

    def _indivisible_spans(self, index: int) -> list[tuple[int, int]]:
        """Return spans that do not overlap. A marker may stand at the end of one, but not within it."""
        leaf = self._leaves[index]
        content = leaf.token.content
        pieces = pieces_of(content, self._chapter.env, leaf.is_html)
        spans = [(piece.start, piece.end) for piece in pieces if piece.kind != "text"]
        texts = (piece for piece in pieces if piece.kind == "text")
        spans += [found.span() for text in texts for found in _INDIVISIBLE.finditer(content, text.start, text.end)]
        spans += [found.span() for found in re.finditer(_BRACKETED_MATH, content)]
        # Before closing emphasis marks a marker would keep them from closing.
        spans += [(found.start() - 1, found.end()) for found in re.finditer(r"(?<=\S)[*_~]+", content)]
        spans += [(found.start(), found.end() + 1) for found in re.finditer(r"(?<!\S)[*_~]+(?=\S)", content)]
        return _united([*spans, *_formulas(content)])

    def _own_paragraph(self, offset: int) -> Spot:
        """With no text above, the markers go below the block that holds the offset."""
        chapter = self._chapter
        if not chapter.blocks:
            return Spot(0)
        block = chapter.block_at(chapter.source.line_of(offset))
        has_text_of_its_own = bool(self._starts) and self._starts[0] < chapter.source.starts[block.end]
        if has_text_of_its_own:
            return self.nearest(self._starts[0] + 1)
        end = chapter.source.starts[block.end - 1] + len(chapter.source.lines[block.end - 1])
        closer = closer_of(block) if block is chapter.blocks[-1] else ""
        return Spot(end, f"\n{closer}\n\n" if closer else "\n\n", "]\n")


def _offset_in_content(leaf: Leaf, offset: int) -> int:
    index = bisect_right(leaf.stretches, offset, key=lambda stretch: stretch[1]) - 1
    inner, outer = leaf.stretches[max(index, 0)]
    limit = leaf.stretches[index + 1][0] if index + 1 < len(leaf.stretches) else len(leaf.token.content)
    return min(inner + offset - outer, limit)


def _after_words(content: str, position: int) -> int:
    """Move back from the start or the end of a line, where a marker could open a definition or undo a line break."""
    start = len(content[:position].rstrip())
    touches_line_break = "\n" in content[start:position] or re.compile(r"[ \t]*(?:\n|\Z)").match(content, position)
    position = start if touches_line_break else position
    return position - content.startswith("\\\n", position - 1) or 1


def _words_in_html(leaf: Leaf, end: int | None = None) -> list[int]:
    """Return where each stretch of words between the tags ends, up to the offset."""
    content = leaf.token.content
    texts = (piece for piece in pieces_of(content, {}, is_html=True) if piece.kind == "text")
    words = ((piece.start, content[piece.start : min(piece.end, end or piece.end)].rstrip()) for piece in texts)
    return [start + len(text) for start, text in words if text.strip()]


def _formulas(content: str) -> list[tuple[int, int]]:
    if "$" not in content:
        return []
    md, spans, position = full_parser(), [], 0
    for token in md.inline.parse(content, md, {}, []):
        if token.type.startswith("math_inline"):
            written = f"{token.markup}{token.content}{token.markup}"
            start = content.find(written, position)
            if start >= 0:
                position = start + len(written)
                spans.append((start, position))
    return spans


def _united(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    united: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if united and start < united[-1][1]:
            united[-1] = united[-1][0], max(end, united[-1][1])
        else:
            united.append((start, end))
    return united
