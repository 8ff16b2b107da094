"""The parsers of the page and the Word file, which need every inline rule."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin

from citation_syntax.context import SUSPENDED, wrap_rule
from citations.document import Chapter, Parsers
from citations.parsers import block_parser, with_inline_rules
from citations.positions import InputText
from citations.renderers.body.sanitising import StampingRenderer
from citations.renderers.body.syntax import beside_cjk, bracketed_math, with_heading_id

_NOTE = re.compile(r"\[\^[^] \n]{1,200}]")


def page_chapters(texts: Sequence[InputText]) -> list[Chapter]:
    parsers = Parsers(_block_parser(), _inline_parser())
    footnotes: dict[str, dict[object, object]] = {"refs": {}, "list": {}}
    return [Chapter(text, parsers, {"footnotes": footnotes}) for text in texts]


def _block_parser() -> MarkdownIt:
    md = block_parser()
    for name in ("heading", "lheading"):
        wrap_rule(md.block.ruler, name, with_heading_id)
    return md


def _inline_parser() -> MarkdownIt:
    md = with_inline_rules(MarkdownIt("commonmark", renderer_cls=StampingRenderer))
    md.use(footnote_plugin, inline=False, move_to_end=False)
    wrap_rule(md.inline.ruler, "footnote_ref", _after_citations)
    for name in ("emphasis", "strikethrough"):
        wrap_rule(md.inline.ruler, name, beside_cjk)
    md.inline.ruler.after("text", "bracketed_math", bracketed_math)
    return md


def _after_citations(footnote: RuleFuncInlineType) -> RuleFuncInlineType:
    """Unguarded, the rule would count a note on each parse, break a link's text and take quadratic time on `[^[^…`."""

    def rule(state: StateInline, silent: bool) -> bool:
        is_due = not silent and SUSPENDED in state.env and _NOTE.match(state.src, state.pos)
        return bool(is_due) and footnote(state, silent)

    return rule
