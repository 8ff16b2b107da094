"""Finding what a new table of contents replaces: the pipeline's placeholder, and an earlier table."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from citations.labels import LABELS, Labels, bare_label
from citations.model import Diagnostic, Severity
from citations.parsing.document import LISTS, PARAGRAPH, Block, Chapter

PLACEHOLDER = "<!-- TOC will be inserted by render stage -->"
_ONLY_A_LINK = r"\[(?!.*(?<!\\)\[\^).*]\(#[^\s()]*\)"
_LONGEST_LABEL = 60

Located = tuple[Chapter, Block]


class OldContents(NamedTuple):
    blocks: Sequence[Located] = ()  # the new table goes where the first of them is
    diagnostics: Sequence[Diagnostic] = ()

    def lines_in(self, chapter: Chapter) -> set[int]:
        return {block.first for owner, block in self.blocks if owner is chapter}


def lines_below_placeholders(chapter: Chapter) -> list[int]:
    """Text right below the comment is not part of it."""
    return [block.first + 1 for block in chapter.blocks if _is_placeholder(chapter, block) and len(block.lines) > 1]


def find_old_contents(chapters: Sequence[Chapter], labels: Labels) -> OldContents:
    blocks = [(chapter, block) for chapter in chapters for block in chapter.shown_blocks]
    names = {"toc", "contents", *(bare_label(known.toc) for known in (labels, *LABELS.values()))}
    table = _earlier_table(blocks, names)
    return OldContents([*_placeholder(blocks, names), *table], _loss(*table[-1]) if table else ())


def _is_placeholder(chapter: Chapter, block: Block) -> bool:
    return block.kind in ("html_block", PARAGRAPH) and chapter.source.lines[block.first].strip() == PLACEHOLDER


def _placeholder(blocks: Sequence[Located], names: Collection[str]) -> list[Located]:
    """Return the comment, and the label above it if there is one."""
    for index, (chapter, block) in enumerate(blocks):
        if _is_placeholder(chapter, block):
            has_label = index > 0 and _is_label(blocks[index - 1][1], names)
            return [blocks[index], blocks[index - 1]] if has_label else [blocks[index]]
    return []


def _earlier_table(blocks: Sequence[Located], names: Collection[str]) -> list[Located]:
    titles: set[str] = set()
    for (chapter, label), (other, block) in pairwise(blocks):
        if block.kind in LISTS and other is chapter and _is_label(label, names):
            titles = titles or {"", *(bare_label(b.tokens[1].content) for _, b in blocks if b.heading_level)}
            if _lists_headings(block, titles):
                return [(chapter, label), (chapter, block)]
    return []


def _is_label(block: Block, names: Collection[str]) -> bool:
    title = block.tokens[1].content if block.could_be_label else ""
    return 0 < len(title) < _LONGEST_LABEL and bare_label(title) in names


def _items_of(block: Block) -> list[str]:
    return [token.content for token in block.tokens if token.type == "inline"]


def _lists_headings(block: Block, titles: Collection[str]) -> bool:
    """目录 also means a directory, and a list of files is not ours to replace."""
    items = _items_of(block)
    strangers = [item for item in items if "](#" not in item and bare_label(item) not in titles]
    return 2 * len(strangers) <= len(items)


def _loss(chapter: Chapter, table: Block) -> list[Diagnostic]:
    """Quote an earlier table that held more than links."""
    if all(re.fullmatch(_ONLY_A_LINK, item) for item in _items_of(table)):
        return []
    message = f"replaced the table of contents: {chapter.text_of(table)}"
    return [Diagnostic("removed_text", Severity.INFO, message, chapter.source.file, table.first + 1, 1)]
