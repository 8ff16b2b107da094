"""Our own parsers: GitHub's Markdown with front matter, math and admonitions, within limits."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock

from citation_syntax import definitions_plugin, markers_plugin
from citations.model import CitationsError

MAX_DEPTH = 50
_FRONT_MATTER = r"---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*?[\"']?\w[^\n:]*:(?:[ \t]|\n)"


def block_parser() -> MarkdownIt:
    # A list level costs two, and past the limit markdown-it drops content: leave room to see that and refuse.
    md = MarkdownIt("commonmark", {"maxNesting": 2 * MAX_DEPTH + 4}).enable("table").use(definitions_plugin)
    md.block.ruler.before("table", "front_matter", _front_matter)
    md.block.ruler.before("fence", "math_block", _math_block)
    md.block.ruler.before("fence", "admonition", _admonition, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    md.block.ruler.push("lazy_line", _ends_quote, {"alt": ["blockquote"]})
    return md


@cache
def inline_parser() -> MarkdownIt:
    """A parser of its own, since the nesting that blocks need would make inline recursion slow."""
    return ready(with_inline_rules(MarkdownIt("commonmark")))


def with_inline_rules(md: MarkdownIt) -> MarkdownIt:
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    md.enable("strikethrough").use(markers_plugin)
    return md.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)


def ready(md: MarkdownIt) -> MarkdownIt:
    """Compile the rule chains now: markdown-it does so on first use, where a second thread would see half of them."""
    for ruler in (md.core.ruler, md.block.ruler, md.inline.ruler, md.inline.ruler2):
        ruler.getRules("")
    return md


@cache
def _library_rule(name: str) -> RuleFuncBlockType:
    """Import a plugin only when a report first needs it, which keeps start-up short."""
    from mdit_py_plugins import admon, dollarmath, front_matter

    md = MarkdownIt("zero").use(admon.admon_plugin).use(front_matter.front_matter_plugin)
    md.use(dollarmath.dollarmath_plugin, allow_blank_lines=False)
    return dict(zip(md.block.ruler.get_active_rules(), md.block.ruler.getRules(""), strict=True))[name]


def _front_matter(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    if line or state.level or not state.src.startswith("---") or not re.match(_FRONT_MATTER, state.src):
        return False
    return _library_rule("front_matter")(state, line, end_line, silent)


def _admonition(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    opens = state.src.startswith(("!!! ", "??? ", "???+ "), state.bMarks[line] + state.tShift[line])
    return opens and _library_rule("admonition")(state, line, end_line, silent)


def _math_block(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    if not state.src.startswith("$$", start):
        return False
    closes_itself = state.src.find("$$", start + 2, state.eMarks[line]) > 0
    if line < vars(state).get("unclosed_math_until", 0) and not closes_itself:
        return False
    if _library_rule("math_block")(state, line, end_line, silent):
        if not re.search(r"(?m)^ *(?:```|~~~)", state.tokens[-1].content):
            return True
        state.tokens.pop()  # GitHub sees the fence first, and what follows it is code
        state.line = line
    if not closes_itself:
        # The rule has searched up to the next blank line; to search again from each `$$` would be quadratic.
        vars(state)["unclosed_math_until"] = next((n for n in range(line, end_line) if state.isEmpty(n)), end_line)
    return False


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
