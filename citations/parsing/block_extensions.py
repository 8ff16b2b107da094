"""The block rules beyond GitHub's: front matter, display math, and MkDocs' admonitions and tabs."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock
from mdit_py_plugins import admon, dollarmath, front_matter

_YAML_OPENING = r"---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*?[\"']?\w[^\n:]*:(?:[ \t]|\n)"
_TOML = r"(?ms)\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$"
_TAB = r'===[!+]{0,2} +"(.*)"[ \t]*'
_FENCES = ("```", "~~~")


@cache
def _library_rule(name: str) -> RuleFuncBlockType:
    md = MarkdownIt("zero").use(admon.admon_plugin).use(front_matter.front_matter_plugin)
    md.use(dollarmath.dollarmath_plugin, allow_blank_lines=False)
    return dict(zip(md.block.ruler.get_active_rules(), md.block.ruler.getRules(""), strict=True))[name]


def _text_of(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _yaml_front_matter(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    if state.level or not re.match(_YAML_OPENING, state.src):
        return False
    return _library_rule("front_matter")(state, line, end_line, silent)


def _toml_front_matter(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    found = None if state.level else re.match(_TOML, state.src)
    if not found:
        return False
    state.line = found[0].count("\n") + 1
    token = state.push("front_matter", "", 0)
    token.content, token.markup, token.map, token.hidden = found[1], "+++", [0, state.line], True
    return True


def _display_math(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    closes_itself = "$$" in _text_of(state, line)[2:]
    is_known_unclosed = line < vars(state).get("unclosed_math_until", 0) and not closes_itself
    if silent or is_known_unclosed:
        return False
    if _library_rule("math_block")(state, line, end_line, silent):
        if not _may_open_code(state.tokens[-1].content):
            return True
        state.tokens.pop()  # GitHub sees code first, which may go on past the formula
        state.line = line
    if not closes_itself:
        # The rule has searched up to the next blank line; to search again from each `$$` would be quadratic.
        vars(state)["unclosed_math_until"] = next((n for n in range(line, end_line) if state.isEmpty(n)), end_line)
    return False


def _may_open_code(formula: str) -> bool:
    return "`" in formula or any(line.lstrip().startswith("~~~") for line in formula.split("\n"))


def _admonition(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    if not silent:
        _align_fences(state, line + 1, _end_of_indented(state, line, end_line))
    return _library_rule("admonition")(state, line, end_line, silent)


def _tab(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Read `=== "Python"` as an admonition with that title."""
    tab = re.fullmatch(_TAB, _text_of(state, line))
    if not tab or silent:
        return bool(tab)
    end = _end_of_indented(state, line, end_line)
    _align_fences(state, line + 1, end)
    opener = state.push("admonition_open", "div", 1)
    opener.meta, opener.content, opener.map = {"tag": "tab"}, tab[1], [line, end]
    state.push("admonition_title_open", "p", 1).map = [line, line + 1]
    title = state.push("inline", "", 0)
    title.content, title.map, title.children = tab[1], [line, line + 1], []
    state.push("admonition_title_close", "p", -1)
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = state.sCount[line] + 4, end
    state.md.block.tokenize(state, line + 1, end)
    state.blkIndent, state.lineMax = outer
    state.push("admonition_close", "div", -1)
    state.line = end
    return True


def _end_of_indented(state: StateBlock, opener: int, end_line: int) -> int:
    lines = (line for line in range(opener + 1, end_line) if not state.isEmpty(line))
    return next((line for line in lines if state.sCount[line] < state.sCount[opener] + 4), end_line)


def _align_fences(state: StateBlock, first: int, end: int) -> None:
    """MkDocs takes a fence at any indentation, where CommonMark would let the paragraph above run on through it."""
    open_fence, indent = "", 0
    for line in range(first, end):
        text = _text_of(state, line)
        if open_fence:
            if text.startswith(open_fence):
                state.sCount[line] = min(state.sCount[line], indent)
                open_fence = ""
        elif text.startswith(_FENCES) and text[0] not in text.lstrip(text[0]):
            follows_text = _text_of(state, line - 1)[:1].isalnum()
            if follows_text and state.sCount[line] >= state.sCount[line - 1] + 4:
                state.sCount[line] = state.sCount[line - 1]
            open_fence, indent = text[: len(text) - len(text.lstrip(text[0]))], state.sCount[line]


RULES: dict[str, RuleFuncBlockType] = {
    "-": _yaml_front_matter,
    "+": _toml_front_matter,
    "$": _display_math,
    "!": _admonition,
    "?": _admonition,
    "=": _tab,
}
