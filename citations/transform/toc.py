"""The table of contents."""

import re
from bisect import insort
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from markdown_it.token import Token

from citations.document import LISTS, Block, Chapter
from citations.model import Diagnostic, Severity
from citations.styles.spans import Span, plain
from citations.transform import building
from citations.transform.headings import Heading, read_headings, with_anchors
from citations.transform.labels import LABELS, Labels, bare_label

PLACEHOLDER = "<!-- TOC will be inserted by render stage -->"
_ONLY_A_LINK = r"\[(?!.*(?<!\\)\[\^).*]\(#[^\s()]*\)"
_NEVER_LISTED = ("参考文献", "References", "目录", "Table of Contents", "TOC")


class Contents:
    """Its place is taken before the numbering, as an old table cites nothing, and it is filled in after."""

    def __init__(self, chapters: Sequence[Chapter], labels: Labels) -> None:
        self._label = labels.toc
        self._unlisted = {name.casefold() for name in (*_NEVER_LISTED, labels.toc, labels.references)}
        self._blocks = [(chapter, block) for chapter in chapters for block in chapter.blocks if not block.is_removed]
        self._names = {"toc", "contents", *(bare_label(known.toc) for known in (labels, *LABELS.values()))}
        self._old_table = self._earlier_table()
        self._old = self._placeholder() + self._old_table
        self.diagnostics: list[Diagnostic] = []
        for _, block in self._old:
            block.is_removed = True

    def _placeholder(self) -> list[tuple[Chapter, Block]]:
        """Return the comment, and the label above it if there is one."""
        for index, (chapter, block) in enumerate(self._blocks):
            is_comment = block.kind in ("html_block", "paragraph_open")
            if is_comment and chapter.source.lines[block.first].strip() == PLACEHOLDER:
                chapter.split(block.first + 1)
                above = [pair for pair in self._blocks[max(0, index - 1) : index] if self._is_label(pair[1])]
                return [(chapter, chapter.blocks[chapter.index_at(block.first)]), *above]
        return []

    def _earlier_table(self) -> list[tuple[Chapter, Block]]:
        for (chapter, label), (other, block) in pairwise(self._blocks):
            if block.kind in LISTS and other is chapter and self._is_label(label) and self._lists_headings(block):
                return [(chapter, label), (chapter, block)]
        return []

    def _is_label(self, block: Block) -> bool:
        return block.could_be_label and len(title := block.tokens[1].content) < 60 and bare_label(title) in self._names

    def _lists_headings(self, block: Block) -> bool:
        """目录 also means a directory, and a list of files is not ours to replace."""
        items = [token.content for token in block.tokens if token.type == "inline"]
        unlinked = [bare_label(item) for item in items if "](#" not in item]
        return 2 * sum(item not in self._titles for item in unlinked) <= len(items)

    @cached_property
    def _titles(self) -> set[str]:
        return {bare_label(block.tokens[1].content) for _, block in self._blocks if block.heading_level}

    def insert(self, chapters: Sequence[Chapter], prefix: str) -> tuple[int, list[Heading]]:
        """Return the number of entries, and the headings of the finished report. No headings, no table."""
        headings = read_headings(chapters)
        listed = [h for h in headings if h.is_own and h.token.tag in ("h2", "h3") and self._is_listed(plain(h.spans))]
        if not listed:
            for _, block in self._old:
                block.is_removed = False
            return 0, with_anchors(read_headings(chapters))
        first = next((heading for heading in listed if heading.token.tag == "h2"), listed[0])
        chapter, block = self._old[0] if self._old else (first.chapter, first.block)
        table = chapter.insert(block.first, building.heading(self._label, "citation-toc-label"))
        # The table's own heading counts among the repeats.
        own = Heading(chapter, table, table.tokens[0], [Span(self._label)], self._label)
        order = {chapter: n for n, chapter in enumerate(chapters)}
        insort(headings, own, key=lambda heading: (order[heading.chapter], heading.block.first, heading.block.end))
        with_anchors(headings)
        table.tokens += _nested(listed, prefix)
        if self._old_table:
            self._account_for(*self._old_table[-1])
        return len(listed), headings

    def _account_for(self, chapter: Chapter, old: Block) -> None:
        """Quote an earlier table that held more than links."""
        if not all(re.fullmatch(_ONLY_A_LINK, token.content) for token in old.tokens if token.type == "inline"):
            message = f"replaced the table of contents: {chapter.source.between(old.first, old.end)}"
            place = chapter.source.file, old.first + 1, 1
            self.diagnostics.append(Diagnostic("removed_text", Severity.INFO, message, *place))

    def _is_listed(self, title: str) -> bool:
        return bool(title) and title.strip("*_ ").casefold() not in self._unlisted


def _nested(listed: Sequence[Heading], prefix: str) -> list[Token]:
    sections: list[tuple[Heading, list[Heading]]] = []
    for heading in listed:
        if heading.token.tag == "h3" and sections and sections[-1][0].token.tag == "h2":
            sections[-1][1].append(heading)
        else:
            sections.append((heading, []))

    def entry(heading: Heading, below: Sequence[Heading] = ()) -> list[Token]:
        spans = [Span(span.text, f"#{prefix}{heading.anchor}", span.tags) for span in heading.spans]
        return building.item(building.Line(spans), building.bullets(map(entry, below)) if below else ())

    return building.bullets((entry(*section) for section in sections), "citation-toc")
