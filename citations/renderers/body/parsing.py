"""The parsers of the page and the Word file, which need every inline rule."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin

from citation_syntax.context import IS_NOTE, wrap_rule
from citations.parsing.block_parser import block_parser
from citations.parsing.document import Chapter, parse_chapter
from citations.parsing.inline_parsers import with_inline_rules
from citations.parsing.positions import InputText
from citations.renderers.body.sanitising import StampingRenderer
from citations.renderers.body.syntax import beside_cjk, bracketed_math, with_heading_id
from citations.renderers.tokens.slots import slots_plugin
from citations.settings import Settings

_NOTE = re.compile(r"\[\^[^] \n]{1,200}]")


def page_chapters(texts: Sequence[InputText], settings: Settings) -> list[Chapter]:
    parser = _block_parser()
    footnotes: dict[str, dict[object, object]] = {"refs": {}, "list": {}}
    return [parse_chapter(text, parser, {"footnotes": footnotes, IS_NOTE: settings.is_note}) for text in texts]


def _block_parser() -> MarkdownIt:
    md = block_parser()
    for name in ("heading", "lheading"):
        wrap_rule(md.block.ruler, name, with_heading_id)
    return md


def page_inline_parser() -> MarkdownIt:
    md = with_inline_rules(MarkdownIt("commonmark", {"xhtmlOut": False}, renderer_cls=StampingRenderer))
    md.use(footnote_plugin, inline=False, move_to_end=False)
    wrap_rule(md.inline.ruler, "footnote_ref", _only_at_notes)
    for name in ("emphasis", "strikethrough"):
        wrap_rule(md.inline.ruler, name, beside_cjk)
    md.inline.ruler.after("text", "bracketed_math", bracketed_math)
    return md.use(slots_plugin)


def _only_at_notes(footnote: RuleFuncInlineType) -> RuleFuncInlineType:
    """Unguarded, the rule would break a link's text and take quadratic time on `[^[^…`."""

    def rule(state: StateInline, silent: bool) -> bool:
        is_due = not silent and _NOTE.match(state.src, state.pos)
        return bool(is_due) and footnote(state, silent)

    return rule
