"""The block parser for Markdown output, which takes the commonest blocks in one step each.

Anything unusual falls through to markdown-it's own rules, and tests hold the two parsers to the same blocks.
"""

import re
from functools import cache
from itertools import accumulate, repeat
from operator import add, sub

from markdown_it import MarkdownIt
from markdown_it.parser_block import ParserBlock
from markdown_it.rules_block import StateBlock, heading, list_block, table
from markdown_it.rules_block.table import MAX_AUTOCOMPLETED_CELLS
from markdown_it.token import Token
from markdown_it.utils import EnvType

from citation_syntax.grammar import has_opener
from citations.parsers import block_parser, ready

_MAY_OPEN_BLOCK = "#>-+*_=`~<[|:$!?0123456789 \t\n"
# Nothing writes to a closing token, so one of each serves all.
_PARAGRAPH_CLOSE = Token("paragraph_close", "p", -1)
_ITEM_CLOSE = Token("list_item_close", "li", -1)
_LIST_CLOSE = Token("bullet_list_close", "ul", -1)


@cache
def narrow_block_parser() -> MarkdownIt:
    md = block_parser()
    md.block.ruler.before("front_matter", "common_block", _common_block)
    rules, md.block = md.block.ruler, _ParserBlock()
    md.block.ruler = rules
    return ready(md)


class _ParserBlock(ParserBlock):
    def parse(self, src: str, md: MarkdownIt, env: EnvType, outTokens: list[Token]) -> list[Token]:
        """Build the table of lines with string methods, where `StateBlock` walks the characters."""
        state, lines = StateBlock("", md, env, outTokens), src.split("\n")
        if not lines[-1].strip(" \t"):
            lines.pop()
        lengths = list(map(len, lines))
        state.src, state.lineMax = src, len(lines)
        state.bMarks = [*accumulate(map(add, lengths, repeat(1)), initial=0)]
        state.eMarks = [*map(add, state.bMarks, lengths), len(src)]
        state.bMarks[-1] = len(src)
        state.tShift = [*map(sub, lengths, map(len, map(str.lstrip, lines, repeat(" \t")))), 0]
        state.sCount, state.bsCount = state.tShift[:], [0] * len(state.bMarks)
        if "\t" in src:
            state.sCount[:-1] = [len(line[:n].expandtabs(4)) for line, n in zip(lines, state.tShift, strict=False)]
        self.tokenize(state, 0, state.lineMax)
        return outTokens


def _common_block(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    if state.sCount[line] - state.blkIndent > 3:
        return False
    text, start = state.src, state.bMarks[line] + state.tShift[line]
    first = text[start]
    below = state.bMarks[line + 1] + state.tShift[line + 1]
    if text[below : below + 1] in "|:-" and text.find("|", start, state.eMarks[line]) >= 0:
        return _table(state, line, end_line)
    if _is_plain(text, start):
        return _paragraph(state, line, start)
    if first == "#":
        return heading(state, line, end_line, False)
    is_outermost = not state.level and not state.tShift[line]
    if first == "`":
        return is_outermost and _fence(state, line, start)
    if text.startswith("- ", start) and _is_plain(text, start + 2):
        return (is_outermost and _one_line_bullets(state, line)) or list_block(state, line, end_line, False)
    return first in "0123456789" and list_block(state, line, end_line, False)


def _is_plain(text: str, start: int) -> bool:
    """Text that starts so can neither open a block nor underline or end a paragraph."""
    first = text[start : start + 1]
    return first not in _MAY_OPEN_BLOCK or (text.startswith("**", start) and text[start + 2 : start + 3].isalnum())


def _add_paragraph(state: StateBlock, line: int, end: int, level: int, content: str) -> None:
    opener = Token("paragraph_open", "p", 1, {}, [line, end], level, None, "", "", "", {})
    inline = Token("inline", "", 0, {}, [line, end], level + 1, None, content.strip(" \t\n"), "", "", {})
    state.tokens += (opener, inline, _PARAGRAPH_CLOSE)


def _one_line_bullets(state: StateBlock, line: int) -> bool:
    text, starts, end = state.src, state.bMarks, line
    while text.startswith("- ", starts[end]) and _is_plain(text, starts[end] + 2):
        end += 1
    following = state.skipEmptyLines(end)
    if following < state.lineMax and (following == end or text[starts[following]] in "- \t"):
        return False
    state.tokens.append(Token("bullet_list_open", "ul", 1, {}, [line, end], markup="-"))
    for item in range(line, end):
        state.tokens.append(Token("list_item_open", "li", 1, {}, [item, item + 1], 1))
        _add_paragraph(state, item, item + 1, 2, text[starts[item] + 2 : state.eMarks[item]])
        state.tokens.append(_ITEM_CLOSE)
    state.tokens.append(_LIST_CLOSE)
    state.line = end
    return True


def _paragraph(state: StateBlock, line: int, start: int) -> bool:
    text, end = state.src, line + 1
    while end < state.lineMax and (below := state.bMarks[end] + state.tShift[end]) < state.eMarks[end]:
        if not _is_plain(text, below):
            is_next_item = 0 <= state.sCount[end] == state.listIndent < state.blkIndent and text.startswith("- ", below)
            if is_next_item:
                break
            return False
        end += 1
    content = text[start : state.eMarks[line]] if end == line + 1 else state.getLines(line, end, state.blkIndent, False)
    _add_paragraph(state, line, end, state.level, content)
    state.line = end
    return True


def _fence(state: StateBlock, line: int, start: int) -> bool:
    text, first_end = state.src, state.eMarks[line]
    info = text[start + 3 : first_end]
    closer = text.find("```", first_end)
    if not text.startswith("```", start) or "`" in info or closer < 0 or not text.startswith("\n```\n", closer - 1):
        return False
    content = text[first_end + 1 : closer]
    state.line = line + content.count("\n") + 2
    state.tokens.append(Token("fence", "code", 0, {}, [line, state.line], 0, None, content, "```", info))
    return True


def _table(state: StateBlock, line: int, end_line: int) -> bool:
    """Emit only the cells that could hold a marker, and nothing for rows."""
    if not table(state, line, end_line, True):
        return False
    text, opener = state.src, state.push("table_open", "table", 1)
    parent, state.parentType = state.parentType, "table"
    terminators = state.md.block.ruler.getRules("blockquote")
    row, width, missing = line, 0, 0
    while row < end_line:
        written = text[state.bMarks[row] + state.tShift[row] : state.eMarks[row]].strip()
        if row > line:
            if not written or not 0 <= state.sCount[row] - state.blkIndent < 4:
                break
            if written[0] != "|" and any(rule(state, row, end_line, True) for rule in terminators):
                break
        cells = (
            [c.replace("\\|", "|") for c in re.split(r"(?<!\\)\|", written)] if "\\|" in written else written.split("|")
        )
        cells = cells[not cells[0] : len(cells) - (not cells[-1])]
        width = width or len(cells)
        if (missing := missing + width - len(cells)) > MAX_AUTOCOMPLETED_CELLS:
            break
        for cell in filter(has_opener, cells[:width]):
            state.tokens.append(Token("inline", "", 0, {}, [row, row + 1], state.level, None, cell.strip()))
        row += 1 + (row == line)
    state.push("table_close", "table", -1)
    opener.map, state.line, state.parentType = [line, row], row, parent
    return True
