"""The inline rules that turn each run of adjacent markers into one `citation_marker` token."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml, normalizeReference, unescapeAll
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from citation_syntax.context import PRIVATE, SUSPENDED, is_known, wrap_rule
from citation_syntax.grammar import BRACKET, OPENERS, RANGE_DASHES, Kind, Marker, read_marker, read_range, read_stray
from citation_syntax.shields import SHIELD, shield_rule

_SPELLINGS = f"{PRIVATE}spellings"
_URL_BEFORE_MARKER = r"(?:://|www\.)[^\s<\[【［]*+(?=[\[【［](?: ?\^|src\\?_|\d[\d, -]*](?![=\[/])))"


def markers_plugin(md: MarkdownIt) -> None:
    """Recognise citation markers. On its own it renders them as they were written."""
    if "citation_marker" in md.inline.ruler.get_all_rules():
        return
    md.inline.ruler.after("text", "citation_marker", _dispatch)
    md.inline.ruler.push("citation_stray", _stray_rule)
    wrap_rule(md.inline.ruler, "image", _offset_image_text)
    for character in "【［\ue200":
        md.inline.add_terminator_char(character)
    md.add_render_rule("citation_marker", _render_as_written)


def _dispatch(state: StateInline, silent: bool) -> bool:
    """One entry in the host's chain for three rules, since the chain is run at every special character."""
    rule = _RULES.get(state.src[state.pos])
    return rule is not None and SUSPENDED not in state.env and rule(state, silent)


def marker_rule(state: StateInline, silent: bool) -> bool:
    start = state.pos
    # While a link's text is being measured, a marker must count as plain brackets, or the link breaks.
    if silent or state.src[start] not in OPENERS:
        return False
    markers, end = read_run(state.src, start, state.posMax, state.env)
    return end > start and _push(state, markers, end)


def read_run(text: str, start: int, limit: int, env: EnvType) -> tuple[tuple[Marker, ...], int]:
    """Return the adjacent markers that begin at `start`, and where they end."""
    seen: dict[str, Marker | None] = env.get(_SPELLINGS) or env.setdefault(_SPELLINGS, {})
    markers: list[Marker] = []
    end = start
    while end < limit and text[end] in "[【［<" and (match := BRACKET.match(text, end, limit)):
        written = match[0]
        marker = seen.get(written) or seen.setdefault(written, read_marker(match))
        if not marker or (marker.tentative and _belongs_to_host(marker, text, end, env)):
            break
        if marker.tentative and text[match.end() : match.end() + 1] in RANGE_DASHES:
            marker = read_range(text, end, limit) or marker
        markers.append(marker)
        end += len(marker.text)
    return tuple(markers), end


def _belongs_to_host(marker: Marker, text: str, start: int, env: EnvType) -> bool:
    """Tell whether the brackets are a link, a task's box or a span with attributes."""
    if marker.text[0] != "[" or marker.text.endswith(("\\]", ">]", ")")):
        return False
    end = start + len(marker.text)
    following, references = text[end : end + 1], env.get("references", ())
    label = re.compile(r"\[([^][^]+)]").match(text, end) if following == "[" and references else None
    if label and normalizeReference(label[1]) in references and not (marker.kind is Kind.NUMBER and label[1].isdigit()):
        return True
    if marker.kind is Kind.WORD:
        is_task = start == 0 and marker.text in ("[x]", "[X]") and following == " "
        return is_task or following in ("(", "{") or normalizeReference(marker.keys[0]) in references
    if following != "(":
        return False
    if marker.kind is Kind.NUMBER:
        return re.compile(r"\([^\s()]*?(?:/|\.[a-z])[^\s()]*\)").match(text, end) is not None
    return not any(is_known(env, key) for key in marker.keys)


def _push(state: StateInline, markers: tuple[Marker, ...], end: int) -> bool:
    start = state.pos
    shield = getattr(state, SHIELD, None)
    in_math = shield is not None and start < shield.end
    if shield and in_math and shield.opaque:
        return False
    if state.pending:
        state.pushPending()
    state.tokens.append(marker_token(state.src[start:end], markers, start, state.linkLevel > 0, in_math, state.level))
    state.tokens_meta.append(None)
    state.pos = end
    return True


def marker_token(
    text: str, markers: tuple[Marker, ...], offset: int, in_link: bool = False, in_math: bool = False, level: int = 0
) -> Token:
    meta = {"markers": markers, "offset": offset, "in_link": in_link, "in_math": in_math}
    return Token("citation_marker", "", 0, {}, None, level, None, text, "", "", meta)


def _stray_rule(state: StateInline, silent: bool) -> bool:
    if silent or state.src[state.pos] not in "[【［^\ue200" or SUSPENDED in state.env:
        return False
    marker = read_stray(state.src, state.pos, state.posMax)
    return marker is not None and _push(state, (marker,), state.pos + len(marker.text))


def _url_end_rule(state: StateInline, silent: bool) -> bool:
    """Let the host's autolinking see a bare URL only up to the marker that follows it."""
    text, limit = state.src, state.posMax
    if silent or not (url := re.compile(_URL_BEFORE_MARKER).match(text, state.pos, min(limit, state.pos + 4000))):
        return False
    state.src, state.posMax = text[: url.end()], url.end()
    matched = any(rule(state, False) for rule in state.md.inline.ruler.getRules("") if rule is not _dispatch)
    state.src, state.posMax = text, limit
    return matched


_RULES = dict.fromkeys(OPENERS, marker_rule) | dict.fromkeys("$\\<", shield_rule) | dict.fromkeys(":w", _url_end_rule)


def _offset_image_text(image: RuleFuncInlineType) -> RuleFuncInlineType:
    def rule(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if not state.src.startswith("![", start):
            return False
        is_caret = state.src.startswith("^", start + 2) and SUSPENDED not in state.env
        if is_caret and read_run(state.src, start + 1, state.posMax, state.env)[0]:
            return False  # an exclamation, then a citation
        if not image(state, silent):
            return False
        if not silent:
            # The image rule parses its text as a string of its own.
            for token in marker_tokens(state.tokens[-1].children or []):
                token.meta["offset"] += start + 2
                token.meta["in_link"] = True
        return True

    return rule


def marker_tokens(children: Sequence[Token]) -> Iterator[Token]:
    for token in children:
        if token.type == "citation_marker":
            yield token
        elif token.children:
            yield from marker_tokens(token.children)


def _render_as_written(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: EnvType) -> str:
    return escapeHtml(unescapeAll(tokens[index].content))
