"""What must stand where a marker was removed, so that the text around it keeps its structure on GitHub."""

import re

from markdown_it.token import Token

from citations.escaping import ZERO_WIDTH
from citations.parsing.block_parser import shared_block_parser
from citations.parsing.document import PARAGRAPH
from citations.parsing.scanning import Occurrence

INVISIBLE = "<!---->"
_CONTEXT = 60  # characters that are looked at before a run
_JOINING_PAIRS = ("``", "**", "__", "~~", "$$", "](", "][", "![", "]:")
# One line does not show these: the underline of a heading or of a table's head, a definition, display math.
_OPENER_OF_MANY_LINES = r"=+\Z|[:| \t]*-[-:| \t]*\Z|\[[^][]+]:|\$\$"
# Between punctuation and a letter, as in `**Note:**it`, asterisks neither close nor open emphasis.
_CLOSES_AFTER_PUNCTUATION = r"[^\w\s*~](?:\*{1,3}|~~)\Z|[^\s_]_{1,3}\Z"
_OPENS_BEFORE_PUNCTUATION = r"(?:\*{1,3}|~~)[^\w\s*~]|_{1,3}[^\s_]"


class Gaps:
    """Takes the removed runs of a text in order, since two on a line may bare what neither would alone."""

    def __init__(self) -> None:
        self._last: Occurrence | None = None
        self._line = ""  # what is left of the line, up to the end of the last run

    def filler_for(self, run: Occurrence) -> str:
        if run.text.startswith("\n"):
            return ""  # a whole line goes, and its neighbours stay lines of their own
        before = self._left_before(run)
        if _would_change_block(run, before.lstrip(" \t")):
            filler = ZERO_WIDTH
        else:
            filler = separator_at(run) if _would_join(before, run.after) else ""
        self._last, self._line = run, (before + filler)[-_CONTEXT:]
        return filler

    def _left_before(self, run: Occurrence) -> str:
        if not self._last or self._last.leaf is not run.leaf:
            return run.before
        between = run.leaf.token.content[self._last.offset + len(self._last.text) : run.offset]
        return run.before if "\n" in between else self._line + between


def separator_at(run: Occurrence) -> str:
    """Return markup that shows nothing. A comment will not do after a stray `<!--`, which it would close."""
    earlier = run.leaf.token.content[max(0, run.offset - 2000) : run.offset]
    return "<wbr>" if earlier.rfind("<!--") > earlier.rfind("-->") else INVISIBLE


def _would_change_block(run: Occurrence, before: str) -> bool:
    line = (before + run.after).strip(" \t")
    if line[:1].isalpha():
        return False
    mark = mark_before_content(run)
    if run.leaf.is_heading and mark == "#":
        return set(line) == {"#"}  # they would be the heading's closing marks
    if _could_complete_rule(run, line):
        return True
    if run.leaf.is_cell and mark == "|":
        return not line and not _is_pipe_next(run)  # the row would lose a cell
    if run.leaf.is_cell and not line:
        return not _stands_before_row(run)
    return not line or (_opens_block(line) and not _opens_block(f"{before}%{run.after}"))


def _could_complete_rule(run: Occurrence, line: str) -> bool:
    """With its bullet, `**` is a thematic break. And a table's head of dashes would underline the line above."""
    is_in_body = run.leaf.is_cell and run.leaf.source.line_of(run.start) > run.leaf.block.first
    return bool(line) and not line.strip("*-: \t") and not is_in_body


def mark_before_content(run: Occurrence) -> str:
    """Return the last character of the block's own syntax, such as a bullet or a pipe."""
    start = run.leaf.span(0, 1)[0]
    return run.leaf.source.text[max(0, start - _CONTEXT) : start].rstrip(" \t")[-1:]


def _is_pipe_next(run: Occurrence) -> bool:
    return re.compile(r"[ \t]*\|").match(run.leaf.source.text, run.end) is not None


def _stands_before_row(run: Occurrence) -> bool:
    """Where rows open with a pipe, a marker before that pipe was never meant as a cell."""
    source = run.leaf.source
    rows_open_with_pipe = source.lines[run.leaf.block.first].lstrip().startswith("|")
    return rows_open_with_pipe and re.compile(r"[ \t]*\|[ \t]*\S").match(source.text, run.end) is not None


def _opens_block(line: str) -> bool:
    if re.match(_OPENER_OF_MANY_LINES, line):
        return True
    parser, tokens = shared_block_parser(), list[Token]()
    parser.block.parse(line, parser, {}, tokens)
    return not tokens or tokens[0].type != PARAGRAPH


def _would_join(before: str, after: str) -> bool:
    last, first = before[-1:], after[:1]
    if last + first in _JOINING_PAIRS or last in ("<", "&"):
        return True
    loses_closer = first.isalnum() and re.search(_CLOSES_AFTER_PUNCTUATION, before[-4:])
    loses_opener = last.isalnum() and re.match(_OPENS_BEFORE_PUNCTUATION, after)
    return bool(loses_closer or loses_opener)
