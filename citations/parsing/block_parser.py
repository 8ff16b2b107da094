"""Our own block parser: GitHub's Markdown with front matter, math, admonitions and tabs, within limits."""

from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table

from citation_syntax import definitions_plugin
from citations.parsing.quotes import TabAwareBlocks, quotes_plugin
from citations.parsing.rule_choosing import ChoosingRuler

MAX_DEPTH = 50
_EXTENSION_OPENERS = ("$$", "---", "+++", "!!! ", "??? ", "???+ ", "===")


def block_parser() -> MarkdownIt:
    # A list level costs two, and past the limit markdown-it drops content: leave room to see that and refuse.
    md = MarkdownIt("commonmark", {"maxNesting": 2 * MAX_DEPTH + 4})
    md.block = TabAwareBlocks()
    md.block.ruler = ChoosingRuler(md.block.ruler)
    md.use(definitions_plugin).use(quotes_plugin)
    # markdown-it tries a table first. On GitHub a line that opens a fence, a quote or a list is no table's head.
    md.block.ruler.disable("table")
    md.block.ruler.after("list", "github_table", table, {"alt": ["paragraph", "reference"]})
    md.block.ruler.before("fence", "extension", _extension, {"alt": ["paragraph", "reference", "blockquote", "list"]})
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
