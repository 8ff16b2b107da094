"""Our own inline parsers. They are apart from the block parser, whose depth of nesting would make them slow."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline
from markdown_it.utils import EnvType

from citation_syntax.context import READER, wrap_rule
from citation_syntax.markers import add_marker_rules, marker_rule
from citations.parsing.block_parser import ready

_CAN_HIDE_MARKER = ("[", "]", "\\", "`", "$", "<", "![")
_ENCLOSING = (("`", "`"), ("$", "$"), ("<", ">"))  # what opens and closes code, math and tags


def could_hide_markers(text: str, env: EnvType) -> bool:
    """Tell whether it takes the parser to say which markers count. Most paragraphs have no markup around any."""
    if "](" in text or "\\" in text or "references" in env:
        return True
    for opener, closer in _ENCLOSING:
        marker = env[READER].search(text, text.index(opener)) if opener in text else None
        if marker and marker.start() < text.rfind(closer):
            return True
    return False


def with_inline_rules(md: MarkdownIt) -> MarkdownIt:
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    md.enable("strikethrough")
    return md.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)


@cache
def full_parser() -> MarkdownIt:
    return ready(with_inline_rules(MarkdownIt("commonmark")))


def narrow_parser() -> MarkdownIt:
    """Return a parser with only the rules that tell text from code, links and tags."""
    md = MarkdownIt("commonmark").disable(["newline", "emphasis", "entity", "balance_pairs", "fragments_join"])
    wrap_rule(md.inline.ruler, "link", _only_if_possible)
    md.normalizeLink = str  # type: ignore[method-assign,assignment]
    return md


@cache
def marker_parser() -> MarkdownIt:
    """It finds the markers of the dialects in `env[READER]`, and makes no tokens for text."""
    md = narrow_parser().use(add_marker_rules)
    md.inline.ruler.at("text", _text_and_markers)
    md.inline.ruler.disable("citation_marker")
    return ready(md)


@cache
def _stops(openers: str) -> re.Pattern[str]:
    return re.compile("|".join([*map(re.escape, _CAN_HIDE_MARKER), openers]))


def _text_and_markers(state: StateInline, silent: bool) -> bool:
    """Skip text and run the marker rule in one loop, without a round through the chain of rules for each."""
    start, text, end = state.pos, state.src, state.posMax
    search = _stops(state.env[READER].pattern).search
    while stop := search(text, state.pos, end):
        state.pos = stop.start()
        if marker_rule(state, silent):
            continue
        if stop[0] in _CAN_HIDE_MARKER:
            return state.pos > start
        state.pos += 1
    state.pos = end
    return True


def _only_if_possible(link: RuleFuncInlineType) -> RuleFuncInlineType:
    """The rule searches for the closing bracket from each `[`, which is wasted past the last `](`."""

    def rule(state: StateInline, silent: bool) -> bool:
        if state.src[state.pos] != "[":
            return False
        if "last_link" not in vars(state):
            vars(state)["last_link"] = len(state.src) if "references" in state.env else state.src.rfind("](")
        return state.pos < vars(state)["last_link"] and link(state, silent)

    return rule
