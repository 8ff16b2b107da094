"""A `</think>` without its opening tag, which a chat template may have put into the prompt."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markdown_it.token import Token

from citation_syntax.elements import REASONING
from citations.parsing.pieces import pieces_of
from citations.parsing.positions import InputText, offset_in_input

_TAG = rf"<(?P<closes>/)?(?:{'|'.join(REASONING)})>"
_FULL_STOPS = tuple(".!?。！？…")


class LoneTag(NamedTuple):
    start: int
    end: int
    is_below_heading: bool  # so the report had begun, and nothing tells where the reasoning did


def lone_closing_tag(source: InputText, tokens: Iterable[Token]) -> LoneTag | None:
    is_below_heading = False
    for token in tokens:
        is_below_heading |= token.type == "heading_open"
        for start, tag in _tags_in(token, source):
            if not tag["closes"]:
                return None
            end = start + len(tag[0])
            if not _is_only_named(source.text, start, end):
                return LoneTag(start, end, is_below_heading)
    return None


def _tags_in(token: Token, source: InputText) -> Iterator[tuple[int, re.Match[str]]]:
    """Yield the reasoning tags outside code, each with its offset in the input."""
    if token.type not in ("inline", "html_block") or "think" not in token.content:
        return
    stretches = source.locate(token, 0, is_cell=False)
    for piece in pieces_of(token.content, {}, token.type == "html_block"):
        tag = re.compile(_TAG).match(token.content, piece.start)
        if tag and stretches and piece.kind != "text":
            yield offset_in_input(stretches, piece.start), tag


def _is_only_named(text: str, start: int, end: int) -> bool:
    """Reasoning ends with a line or a sentence. A tag within one, or before a space and words, is prose."""
    before = text[text.rfind("\n", 0, start) + 1 : start].rstrip()
    after = text[end : end + 2]
    is_within_sentence = bool(before) and not before.endswith(_FULL_STOPS)
    return is_within_sentence or (after[:1] == " " and bool(after.strip()))
