"""The spellings of a marker, apart from where it stands."""

import re
from enum import Enum, auto
from typing import NamedTuple

OPENERS = "[【［"


class Kind(Enum):
    CARET = auto()  # [^a], [^a, ^b], 【^a】
    REGISTRY = auto()  # [src_042]
    WORD = auto()  # [semi_2024]
    NUMBER = auto()  # [3], [1, 2], [1-3]
    BROKEN = auto()  # [^a)
    FOREIGN = auto()  # 【7:2†source】


class Marker(NamedTuple):
    """One pair of brackets."""

    text: str  # as written, with its link
    kind: Kind
    keys: tuple[str, ...]  # for numbers: "3" or "1-3"
    tentative: bool = False  # a citation only if it resolves
    link: str = ""  # the "(https://…)" that follows it
    locator: str = ""  # the "p. 4" of `[1, p. 4]`


_OWN_LINK = r'\[(\d+)\]\(#ref-\d+\)|<a href="#ref-\d+">(\d+)</a>'
_INNER = r'(?:[^][【】［］\\`<>*$]++|\\_|\[\d+\]\(#ref-\d+\)(?=[],-])|<a href="#ref-\d+">\d+</a>)++'
# `\]` and `<!---->]` are how a finished citation is kept from turning into a link.
_CLOSER = r"(?:[]】］]|\\]|<!---->])"
_LINK = r'\((?:(?:https?://|#)(?:[^\s()\\]++|\\.|\([^\s()]*+\))*+|<https?://[^<>\n]*+>)(?: +"[^"\n]*+")?\)'
BRACKET = re.compile(
    r'(?:(\[(?=\[[^][]++]]\(#))|(<a href="#ref-\d+">))?'
    rf"[\[【［](?P<inner>{_INNER}){_CLOSER}"
    rf"(?(1)]\(#[^\s()]*+\)|(?(2)</a>|(?P<link>{_LINK})?))"
)
RANGE_DASHES = "-–~～"
_PLAIN_KEY = re.compile(r"[\w.-]+")
# The patterns below are compiled on first use, by `re`'s cache: most reports need none of them.
_SEPARATOR = r"\s*[,;，；、^][\s,;，；、^]*"
_NUMBER_OR_RANGE = r"\s*([0-9]{1,6})(?:\s*(?:--?|[–—‑−~～－])\s*([0-9]{1,6}))?\s*"
_LOCATED = r"(?i)([0-9]{1,3})[,，:] ?((?:(?:pp?|pages?|ch|chapter|sec|section|fig|figure|table)\b|[§第]).{1,30})"
_WORD = r"[^\W_](?:[^\s~]*[^\W_])?"
_ENTRY_ANCHOR = r"(?i)\(#(?:ref|cit|fn|src|source|bib|note|foot|参考|文献|\d+\))"
_FOREIGN = r"\s*(?:cite\s*:|oaicite:|citation:\s*\d|cite_(?:start|end)$)|[\d:]+†"
_BROKEN = (
    r"(?:[\[【［] ?\^ ?|[\[【［](?=src\\?_)|\^)((?:[\w.-]|\\_)+)|\ue200(?:file)?cite\ue202[^\ue200\ue201\n]*\ue201?"
)
# Finds nothing in text without brackets, or whose only brackets are ordinary links.
could_hold_marker = re.compile(r"[\[【［^\ue200](?!(?<=\[)(?![\s^\d]|src)[^][]++(?<!\\)]\()").search
has_opener = re.compile(r"[\[【［^\ue200]").search


def read_marker(match: re.Match[str]) -> Marker | None:
    """Read a match of `BRACKET`. Return None if it is ordinary text or an ordinary link."""
    text, inner, link = match[0], match["inner"].replace("\\_", "_").strip(), match["link"] or ""
    url = "" if link.startswith("(#") else link
    if inner.startswith("^"):
        return _keyed(text, Kind.CARET, inner.strip("^ \n"), url)
    if inner[:4].lower() == "src_":
        return _keyed(text, Kind.REGISTRY, inner, url)
    if numbers := _numbers(inner):
        # `[3](#part-3)` is a cross-reference.
        is_citation = link == url or re.match(_ENTRY_ANCHOR, link)
        return Marker(text, Kind.NUMBER, numbers, True, url) if is_citation else None
    if inner[:1].isdigit() and not link and (located := re.fullmatch(_LOCATED, inner)):
        return Marker(text, Kind.NUMBER, (located[1],), True, "", located[2])
    if re.match(_FOREIGN, inner):
        return Marker(text, Kind.FOREIGN, (), True)
    if link or not re.fullmatch(_WORD, inner) or (match[1] and "](#ref-" not in text):
        return None
    return Marker(text, Kind.WORD, (inner,), True)


def _keyed(text: str, kind: Kind, inner: str, link: str) -> Marker | None:
    if _PLAIN_KEY.fullmatch(inner):
        return Marker(text, kind, (inner,), False, link)
    keys = tuple(filter(None, re.split(_SEPARATOR, " ".join(inner.split()))))
    return Marker(text, kind, keys, not all(map(_PLAIN_KEY.fullmatch, keys)), link) if keys else None


def _numbers(inner: str) -> tuple[str, ...]:
    if "#ref-" in inner:
        inner = re.sub(_OWN_LINK, r"\1\2", inner)
    if as_number(inner) is not None:
        return (inner,)
    if not inner[:1].isdigit():
        return ()
    items = [re.fullmatch(_NUMBER_OR_RANGE, item) for item in re.split("[,;，；、]", inner)]
    return tuple("-".join(filter(None, item.groups())) for item in items if item) if all(items) else ()


def as_number(label: str) -> int | None:
    """Return the number that a label is, if it is short enough to be an entry's."""
    return int(label) if label.isascii() and label.isdigit() and len(label) <= 6 else None


def ends_of(item: str) -> tuple[int, int]:
    """Return the first and the last number of a key of a `Kind.NUMBER` marker: "3" or "1-3"."""
    first, _, last = item.partition("-")
    return int(first), int(last or first)


def read_range(text: str, start: int, end: int) -> Marker | None:
    """Read `[1]–[3]`, which cites 2 as well."""
    match = re.compile(rf"\[([0-9]{{1,3}})][{RANGE_DASHES}]\[([0-9]{{1,3}})](?!\()").match(text, start, end)
    if not match or int(match[1]) >= int(match[2]):
        return None
    return Marker(match[0], Kind.NUMBER, (f"{match[1]}-{match[2]}",), True)


def read_stray(text: str, start: int, end: int) -> Marker | None:
    """Read the start of a marker that is not closed, or another vendor's token that has no brackets."""
    if text[start] == "^" and text[start - 1 : start] not in ("(", "（"):
        return None
    if not (match := re.compile(_BROKEN).match(text, start, end)):
        return None
    if match[1]:
        return Marker(match[0], Kind.BROKEN, (match[1].replace("\\_", "_"),), True)
    return Marker(match[0], Kind.FOREIGN, (), True)


def keys_in(text: str) -> list[str]:
    """Return the keys of the caret and registry markers in a stretch of text, whatever surrounds them."""
    markers = map(read_marker, BRACKET.finditer(text))
    return [key for marker in markers if marker and marker.kind in (Kind.CARET, Kind.REGISTRY) for key in marker.keys]
