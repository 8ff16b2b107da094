"""Tongyi's `<qwen:cite id="id_3">words</qwen:cite>`: the words stay, and the closing tag becomes their citation."""

import re

from markdown_it.utils import EnvType

from citation_syntax.marker import Kind, Marker

OPENERS = ("<qwen:", "</qwen:", "[")
_OPENING, _CLOSING = "<qwen:cite", "</qwen:cite>"
_TAG = r"</?qwen:[^<>\n`]*>"
_OWN_NUMBER = r"\[[0-9][0-9, –-]*](?!\()"
_LONGEST_QUOTATION = 5000


def read(text: str, start: int, end: int, env: EnvType) -> Marker | None:
    if text[start] == "[":
        return _quoted_number(text, start, end)
    tag = re.compile(_TAG).match(text, start, end)
    if not tag:
        return None
    if tag[0] == _CLOSING:
        opening = _open_tag_before(text, start)
    else:
        opening = tag[0] if tag[0].startswith(_OPENING) and not _is_closed(text, tag.end()) else ""
    if numbers := tuple(re.findall(r"\bid_([0-9]{1,6})\b", opening)):
        return Marker(tag[0], Kind.NUMBER, numbers, True, dialect="tags", vendor="Tongyi")
    return Marker(tag[0], Kind.FURNITURE, (), dialect="tags")


def _quoted_number(text: str, start: int, end: int) -> Marker | None:
    """A number within the tags is the quoted source's own, and means nothing in the report's list."""
    is_quoted = _open_tag_before(text, start) and _is_closed(text, start)
    number = re.compile(_OWN_NUMBER).match(text, start, end) if is_quoted else None
    return Marker(number[0], Kind.FURNITURE, (), dialect="tags") if number else None


def _open_tag_before(text: str, position: int) -> str:
    opening = text.rfind(_OPENING, max(0, position - _LONGEST_QUOTATION), position)
    if opening < 0 or text.find(_CLOSING, opening, position) >= 0:
        return ""
    return text[opening : text.find(">", opening) + 1]


def _is_closed(text: str, position: int) -> bool:
    closing = text.find(_CLOSING, position, position + _LONGEST_QUOTATION - 200)
    return closing >= 0 and text.find(_OPENING, position, closing) < 0
