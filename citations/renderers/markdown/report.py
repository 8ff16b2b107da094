"""The Markdown renderer: it copies the input, and writes only what the plan replaces or inserts."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby

from citations.citing.chapter_labels import defined_label
from citations.edits import Edits, Insertion, Node, laid_out
from citations.parsing.cut_off import closer_of
from citations.parsing.document import DEFINITION, LISTS, Block, Chapter
from citations.plan import Plan
from citations.renderers.markdown.citations import CitationWriter
from citations.renderers.markdown.generated import SectionWriter

_WHITESPACE = " \t\r\n"


def render_markdown(plan: Plan) -> str:
    link_labels = _link_labels(plan)
    citations = CitationWriter(plan.settings.link, link_labels)
    sections = SectionWriter(citations, plan.settings.link, link_labels)
    first, last = plan.chapters[0].source, plan.chapters[-1]
    written = (
        _ChapterWriter(chapter, edits, citations, sections).write(is_followed=chapter is not last)
        for chapter, edits in zip(plan.chapters, plan.edits, strict=True)
    )
    texts = list(filter(None, written))
    return "".join([first.bom, *(text + _gap(text, first.newline) for text in texts[:-1]), *texts[-1:]])


def _link_labels(plan: Plan) -> set[str]:
    """Return the labels that the finished report defines as links."""
    labels: set[str] = set()
    for chapter, edits in zip(plan.chapters, plan.edits, strict=True):
        if "references" in chapter.env:
            deleted = {defined_label(chapter, block) for block in chapter.blocks if block.first in edits.deletions}
            labels |= chapter.env["references"].keys() - deleted
    return labels


def _gap(text: str, newline: str) -> str:
    """Return what must follow the text so that it ends with a blank line."""
    ending = text[len(text.rstrip(_WHITESPACE)) :].replace("\r\n", "\n").replace("\r", "\n")
    if len(ending) == len(text):
        return ""
    return newline * max(2 - ending.count("\n"), not ending.endswith("\n"))


class _ChapterWriter:
    def __init__(self, chapter: Chapter, edits: Edits, citations: CitationWriter, sections: SectionWriter) -> None:
        self._chapter, self._edits, self._citations, self._sections = chapter, edits, citations, sections
        self._source, self._newline = chapter.source, chapter.source.newline
        self._starts = [replacement.occurrence.start for replacement in edits.replacements]

    def write(self, is_followed: bool) -> str:
        """Copy the stretches of blocks that stay, and between them write what changes."""
        groups = groupby(laid_out(self._chapter, self._edits), self._stays)
        stretches = [list(parts) for _, parts in groups]
        if not stretches:
            return self._source.written
        next_parts = [*(parts[0] for parts in stretches[1:]), None]
        out, line, above = [""], 0, None
        for parts, following in zip(stretches, next_parts, strict=True):
            if self._stays(parts[0]):
                above = parts[-1]
                end = following.first if following else len(self._source.lines)
                out.append(self._copy(line, end))
                is_last_block = end == len(self._source.lines)
                if is_last_block and (following or is_followed):
                    out[-1] += self._closer(above, out[-1])
            elif following or any(isinstance(part, Insertion) for part in parts):
                text, line = self._change(parts, above, following)
                out += [_gap(out[-1], self._newline), text]
            else:
                out[-1] = _without_blank_lines_at_end(out[-1])
        return "".join(out)

    def _stays(self, part: Block | Insertion) -> bool:
        return isinstance(part, Block) and part.first not in self._edits.deletions

    def _copy(self, first_line: int, end_line: int) -> str:
        start, end = self._source.starts[first_line], self._source.starts[end_line]
        replacements = self._edits.replacements[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        return self._citations.apply(self._source, replacements, start, end)

    def _closer(self, block: Block | Insertion, written: str) -> str:
        closer = closer_of(block) if isinstance(block, Block) else ""
        line_break = "" if written.endswith(("\n", "\r")) else self._newline
        return line_break + closer + self._newline if closer else ""

    def _change(
        self, parts: Sequence[Block | Insertion], above: Block | Insertion | None, below: Block | Insertion | None
    ) -> tuple[str, int]:
        """Return the text for a stretch of deleted blocks and insertions, and the line from which copying goes on."""
        nodes = [node for part in parts if isinstance(part, Insertion) for node in part.nodes]
        end = max(part.end if isinstance(part, Block) else part.first for part in parts)
        lines = [self._sections.write(nodes)] if nodes else []
        if isinstance(below, Block):
            if self._would_run_on(nodes[-1] if nodes else above, below):
                lines += ["", "<!-- -->"] if nodes else ["<!-- -->", ""]
            if nodes and below.first == end:
                lines.append("")
            end = end if nodes else below.first
        return "".join(line + "\n" for line in lines).replace("\n", self._newline), end

    def _would_run_on(self, above: Node | Block | Insertion | None, below: Block) -> bool:
        """Tell whether a blank line would fail to end what is above."""
        is_indented = self._source.lines[below.first].startswith(("  ", "\t"))
        markup = below.tokens[0].markup if below.kind in LISTS else None
        if isinstance(above, Node):
            return is_indented or (above.kind, markup) in (("bullets", "-"), ("ordered", "."))
        if not isinstance(above, Block):
            return False
        if above.kind in LISTS:
            return is_indented or above.tokens[0].markup == markup
        return (above.kind == DEFINITION and is_indented) or above.kind == below.kind == "code_block"


def _without_blank_lines_at_end(text: str) -> str:
    content = text.rstrip(_WHITESPACE)
    return content + "".join(re.findall(r"^[ \t]*(?:\r\n?|\n)?", text[len(content) :]))
