r"""What opens an entry: a marker of any dialect, or one of `1、`, `(1)`, `\[1]` and `[1\. Title](url)`."""

import re
from typing import NamedTuple

from citation_syntax import Kind, Marker
from citation_syntax.brackets import as_number
from citation_syntax.dialects import named, reader_of
from citations.references.reference_list import YEARS

_OPENING = (
    r"""\s*(?P<anchor><(?:a|span) +(?:id|name)=["']?(?P<id>[^"'<>]*)["']? *> *</(?:a|span)>)?\s*(?P<bold>\*\*|__)?"""
)
_OTHER_NUMBERS = {
    "bracket": r"\\?\[([0-9]{1,4})](?!\()",
    "within link": r"\[([0-9]{1,4})\\\. (?=.*]\()",
    "plain": r"[(（]?([0-9]{1,3})(?:\\?[.)]|[、．）])(?![0-9])",
}
_SEPARATOR = r"(?:\\?:|[：、]|\.(?=[\s*]))?(?P<closed>\*\*|__)?(?:\\?:|：)?\s*"
_READER = reader_of(named("keys", "linked", "numbers", "escaped"))


class Label(NamedTuple):
    rest: str  # the entry's text without it
    spelling: str  # the entries of one paragraph share theirs
    numbers: tuple[int, ...] = ()  # `[1] [3] Title` is one entry
    key: str = ""
    lead: str = ""  # the key in its brackets
    is_word: bool = False  # `[Ng2024]`, which could as well be `[Online]`
    url: str = ""


def read_label(text: str) -> Label | None:
    opening = re.match(_OPENING, text)
    label = opening and (_marker_label(text[opening.end() :]) or _other_label(text[opening.end() :]))
    if not opening or not label:
        return None
    separator = re.match(_SEPARATOR, label.rest)
    assert separator
    is_closed = bool(opening["bold"] and separator["closed"])
    skipped = separator.start("closed") if separator["closed"] and not is_closed else separator.end()
    anchor = opening["anchor"] if opening["anchor"] and not opening["id"].startswith("ref-") else ""
    bold = opening["bold"] if opening["bold"] and not is_closed else ""
    return label._replace(rest=anchor + bold + label.rest[skipped:])


def _marker_label(text: str) -> Label | None:
    marker = _marker_at(text, 0)
    if not marker or len(marker.keys) != 1:
        return None
    rest = text[len(marker.text) :]
    if marker.kind in (Kind.CARET, Kind.REGISTRY, Kind.WORD):
        is_link_text = marker.kind is Kind.WORD and rest.startswith("[")
        lead, is_word = marker.text.replace("\\]", "]"), marker.kind is Kind.WORD
        return None if is_link_text else Label(rest, "key", key=marker.keys[0], lead=lead, is_word=is_word)
    number = _number_of(marker)
    return None if number is None else _with_further_numbers(text, marker, number)


def _with_further_numbers(text: str, first: Marker, number: int) -> Label:
    numbers, end = [number], len(first.text)
    while True:
        start = end + text.startswith(" ", end)
        marker = _marker_at(text, start)
        further = _number_of(marker) if marker and marker.dialect == first.dialect else None
        if not marker or further is None or further in YEARS:
            return Label(text[end:], "bracket", tuple(numbers), url=first.url)
        numbers.append(further)
        end = start + len(marker.text)


def _marker_at(text: str, start: int) -> Marker | None:
    return _READER.read(text, start, len(text), {}) if start < len(text) else None


def _number_of(marker: Marker) -> int | None:
    is_one_number = marker.kind is Kind.NUMBER and len(marker.keys) == 1 and not marker.detail(0).locator
    return as_number(marker.keys[0]) if is_one_number else None


def _other_label(text: str) -> Label | None:
    for spelling, pattern in _OTHER_NUMBERS.items():
        if found := re.match(pattern, text):
            link_opener = "[" if spelling == "within link" else ""
            return Label(link_opener + text[found.end() :], spelling, (int(found[1]),))
    return None
