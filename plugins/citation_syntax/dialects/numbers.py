"""`[3]`, `[1, 2]`, `[1-3]` and `[3, p. 4]`, and how tools spell them: `[[3]]`, `【3】`, `[cite: 3]`, `[ID:3]`."""

import re
from functools import cache

from markdown_it.utils import EnvType

from citation_syntax import brackets
from citation_syntax.brackets import (
    RANGE_DASHES,
    inner_of,
    is_link_text,
    is_locator,
    link_label_after,
    match_brackets,
    numbers_in,
)
from citation_syntax.marker import Detail, Kind, Marker

OPENERS = brackets.OPENERS
_PLAIN_MARKER = re.compile(r"\[[0-9]{1,3}](?!\(|.\[)")
_SOME_TOOL = "the tool that wrote it"
_VENDORS = {"cite": "Gemini", "citation": "DeepSeek", "reference": "DeepSeek", "web": "Perplexity"}
_VENDOR_WORD = r"(?i)\b(cite|citation|reference|web|id)\s*[:：]\s*|\b(source)s?\s*:?\s*"
_DOUBLED = r"\[\[(?P<inner>[0-9][^][\n]{0,200})]](?!\()"
_TWO_ENDS = rf"\[([0-9]{{1,3}})][{RANGE_DASHES}]\[([0-9]{{1,3}})](?!\()"
_LINKED_NUMBER = r'\[(\d+)\]\(#ref-\d+\)|<a href="#ref-\d+">(\d+)</a>'
_ENTRY_ANCHOR = r"(?i)\(#(?:ref|cit|fn|src|source|bib|note|foot|参考|文献|\d+\))"


def read(text: str, start: int, end: int, env: EnvType) -> Marker | None:
    plain = _PLAIN_MARKER.match(text, start, end)
    if plain and "references" not in env:
        return _plain_marker(plain[0])
    ends = re.compile(_TWO_ENDS).match(text, start, end)
    if ends and int(ends[1]) < int(ends[2]):
        return _marker(ends[0], (f"{ends[1]}-{ends[2]}",))
    doubled = re.compile(_DOUBLED).match(text, start, end)
    if doubled and not link_label_after(doubled, env):
        return _marker(doubled[0], numbers_in(doubled["inner"]), _SOME_TOOL)
    pair = match_brackets(text, start, end)
    marker = _read_inner(pair) if pair else None
    return marker if pair and marker and not _is_link(pair, env) else None


@cache
def _plain_marker(written: str) -> Marker | None:
    return _marker(written, (written[1:-1],))


def _read_inner(pair: re.Match[str]) -> Marker | None:
    written, inner = pair[0], inner_of(pair)
    if "†" in inner and re.match(r"[\d:]+†\w", inner):  # `【3†source】`, after a tool has narrowed its brackets
        return Marker(written, Kind.FOREIGN, (), True, dialect="dead", vendor="ChatGPT")
    if "#ref-" in inner:
        inner = re.sub(_LINKED_NUMBER, r"\1\2", inner)
    vendor = _SOME_TOOL if written[0] in "【［" else ""
    if numbers := numbers_in(inner):
        return _marker(written, numbers, vendor)
    if word := re.match(_VENDOR_WORD, inner):
        vendor = _VENDORS.get((word[1] or "").lower(), _SOME_TOOL)
        inner = re.sub(_VENDOR_WORD, "", inner)
    if numbers := numbers_in(inner):
        return _marker(written, numbers, vendor)
    located = re.fullmatch(r"([0-9]{1,3})[,，:] ?(.{1,40})", inner)
    if located and is_locator(located[2]):
        return Marker(written, Kind.NUMBER, (located[1],), True, "", "numbers", (Detail(locator=located[2]),), vendor)
    return None


def _is_link(pair: re.Match[str], env: EnvType) -> bool:
    is_cross_reference = pair["anchor"] and not re.match(_ENTRY_ANCHOR, pair["anchor"])  # [3](#part-3)
    label = link_label_after(pair, env)
    # In `[1][2]` the second number is no link's label, even if it is defined.
    return bool(is_cross_reference) or is_link_text(pair) or not (label == "" or label.isdigit())


def _marker(written: str, numbers: tuple[str, ...], vendor: str = "") -> Marker | None:
    return Marker(written, Kind.NUMBER, numbers, True, "", "numbers", (), vendor) if numbers else None
