"""Parsers for Markdown output, which do only the work that finding markers needs.

They run the same rules as the full parsers, and tests hold them to the same results.
"""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline

from citation_syntax import markers_plugin
from citation_syntax.context import wrap_rule
from citations.parsers import block_parser, ready

_next_stop = re.compile(r"[][【［^\ue200\\`$<!]").search


@cache
def narrow_block_parser() -> MarkdownIt:
    return ready(block_parser())


@cache
def narrow_inline_parser() -> MarkdownIt:
    """Only the rules that can hide a marker, and no tokens for text."""
    md = MarkdownIt("commonmark").use(markers_plugin)
    md.disable(["newline", "emphasis", "entity", "citation_url_end", "balance_pairs", "fragments_join"])
    md.inline.ruler.at("text", _skip_text)
    wrap_rule(md.inline.ruler, "link", _only_if_possible)
    md.normalizeLink = str  # type: ignore[method-assign,assignment]
    return ready(md)


def _skip_text(state: StateInline, silent: bool) -> bool:
    start = state.pos
    stop = _next_stop(state.src, start, state.posMax)
    state.pos = stop.start() if stop else state.posMax
    return state.pos > start


def _only_if_possible(link: RuleFuncInlineType) -> RuleFuncInlineType:
    def rule(state: StateInline, silent: bool) -> bool:
        if state.src[state.pos] != "[":
            return False
        if (last := vars(state).get("last_link")) is None:
            last = vars(state)["last_link"] = len(state.src) if "references" in state.env else state.src.rfind("](")
        return state.pos < last and link(state, silent)

    return rule
