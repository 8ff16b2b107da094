"""Stretches of inline text that change what a marker means: math, and elements such as `<code>`.

They are noted, not consumed, so a host renders them as it always does.
"""

import re
from enum import Enum, auto

from markdown_it.rules_inline import StateInline, backtick

from citation_syntax.elements import closing_tag_end, concealing_element

_NOTED = "citation_shield"
# `$5[1] (in US$)` and `$599[1]，而港版HK$`: two currency signs.
_PRICES = r"\$\d[^$\\]*?(?:\b(?:US|HK|NT|AU|NZ|CA|SG)\$|[\u3000-\u9fff\uff00-\uffef])"
_BRACKET_MATH = r"\\\[(?!\^)(?:[^][\\]|\\[^][]|\[[^][]*+])*+\\]"  # it may hold `a[i]`, but no other `\[`


class Shield(Enum):
    INLINE_MATH = auto()
    DISPLAY_MATH = auto()
    VERBATIM = auto()


def shield_at(state: StateInline, position: int) -> Shield | None:
    noted: tuple[Shield, int] | None = vars(state).get(_NOTED)
    return noted[0] if noted and position < noted[1] else None


def shield_rule(state: StateInline, silent: bool) -> bool:
    find = _FINDERS.get(state.src[state.pos])
    if find and not silent and not shield_at(state, state.pos):
        vars(state)[_NOTED] = find(state)
    return False


def _dollars(state: StateInline) -> tuple[Shield, int] | None:
    start = state.pos
    sign = "$$" if state.src.startswith("$$", start) else "$"
    closer = _find(state, sign, start + len(sign))
    if closer <= start + len(sign) or _is_in_code(state, closer):
        return None
    if sign == "$$":
        return Shield.DISPLAY_MATH, closer + 2
    end = _inline_math_end(state)
    return (Shield.INLINE_MATH, end) if end else None


def _is_in_code(state: StateInline, closer: int) -> bool:
    """Code binds more tightly than math, so a dollar sign in it closes nothing."""
    if state.src.find("`", state.pos, closer) < 0:
        return False
    probe = StateInline(state.src[state.pos : closer + 2000], state.md, state.env, [])
    length = closer - state.pos
    while (opener := probe.src.find("`", probe.pos, length)) >= 0:
        probe.pos = opener
        backtick(probe, True)
    return probe.pos > length


def _inline_math_end(state: StateInline) -> int:
    from mdit_py_plugins.dollarmath.index import math_inline_dollar

    start = state.pos
    is_math = math_inline_dollar(allow_space=False, allow_digits=False)(state, True)
    end, state.pos = state.pos, start
    return end if is_math and not re.compile(_PRICES).match(state.src, start, end) else 0


def _backslash(state: StateInline) -> tuple[Shield, int] | None:
    text, start = state.src, state.pos
    if text.startswith("\\(", start):
        closer = _find(state, "\\)", start + 2)
        return (Shield.INLINE_MATH, closer + 2) if closer >= 0 else None
    formula = re.compile(_BRACKET_MATH).match(text, start) if text.startswith("\\[", start) else None
    if not formula:
        return None
    end = formula.end()
    is_padded = text[start + 2].isspace() and text[end - 3].isspace()
    is_whole_line = text[start - 1 : start] in ("", "\n") and text[end : end + 1] in ("", "\n")
    return (Shield.DISPLAY_MATH, end) if is_padded or is_whole_line else None


def _element(state: StateInline) -> tuple[Shield, int] | None:
    name = concealing_element(state.src, state.pos) if state.md.options["html"] else ""
    end = closing_tag_end(state.src, name, state.pos, vars(state).setdefault("citation_closers", {})) if name else 0
    return (Shield.VERBATIM, end) if end else None


def _find(state: StateInline, closer: str, start: int) -> int:
    """`str.find` that remembers a miss, so that many openers without a closer take linear time."""
    none_after: dict[str, int] = vars(state).setdefault("citation_misses", {})
    if start >= none_after.get(closer, len(state.src)):
        return -1
    found = state.src.find(closer, start)
    if found < 0:
        none_after[closer] = start
    return found


_FINDERS = {"$": _dollars, "\\": _backslash, "<": _element}
