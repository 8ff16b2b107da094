"""The inline parser for Markdown output: only the rules that can hide a marker, and no tokens for text."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline

from citation_syntax import markers_plugin
from citation_syntax.context import wrap_rule
from citation_syntax.markers import marker_rule
from citations.parsers import ready

# Text, and code between single backticks.
_plain = re.compile(r"(?:[^][【［^\ue200\\`$<!]++|(?<!`)`[^`]++`(?=[^`]))*+").match


@cache
def narrow_inline_parser() -> MarkdownIt:
    md = MarkdownIt("commonmark").use(markers_plugin)
    md.disable(["newline", "emphasis", "entity", "balance_pairs", "fragments_join"])
    md.inline.ruler.at("text", _text_and_markers)
    wrap_rule(md.inline.ruler, "link", _only_if_possible)
    md.normalizeLink = str  # type: ignore[method-assign,assignment]
    return ready(md)


def _text_and_markers(state: StateInline, silent: bool) -> bool:
    """Skip text and run the marker rule in one loop, without a round through the chain of rules for each."""
    start, text, end = state.pos, state.src, state.posMax
    while plain := _plain(text, state.pos, end):
        state.pos = plain.end()
        if state.pos == end or not marker_rule(state, silent):
            break
    return state.pos > start


def _only_if_possible(link: RuleFuncInlineType) -> RuleFuncInlineType:
    def rule(state: StateInline, silent: bool) -> bool:
        if state.src[state.pos] != "[":
            return False
        if (last := vars(state).get("last_link")) is None:
            last = vars(state)["last_link"] = len(state.src) if "references" in state.env else state.src.rfind("](")
        return state.pos < last and link(state, silent)

    return rule
