"""Rules that the page and the Word file read beyond those of Markdown output."""

import re
from unicodedata import east_asian_width

from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_BRACKETED_MATH = re.compile(r"\\\(((?:[^\\]|\\[^()])++)\\\)|\\\[(\s(?:[^\\]|\\[^][])++)\\]")
_LIKE_TEX = re.compile(r"\\[a-zA-Z]|[=^_]|^\s*[a-zA-Z]\s*$")
_LIKE_INLINE_TEX = re.compile(r" [ -~]+ |[a-zA-Z](?:\(.*\)|(?: ?[-+*/<>] ?\w)+)")  # \( 2k \), \(f(x)\), \(n + 1\)
_LIKE_MARKER = re.compile(r"[【［]|\[ ?(?:\^|\w+\\?_)")
_HEADING_ID = re.compile(r"(?<!\\)\{:? ?#([\w.:-]+)(?: [^{}]*)?}$")


def beside_cjk(delimiter: RuleFuncInlineType) -> RuleFuncInlineType:
    """CommonMark wants a space on the far side of punctuation, as in `**结论：** 上升`, but CJK text has no spaces."""

    def rule(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.delimiters)
        if not delimiter(state, silent):
            return False
        before = state.src[start - 1 : start]
        after = state.src[state.pos : min(state.pos + 1, state.posMax)]
        touches_cjk = any(east_asian_width(character) in "WFH" for character in before + after)
        if touches_cjk and state.src[start] != "_":
            for added in state.delimiters[count:]:
                added.open, added.close = bool(after.strip()), bool(before.strip())
        return True

    return rule


def bracketed_math(state: StateInline, silent: bool) -> bool:
    r"""`\(…\)` and `\[ … \]` are also escaped brackets, so they must look like TeX, and hold nothing like a marker."""
    found = _BRACKETED_MATH.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    tex = found[1] or found[2]
    is_like_tex = _LIKE_TEX.search(tex) or (found[1] and _LIKE_INLINE_TEX.fullmatch(tex))
    if not is_like_tex or _LIKE_MARKER.search(tex):
        return False
    if not silent:
        state.push("math_inline" if found[1] else "math_inline_double", "math", 0).content = tex
    state.pos = found.end()
    return True


def with_heading_id(heading: RuleFuncBlockType) -> RuleFuncBlockType:
    """Read pandoc's and MkDocs' `## Cost {#cost}` with the blocks, before any anchor is given out."""

    def rule(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
        if not heading(state, line, end_line, silent):
            return False
        if not silent:
            opener, title = state.tokens[-3:-1]
            if given := _HEADING_ID.search(title.content):
                opener.attrs["id"] = given[1]
                title.content = title.content[: given.start()].rstrip()
        return True

    return rule
