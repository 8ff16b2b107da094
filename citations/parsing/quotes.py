"""Where markdown-it reads a block quote otherwise than GitHub does, or too slowly."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.parser_block import ParserBlock, RuleFuncBlockType
from markdown_it.rules_block import StateBlock

from citation_syntax.context import wrap_rule
from citations.model import CitationsError

_TAB_STOP = 4
_ATX_HEADING = r"#{1,6}[ \t]"


class TabAwareBlocks(ParserBlock):
    """markdown-it counts a nested quote's columns from the outer quote, so a tab there gets the wrong width."""

    def tokenize(self, state: StateBlock, first: int, end: int) -> None:
        if state.parentType == "blockquote" and state.level > 1:
            for line in range(first, end):
                if state.sCount[line] >= 0:  # a lazy line has no `>`
                    state.bsCount[line] = _column_of_content(state.src, state.bMarks[line])
        super().tokenize(state, first, end)


def _column_of_content(text: str, start: int) -> int:
    prefix = text[text.rfind("\n", 0, start) + 1 : start]
    is_within_tab = text.startswith(">\t", start - 1)  # its first column is the space after `>`
    return len(prefix.expandtabs(_TAB_STOP)) + is_within_tab


def quotes_plugin(md: MarkdownIt) -> None:
    wrap_rule(md.block.ruler, "blockquote", _without_indented_marks)
    md.block.ruler.push("lazy_line", _ends_quote, {"alt": ["blockquote"]})


def _without_indented_marks(blockquote: RuleFuncBlockType) -> RuleFuncBlockType:
    """A `>` that is indented like code continues no quote. The rule is shown the space before it instead."""

    def rule(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
        if not _has_mark(state, line):
            return False
        indented = [] if silent or state.is_code_block(line) else list(_indented_marks(state, line, end_line))
        for below in indented:
            state.tShift[below] -= 1
        is_quote = blockquote(state, line, end_line, silent)
        for below in indented:
            state.tShift[below] += 1
        return is_quote

    return rule


def _has_mark(state: StateBlock, line: int) -> bool:
    return state.src.startswith(">", state.bMarks[line] + state.tShift[line])


def _indented_marks(state: StateBlock, first: int, end_line: int) -> Iterator[int]:
    for line in range(first + 1, end_line):
        if not _has_mark(state, line) or state.sCount[line] < state.blkIndent:
            return
        if state.is_code_block(line):
            yield line
            _count_lazy_line(state, line)
            if not state.src[state.bMarks[line - 1] : state.eMarks[line - 1]].strip("> \t"):
                return  # no paragraph is open, so the quote ends here


def _ends_quote(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """A quote reads on through lines without `>` even if it cannot use them, which is quadratic in many quotes."""
    if not silent or state.parentType != "blockquote":
        return False
    above = line - 1
    if state.sCount[above] == 0 and re.compile(_ATX_HEADING).match(state.src, state.bMarks[above]):
        return True
    _count_lazy_line(state, line)
    return False


def _count_lazy_line(state: StateBlock, line: int) -> None:
    read = vars(state)["lazy_lines"] = vars(state).get("lazy_lines", 0) + 1
    if read > 100_000 + 5 * len(state.bMarks):
        raise CitationsError(f"line {line + 1}: past the limit of quotes that alternate with text, without blank lines")
