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

HAN_AND_KANA = "\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\U00020000-\U0003ffff"
_CJK = re.compile(f"[{HAN_AND_KANA}\u1100-\u11ff\u3130-\u318f\uac00-\ud7a3]")
_NOTE = re.compile(r"\[\^[^] \n]{1,200}]")
_BRACKETED_MATH = re.compile(r"\\\(((?:[^\\]|\\[^()])++)\\\)|\\\[(\s(?:[^\\]|\\[^][])++)\\]")


def page_chapters(texts: Sequence[InputText]) -> list[Chapter]:
    md = with_inline_rules(MarkdownIt("commonmark", renderer_cls=StampingRenderer))
    md.use(footnote_plugin, inline=False, move_to_end=False)
    wrap_rule(md.inline.ruler, "footnote_ref", _after_citations)
    for name in ("emphasis", "strikethrough"):
        wrap_rule(md.inline.ruler, name, _beside_cjk)
    md.inline.ruler.after("text", "bracketed_math", _bracketed_math)
    parsers = Parsers(block_parser(), md)
    footnotes: dict[str, dict[object, object]] = {"refs": {}, "list": {}}
    return [Chapter(text, parsers, {"footnotes": footnotes}) for text in texts]


def _beside_cjk(delimiter: RuleFuncInlineType) -> RuleFuncInlineType:
    """CommonMark wants a space on the far side of punctuation, as in `**结论：** 上升`, but CJK text has no spaces."""

    def rule(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.delimiters)
        if not delimiter(state, silent):
            return False
        before, after = state.src[start - 1 : start], state.src[state.pos : min(state.pos + 1, state.posMax)]
        if state.src[start] != "_" and _CJK.search(before + after):
            for added in state.delimiters[count:]:
                added.open, added.close = bool(after.strip()), bool(before.strip())
        return True

    return rule


def _after_citations(footnote: RuleFuncInlineType) -> RuleFuncInlineType:
    """Unguarded, the rule would count a note on each parse, break a link's text and take quadratic time on `[^[^…`."""

    def rule(state: StateInline, silent: bool) -> bool:
        is_due = not silent and SUSPENDED in state.env and _NOTE.match(state.src, state.pos)
        return bool(is_due) and footnote(state, silent)

    return rule


def _bracketed_math(state: StateInline, silent: bool) -> bool:
    r"""`\(…\)` and `\[ … \]` are also escaped brackets, so they must look like TeX, and hold nothing like a marker."""
    if not (found := _BRACKETED_MATH.match(state.src, state.pos, state.posMax)):
        return False
    tex = found[1] or found[2]
    if not re.search(r"\\[a-zA-Z]|[=^_]|^\s*[a-zA-Z]\s*$", tex) or re.search(r"[【［]|\[ ?(?:\^|\w+\\?_)", tex):
        return False
    if not silent:
        state.push("math_inline" if found[1] else "math_inline_double", "math", 0).content = tex
    state.pos = found.end()
    return True
