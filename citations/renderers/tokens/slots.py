"""Handing finished tokens to a host's inline parser: the text holds a slot where each goes, and a rule fills it.

So the host parses each paragraph once, with its own rules, and whatever is no citation stays the host's.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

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
    if opener not in _MATH_CLOSERS or _last_slot(state) < start:
        return False
    closer = text.find(_MATH_CLOSERS[opener], start + 1 + text.startswith("$$", start), start + 5000)
    if closer < 0 or text.find(_OPENER, start, closer) < 0:
        return False
    if not silent:
        state.pending += opener[-1]
    state.pos += len(opener)
    return True


def _last_slot(state: StateInline) -> int:
    noted: dict[str, int] = vars(state)
    if "last_slot" not in noted:
        noted["last_slot"] = state.src.rfind(_OPENER)
    return noted["last_slot"]


def replace_in_tokens(tokens: Sequence[Token], without_slots: Callable[[str], str]) -> None:
    """A host's rule may take text as it is, slots and all: as an image's text, a formula or an attribute."""
    for token in tokens:
        token.content = without_slots(token.content)
        for name, value in token.attrs.items():
            if isinstance(value, str):
                token.attrs[name] = without_slots(value)
        replace_in_tokens(token.children or (), without_slots)


def host_notes(env: EnvType) -> Mapping[int, dict[str, Any]]:
    """Return the footnotes that the footnote plugin has met so far, by their position."""
    return env["footnotes"].get("list", {}) if "footnotes" in env else {}


def replace_in_inline_notes(env: EnvType, first: int, without_slots: Callable[[str], str]) -> None:
    """The footnote plugin keeps the text of each `^[note]` in `env`, and makes a token of it later."""
    notes = host_notes(env)
    for position in range(first, len(notes)):
        note = notes[position]
        if "content" in note:
            note["content"] = without_slots(note["content"])
            replace_in_tokens(note["tokens"], without_slots)
