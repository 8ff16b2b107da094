"""Our own block parser: GitHub's Markdown with front matter, math, admonitions and tabs, within limits."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from citation_syntax import definitions_plugin
from citations.model import CitationsError

MAX_DEPTH = 50
_EXTENSION_OPENERS = ("$$", "---", "+++", "!!! ", "??? ", "???+ ", "===")


def block_parser() -> MarkdownIt:
    # A list level costs two, and past the limit markdown-it drops content: leave room to see that and refuse.
    md = MarkdownIt("commonmark", {"maxNesting": 2 * MAX_DEPTH + 4}).enable("table").use(definitions_plugin)
    md.block.ruler.before("fence", "extension", _extension, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    md.block.ruler.push("lazy_line", _ends_quote, {"alt": ["blockquote"]})
    return md


@cache
def shared_block_parser() -> MarkdownIt:
    return ready(block_parser())


def ready(md: MarkdownIt) -> MarkdownIt:
    """Compile the rule chains now: markdown-it does so on first use, where a second thread would see half of them."""
    for ruler in (md.core.ruler, md.block.ruler, md.inline.ruler, md.inline.ruler2):
        ruler.getRules("")
    return md


def _extension(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """One entry in the chain for all extensions, which are imported only when a report has one."""
    start = state.bMarks[line] + state.tShift[line]
    if not state.src.startswith(_EXTENSION_OPENERS, start) or (line and state.src[start] in "-+"):
        return False
    from citations.parsing.block_extensions import RULES

    return RULES[state.src[start]](state, line, end_line, silent)


def _ends_quote(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """A quote reads on through lines without `>` even if it cannot use them, which is quadratic in many quotes."""
    if not silent or state.parentType != "blockquote":
        return False
    above = line - 1
    if state.sCount[above] == 0 and re.compile(r"#{1,6}[ \t]").match(state.src, state.bMarks[above]):
        return True
    read = vars(state)["lazy_lines"] = vars(state).get("lazy_lines", 0) + 1
    if read > 100_000 + 5 * len(state.bMarks):
        raise CitationsError(f"line {line + 1}: past the limit of quotes that alternate with text, without blank lines")
    return False
