"""Stretches of inline text that change what a marker means: math, and the inside of `<code>` and its like.

They are noted, not consumed, so the host renders them as it always does.
"""

import re
from typing import NamedTuple

from markdown_it.rules_inline import StateInline

from citation_syntax.context import is_known
from citation_syntax.grammar import keys_in

SHIELD = "citation_shield"
VERBATIM_TAG = r"(?i)<(/?)(pre|code|script|style|textarea)(?=[\s>])"
# `$5[1] (in US$)` and `$599[1]，而港版HK$`: two currency signs.
_PRICES = r"\$\d[^$\\]*?(?:\b(?:US|HK|NT|AU|NZ|CA|SG)\$|[\u3000-\u9fff\uff00-\uffef])"
_WHOLE_CODE_SPANS = r"(?s)(?:[^`\\]++|\\.?|(`++)(?:(?!\1(?!`))`*+[^`]++)++\1(?!`))*+"
_BRACKET_MATH = r"\\\[(?!\^)(?:[^][]|\[[^][]*+])*?\\]"


class Shield(NamedTuple):
    end: int
    opaque: bool  # nothing in it is a marker; otherwise it is inline math, where known keys are


def shield_rule(state: StateInline, silent: bool) -> bool:
    character = state.src[state.pos]
    if silent:
        return character == "$" and _skip_dollar_in_link(state)
    current = getattr(state, SHIELD, None)
    if current and state.pos < current.end:
        closes_math = character == "$" and state.pos == current.end - 1 and not current.opaque
        return closes_math and _push_text(state, "$")
    if character == "$":
        return _dollar(state)
    shield = _element(state) if character == "<" else _backslash(state)
    if shield:
        vars(state)[SHIELD] = shield
    # A host's math rule would swallow the citation.
    return bool(shield and not shield.opaque and _holds_known_key(state, shield.end) and _push_text(state, "(", 2))


def _skip_dollar_in_link(state: StateInline) -> bool:
    """While a link's text is being measured, a host's math must not run on past its end, as it cannot on GitHub."""
    closer = _dollars(state)[1]
    runs_past = closer > 0 and state.src.find("](", state.pos, closer) > 0
    state.pos += runs_past
    return runs_past


def _dollars(state: StateInline) -> tuple[str, int]:
    """Return the opener here, and where the same comes next."""
    sign = "$$" if state.src.startswith("$$", state.pos) else "$"
    return sign, _find(state, sign, state.pos + len(sign))


def _dollar(state: StateInline) -> bool:
    text, start = state.src, state.pos
    sign, closer = _dollars(state)
    if closer <= start + len(sign):
        return False
    if text.find("`", start, closer) > 0 and not re.compile(_WHOLE_CODE_SPANS).fullmatch(text, start, closer):
        # The closer may be in code, so this is no math, and a host's rule must not take it for that.
        return _find(state, "[", start) > 0 and _push_text(state, sign, len(sign))
    if sign == "$$":
        vars(state)[SHIELD] = Shield(closer + 2, True)
        return False
    if end := _math_end(state):
        vars(state)[SHIELD] = Shield(end, False)
        return _holds_known_key(state, end) and _push_text(state, "$")
    # A host's laxer rule would take `$5[1] to $9` for math, with the citation in it.
    is_price = text[start + 1].isdigit() and text.find("[", start, closer) > 0
    return (is_price or _holds_known_key(state, closer)) and _push_text(state, "$")


def _math_end(state: StateInline) -> int:
    from mdit_py_plugins.dollarmath.index import math_inline_dollar

    start = state.pos
    is_math = math_inline_dollar(allow_space=False, allow_digits=False)(state, True)
    end, state.pos = state.pos, start
    return end if is_math and not re.compile(_PRICES).match(state.src, start, end) else 0


def _backslash(state: StateInline) -> Shield | None:
    text, start = state.src, state.pos
    if text.startswith("\\(", start):
        closer = _find(state, "\\)", start + 2)
        return Shield(closer + 2, False) if closer >= 0 else None
    if text.startswith("\\[", start) and (formula := re.compile(_BRACKET_MATH).match(text, start)):
        end = formula.end()
        is_padded = text[start + 2].isspace() and text[end - 3].isspace()
        is_whole_line = text[start - 1 : start] in ("", "\n") and text[end : end + 1] in ("", "\n")
        return Shield(end, True) if is_padded or is_whole_line else None
    return None


def _element(state: StateInline) -> Shield | None:
    tags = re.compile(VERBATIM_TAG)
    if not state.md.options["html"] or not (opener := tags.match(state.src, state.pos)) or opener[1]:
        return None
    for tag in tags.finditer(state.src, opener.end()):
        if tag[2].lower() == opener[2].lower():
            return Shield(tag.start(), True) if tag[1] else None
    return None


def _find(state: StateInline, closer: str, start: int) -> int:
    """`str.find` that remembers a miss, so that many openers without a closer take linear time."""
    none_after: dict[str, int] = vars(state).setdefault("citation_misses", {})
    if start >= none_after.get(closer, len(state.src)):
        return -1
    if (found := state.src.find(closer, start)) < 0:
        none_after[closer] = start
    return found


def _holds_known_key(state: StateInline, end: int) -> bool:
    return any(is_known(state.env, key) for key in keys_in(state.src[state.pos : end]))


def _push_text(state: StateInline, text: str, length: int = 1) -> bool:
    state.push("text", "", 0).content = text
    state.pos += length
    return True
