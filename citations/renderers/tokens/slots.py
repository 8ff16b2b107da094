"""Handing finished tokens to a host's inline parser: the text holds a slot where each goes, and a rule fills it.

So the host parses each paragraph once, with its own rules, and whatever is no citation stays the host's.
"""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from citation_syntax.context import PRIVATE

FILLINGS = f"{PRIVATE}fillings"  # list[Token | None]: the token for each slot, until it is taken
# markdown-it lets no NUL through, and the angle brackets end a bare URL and count as punctuation beside emphasis.
_OPENER = "<\0"
SLOT = re.compile(r"<\0(\d+)>")
_MATH_CLOSERS = {"$": "$", "\\(": "\\)"}


def slot(index: int) -> str:
    return f"{_OPENER}{index}>"


def slots_plugin(md: MarkdownIt) -> None:
    md.inline.ruler.after("text", "citation_slot", _slot_rule)


def _slot_rule(state: StateInline, silent: bool) -> bool:
    character = state.src[state.pos]
    if character != "<":
        return character in "$\\" and _keep_out_of_math(state, silent)
    found = SLOT.match(state.src, state.pos)
    if not found:
        return False
    if not silent:
        _push(state, int(found[1]))
    state.pos = found.end()
    return True


def _push(state: StateInline, index: int) -> None:
    fillings = state.env[FILLINGS]
    token, fillings[index] = fillings[index], None
    if token:
        if state.pending:
            state.pushPending()
        token.level = state.level
        state.tokens.append(token)
        state.tokens_meta.append(None)


def _keep_out_of_math(state: StateInline, silent: bool) -> bool:
    """A host's math rule would take `$5[1] to $9` for a formula, with the citation in it."""
    text, start = state.src, state.pos
    opener = "$" if text[start] == "$" else text[start : start + 2]
    if opener not in _MATH_CLOSERS or vars(state).setdefault("last_slot", text.rfind(_OPENER)) < start:
        return False
    closer = text.find(_MATH_CLOSERS[opener], start + 1 + text.startswith("$$", start), start + 5000)
    if closer < 0 or text.find(_OPENER, start, closer) < 0:
        return False
    if not silent:
        state.pending += opener[-1]
    state.pos += len(opener)
    return True


def with_slots_inside(tokens: Sequence[Token]) -> Iterator[Token]:
    """Yield the tokens whose content still holds a slot, as an image's does, or one of a host's own kind."""
    for token in tokens:
        if _OPENER in token.content:
            yield token
        yield from with_slots_inside(token.children or ())
