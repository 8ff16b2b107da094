"""The inline rule that turns each run of adjacent markers into one `citation_marker` token."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml, unescapeAll
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from citation_syntax.context import READER, wrap_rule
from citation_syntax.dialects import Reader, named, reader_of
from citation_syntax.marker import Kind, Marker
from citation_syntax.shields import Shield, shield_at, shield_rule


def markers_plugin(md: MarkdownIt) -> None:
    """Recognise citation markers. On its own it renders them as they were written."""
    if "citation_marker" in md.inline.ruler.get_all_rules():
        return
    add_marker_rules(md)
    for character in "【［\ue200":
        md.inline.add_terminator_char(character)
    md.add_render_rule("citation_marker", _render_as_written)


def add_marker_rules(md: MarkdownIt) -> None:
    md.inline.ruler.after("text", "citation_marker", marker_rule)
    md.inline.ruler.after("citation_marker", "citation_shield", shield_rule)
    wrap_rule(md.inline.ruler, "image", _offset_image_text)


@cache
def _default_reader() -> Reader:
    """The other dialects are ordinary Markdown until the whole report shows that they cite."""
    return reader_of(named("keys", "dead", "numbers"))


def marker_rule(state: StateInline, silent: bool) -> bool:
    # While a link's text is being measured, a marker must count as plain brackets, or the link breaks.
    if silent:
        return False
    start = state.pos
    markers, end = _run_at(state, start)
    if not markers:
        return False
    shield = shield_at(state, start)
    if shield and _hides(shield, markers):
        return False
    if state.pending:
        state.pushPending()
    token = marker_token(state.src[start:end], markers, start, state.linkLevel > 0, shield is not None)
    token.level = state.level
    state.tokens.append(token)
    state.tokens_meta.append(None)
    state.pos = end
    return True


def _hides(shield: Shield, markers: Sequence[Marker]) -> bool:
    """A number in any math is noted, since it may cite after all. A key is noted only in inline math."""
    if shield is Shield.DISPLAY_MATH:
        return any(marker.kind is not Kind.NUMBER for marker in markers)
    return shield is Shield.VERBATIM


def _run_at(state: StateInline, start: int) -> tuple[tuple[Marker, ...], int]:
    reader: Reader = state.env.get(READER) or _default_reader()
    return reader.read_run(state.src, start, state.posMax, state.env)


def marker_token(text: str, markers: tuple[Marker, ...], offset: int, in_link: bool, in_math: bool) -> Token:
    meta = {"markers": markers, "offset": offset, "in_link": in_link, "in_math": in_math, "in_image": False}
    return Token("citation_marker", "", 0, {}, None, 0, None, text, "", "", meta)


def _offset_image_text(image: RuleFuncInlineType) -> RuleFuncInlineType:
    def rule(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if not state.src.startswith("![", start) or _is_exclamation(state):
            return False
        if not image(state, silent):
            return False
        if not silent:
            _place_in_parent(state, state.tokens[-1].children or [], start + len("!["))
        return True

    return rule


def _place_in_parent(state: StateInline, image_text: Sequence[Token], start: int) -> None:
    """An image's text is parsed as a string of its own, which knows neither its offset nor the formula around it."""
    for token in marker_tokens(image_text):
        offset = token.meta["offset"] + start
        token.meta.update(offset=offset, in_link=True, in_image=True)
        if shield := shield_at(state, offset):
            token.meta["in_math"] = True
            token.type = "text" if _hides(shield, token.meta["markers"]) else token.type


def _is_exclamation(state: StateInline) -> bool:
    """As in `It worked![^a](twice)`."""
    if not state.src.startswith("![^", state.pos):
        return False
    markers, _ = _run_at(state, state.pos + 1)
    return bool(markers) and markers[0].kind is Kind.CARET


def marker_tokens(children: Sequence[Token]) -> Iterator[Token]:
    for token in children:
        if token.type == "citation_marker":
            yield token
        elif token.children:
            yield from marker_tokens(token.children)


def _render_as_written(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: EnvType) -> str:
    return escapeHtml(unescapeAll(tokens[index].content))
