"""Numbers that no dialect reads, and that may cite a list all the same: `[see 2]`, `〔2〕`, a diagram's `[2]`."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from citation_syntax import Kind
from citation_syntax.dialects.escaped import follows_unit
from citations.parsing.document import Block, Chapter
from citations.parsing.leaves import Leaf, leaves_of
from citations.parsing.pieces import pieces_of
from citations.references.dialect_choosing import Text

_N = r"[1-9][0-9]{0,2}(?![0-9])"
_NUMBERS = rf"{_N}(?:\s?[,，、–-]\s?{_N})*"
_LOOKALIKE = (
    rf"(?<!\\)[\[〔〖【［⟦](?=[^][〔〕【】]{{0,40}}\d)[^][〔〕【】\n]{{1,60}}[]〕〗】］⟧](?!\()"  # [see 2], 〔2〕
    rf"|(?i:\b(?:refs?\.?|references?|sources?|citations?|note|no\.)|文[献獻]|[来來]源|[资資]料|参考|[脚尾]注)\s?[#:：]?\s?{_NUMBERS}"
    rf"(?![.,]?\d|\s?[%年月个万亿])"
    rf"|[(（]{_NUMBERS}[)）](?=[.,;。，；])|\{{{_NUMBERS}}}|\^{_NUMBERS}(?:\^|(?=[\s.,;]))|#(?:ref|cite|fn)-?{_N}"
    r"|[⁰¹²³⁴-⁹]+(?:[,˒⁻][⁰¹²³⁴-⁹]+)*"
)
_LONE_NUMBER = rf"(?<![\d.]){_NUMBERS}(?![.]?\d|%)|(?<=[a-z]\.){_NUMBERS}"
_YEAR_OR_ZERO = r"\d{4}|(?<![\d.])0"
_DIAGRAM_LANGUAGES = ("mermaid", "plantuml", "puml", "dot", "graphviz", "d2", "math", "markdown", "md")
_BRACKETED = rf"[\[【]({_NUMBERS})[]】]"
_ENDS_LINE = rf"(?m)(?:[^\W_] |[^\x00-\x7f] ?|[.)%] ?)((?:{_BRACKETED})+)[ .。|│\"]*$"


class Lookalike(NamedTuple):
    offset: int
    written: str
    numbers: Sequence[int]  # those of its numbers that have an entry


def lookalikes_in(text: Text) -> list[Lookalike]:
    found = [*_in_prose(text), *_in_code(text)]
    return [lookalike for lookalike in found if lookalike.numbers]


def _in_prose(text: Text) -> Iterator[Lookalike]:
    runs = (run for run in text.occurrences if any(marker.kind is not Kind.WORD for marker in run.markers))
    scanned = [(run.start, run.end) for run in runs]
    pattern = re.compile(_LOOKALIKE)
    for leaf in leaves_of(text.chapter.source, text.blocks, pattern.search):
        offsets = {match: leaf.span(match.start(), 1)[0] for match in pattern.finditer(leaf.token.content)}
        unread = [match for match, offset in offsets.items() if not _is_within(scanned, offset)]
        unseen = _code_and_links(text.chapter, leaf) if unread else []
        for match in unread:
            is_link_to_entry = match[0].startswith("#")
            if is_link_to_entry or not _is_within(unseen, match.start()):
                yield Lookalike(offsets[match], match[0], text.number_index.touched(_numbers_of(match)))


def _is_within(spans: Sequence[tuple[int, int]], offset: int) -> bool:
    index = bisect_right(spans, offset, key=lambda span: span[0])
    return index > 0 and offset < spans[index - 1][1]


def _code_and_links(chapter: Chapter, leaf: Leaf) -> list[tuple[int, int]]:
    pieces = pieces_of(leaf.token.content, chapter.env, leaf.is_html)
    return [(piece.start, piece.end) for piece in pieces if piece.kind != "text"]


def _numbers_of(match: re.Match[str]) -> list[str]:
    written = normalize("NFKC", match[0])
    if _is_power(match) or re.search(_YEAR_OR_ZERO, written):
        return []
    return [number for group in re.findall(_LONE_NUMBER, written) for number in re.findall(r"\d+", group)]


def _is_power(match: re.Match[str]) -> bool:
    """As in m², 10², x^2 and (a+b)², and the braces of TeX."""
    before = match.string[max(0, match.start() - 2) : match.start()]
    if match[0][0] == "{":
        return not before.endswith((" ", ".", "。", "^"))
    is_raised = match[0][0] == "^" or match[0][0].isdigit()
    follows_base = re.search(r"(?:[\d)}⁻]|(?<!\w)[^\W\d])\Z", before) is not None
    return is_raised and (follows_base or follows_unit(match.string, match.start()))


def _in_code(text: Text) -> Iterator[Lookalike]:
    source = text.chapter.source
    for block in text.blocks:
        for start, end, is_drawing in _code_blocks(text.chapter, block):
            for match in re.compile(_BRACKETED if is_drawing else _ENDS_LINE).finditer(source.text, start, end):
                written = match[0] if is_drawing else match[1]
                yield Lookalike(match.start(), written, text.number_index.touched(re.findall(r"\d+", written)))


def _code_blocks(chapter: Chapter, block: Block) -> Iterator[tuple[int, int, bool]]:
    """Yield the offsets of each piece of code or display math, and whether any number in it may cite."""
    for token in block.tokens:
        if token.type in ("fence", "code_block", "math_block") and token.map:
            language = token.info.strip().lower()
            is_drawn = language in ("", "text", "txt", "plaintext") and re.search(r"[←-⇿─-◿]|-->|\+--", token.content)
            is_drawing = bool(is_drawn) or token.type == "math_block" or language.startswith(_DIAGRAM_LANGUAGES)
            yield chapter.source.starts[token.map[0]], chapter.source.starts[token.map[1]], is_drawing
