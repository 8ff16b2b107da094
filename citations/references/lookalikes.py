"""Numbers that no dialect reads, and that may cite a list all the same: `[see 2]`, `〔2〕`, a diagram's `[2]`."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from citation_syntax import Kind
from citation_syntax.brackets import CITING_WORDS
from citation_syntax.dialects import digits, loose_keys
from citation_syntax.dialects.escaped import follows_unit
from citations.parsing.document import Block, Chapter
from citations.parsing.leaves import Leaf, leaves_of
from citations.parsing.pieces import pieces_of
from citations.parsing.scanning import Occurrence
from citations.references.dialect_choosing import Text

_N = r"[1-9][0-9]{0,2}(?![0-9])"
_NUMBERS = rf"{_N}(?:\s?[,，、–-]\s?{_N})*"
_NUMBER_OF_ENTRY = rf"\s?[#:：]?\s?{_NUMBERS}(?![.,]?\d|\s?[%年月个万亿])"
_NAMED_IN_ENGLISH = rf"(?i:\b(?:refs?\.?|references?|sources?|citations?|(?:foot|end)?note)){_NUMBER_OF_ENTRY}"
_NAMED_IN_CHINESE = rf"(?:文[献獻]|[来來]源|[资資]料|参考|[脚尾]注|出[处處]|引文){_NUMBER_OF_ENTRY}"
_IN_MARKUP = (
    rf"#(?:ref|cite|fn)-?{_N}",
    rf"<(?:ref|cite)>{_NUMBERS}<|<sup>\({_NUMBERS}\)|(?<=<sup>)<a [^<>]*>{_NUMBERS}<",
    rf"""<(?:a href=["']?#|span class=["']?(?:cit|ref))[^<>]*>{_NUMBERS}(?=<)""",
    rf"\[{_N}]\((?![a-z]+:)",  # [2](references.md)
)
_IN_SENTENCE = rf"(?<=[a-z] )(?<!quation )\({_N}\)|(?<=[\u4e00-\u9fff])(?<![式图圖表第])（{_N}）"  # Ng (2) says
_DIGITS, _RAISED, _CIRCLED = "123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", "".join(map(chr, range(ord("①"), ord("⒇") + 1)))
# Each has the characters with which it can begin, and is tried only at those.
_SPELLINGS = (
    ("[〔〖【［⟦", r"(?<!\\)[\[〔〖【［⟦](?=[^][〔〕【】]{0,40}\d)[^][〔〕【】\n]{1,60}[]〕〗】］⟧](?!\()"),  # [see 2]
    ("cefnrsCEFNRS", _NAMED_IN_ENGLISH),  # ref. 2
    ("文来來资資参脚尾出引", _NAMED_IN_CHINESE),
    ("第", rf"第\s?{_NUMBERS}\s?[条條篇项項号號]\s?(?:[参參]考|文[献獻]|[来來]源|[资資]料)"),
    ("(（", rf"[(（]{_NUMBERS}[)）](?=[.,;。，；])|\({_N}(?:, {_N})+\)"),  # (2). and (1, 2)
    ("(（", rf"[(（](?:{CITING_WORDS}|[注註]){_NUMBERS}[)）]|\({_N}(?:; ?{_N}|, pp?\. ?\d+)+\)"),  # (see 2), (2, p. 4)
    ("(（", rf"(?P<in_sentence>{_IN_SENTENCE})"),
    ("\\{", rf"\\(?:cite[pt]?|textsuperscript)\{{{_NUMBERS}}}|\{{{_NUMBERS}}}"),
    ("^", rf"\^{_NUMBERS}(?:\^|(?=[\s.,;$]))|\^\({_NUMBERS}\)"),
    (_RAISED, r"[⁰¹²³⁴-⁹]+(?:[,˒⁻][⁰¹²³⁴-⁹]+)*"),
    (_CIRCLED, r"(?<=\w)[①-⒇]+(?=[.,;。，；]|\Z)|(?<=文[献獻])[①-⒇]+"),
    (_DIGITS, rf"(?<=&#91;){_NUMBERS}(?=&#93;)"),
    ("#<[", rf"(?P<markup>{'|'.join(_IN_MARKUP)})"),
)
_ENDS_CLAUSE = rf"(?<=[\u4e00-\u9fff ]){_NUMBERS}(?=[。，；]|[.,;](?!\S))"
_SEE_NOTE = (
    rf"(?i:\b(?:see|cf\.) (?:foot|end)?note) {_N}(?! (?:of|to|in) )"  # not "see Note 2 of the accounts"
    rf"|[见見](?:[脚尾]?注|文[献獻]) ?{_N}|(?:\[see |〔){_NUMBERS}[]〕](?![\d号號])"
)
_LONE_NUMBER = rf"(?<![\d.]){_NUMBERS}(?![.]?\d|%)|(?<=[a-z]\.){_NUMBERS}"
_YEAR = r"\d{4}"
_ZERO = r"(?<![\d.])0"
_NAMES_FIGURE = r"(?i).(?:fig(?:ure|\.)?|table|image|chart|step|eq(?:uation|\.)?|[图圖]片?|表|公式|步[骤驟]) ?[\d.-]+."
_SOURCES_COLUMN = (
    r"(?i)\W*(?:refs?|references?|sources?|citations?|(?:[参參]考)?文[献獻]|引用|\w{0,2}[来來]源|出[处處])\W*"
)
_DIAGRAM_LANGUAGES = ("mermaid", "plantuml", "puml", "dot", "graphviz", "d2", "math", "markdown", "md")
_BRACKETED = rf"[\[【]({_NUMBERS})[]】]"
_ENDS_LINE = rf"(?m)(?:[^\W_] |[^\x00-\x7f] ?|[.)%] ?)((?:{_BRACKETED})+)[ .。|│\"]*$"

Spans = Sequence[tuple[int, int]]


class Lookalike(NamedTuple):
    offset: int
    written: str
    numbers: Sequence[str]
    is_only_way: bool = False  # it is a bare number, and its chapter never writes `[1]`


def lookalikes_in(text: Text) -> list[Lookalike]:
    scanned = [span for run in text.occurrences for span in _spans_of_markers(run, text)]
    found = [*_in_prose(text, _SPELLINGS, scanned), *_in_tables(text), *_in_code(text), *_bare_numbers(text, scanned)]
    return [lookalike for lookalike in found if lookalike.numbers]


def numbers_named_in(chapter: Chapter) -> set[str]:
    """Return the numbers of the notes that the text sends its reader to, as in "see note 2" or `[see 2]`."""
    pattern = re.compile(_SEE_NOTE)
    named = (match for prose in chapter.prose(chapter.shown_blocks) for match in pattern.finditer(prose))
    return {number for match in named for number in re.findall(r"\d+", match[0])}


def _bare_numbers(text: Text, scanned: Spans) -> list[Lookalike]:
    """`实现2。` and `rose 2.` are quantities, unless the chapter has more of them than of markers."""
    markers = sum(run.markers[0].kind is not Kind.WORD for run in text.occurrences)
    source, is_only_way = text.chapter.source.text, not any(text.markers("numbers"))
    bare = [
        lookalike._replace(is_only_way=is_only_way)
        for lookalike in _in_prose(text, [(_DIGITS, _ENDS_CLAUSE)], scanned)
        if not digits.expects_number(source[max(0, lookalike.offset - 12) : lookalike.offset])
    ]
    listed = sum(bool(text.number_index.touched(lookalike.numbers)) for lookalike in bare)
    return bare if listed > markers else []


def _pattern_for(source: str, spellings: Sequence[tuple[str, str]]) -> re.Pattern[str]:
    """Join the spellings that the text could have. None begins in the middle of a word."""
    possible = [(firsts, pattern) for firsts, pattern in spellings if any(first in source for first in firsts)]
    if not possible:
        return re.compile("(?!)")
    firsts, patterns = zip(*possible, strict=True)
    return re.compile(rf"(?=[{re.escape(''.join(firsts))}])(?!\B[a-z])(?:{'|'.join(patterns)})")


def _in_prose(text: Text, spellings: Sequence[tuple[str, str]], scanned: Spans) -> Iterator[Lookalike]:
    pattern = _pattern_for(text.chapter.source.text, spellings)
    for leaf in leaves_of(text.chapter.source, text.blocks, pattern.search):
        offsets = {match: leaf.span(match.start(), 1)[0] for match in pattern.finditer(leaf.token.content)}
        unread = [match for match, offset in offsets.items() if not _is_within(scanned, offset)]
        if any(match.lastgroup == "in_sentence" for match in unread) and _enumerates(leaf.token.content):
            unread = [match for match in unread if match.lastgroup != "in_sentence"]
        unseen = _code_and_links(text.chapter, leaf) if unread else []
        for match in unread:
            if match.lastgroup == "markup" or not _is_within(unseen, match.start()):
                yield Lookalike(offsets[match], match[0], _numbers_of(match))


def _spans_of_markers(run: Occurrence, text: Text) -> Iterator[tuple[int, int]]:
    """A word in brackets may be a lookalike. But a `[see 9]` with no entry is a stray, which the resolver reports."""
    offset = run.offset
    for marker in run.markers:
        numbers = loose_keys.numbers_of(marker) if marker.kind is Kind.WORD else ()
        is_stray = bool(numbers) and not text.number_index.touched(numbers)
        if marker.kind is not Kind.WORD or is_stray:
            yield run.leaf.span(offset, len(marker.text))
        offset += len(marker.text)


def _enumerates(paragraph: str) -> bool:
    """As in "either (1) this or (2) that"."""
    numbers = [int(number) for number in re.findall(rf"[(（\s]({_N})[)）]", paragraph)]
    return any(pair == (1, 2) for pair in pairwise(numbers))


def _is_within(spans: Spans, offset: int) -> bool:
    index = bisect_right(spans, offset, key=lambda span: span[0])
    return index > 0 and offset < spans[index - 1][1]


def _code_and_links(chapter: Chapter, leaf: Leaf) -> list[tuple[int, int]]:
    pieces = pieces_of(leaf.token.content, chapter.env, leaf.is_html)
    return [(piece.start, piece.end) for piece in pieces if piece.kind != "text"]


def _numbers_of(match: re.Match[str]) -> list[str]:
    written = normalize("NFKC", re.sub("(?<=[①-⑳])(?=[①-⑳])", ",", match[0]))
    if _is_notation(match) or re.fullmatch(_NAMES_FIGURE, written):
        return []
    if re.search(_YEAR, written):
        # The 2 of `[2, Ng 2020]` stands by itself, and the numbers of a date do not.
        return [item.strip() for item in re.split("[,;、]", written[1:-1]) if re.fullmatch(_N, item.strip())]
    if re.search(_ZERO, written):
        return []
    return [number for group in re.findall(_LONE_NUMBER, written) for number in re.findall(r"\d+", group)]


def _is_notation(match: re.Match[str]) -> bool:
    """As in m², 10², x^2, PO₄³⁻ and ¹⁸F, and the braces of TeX."""
    text, opener = match.string, match[0][0]
    before = text[max(0, match.start() - 2) : match.start()]
    if opener == "{":
        return not before.endswith((" ", ".", "。", "^"))
    if opener not in f"^{_RAISED}":
        return False
    follows_base = re.search(r"(?:[\d)}⁻₀-₉]|(?<!\w)[^\W\d])\Z", before) is not None
    is_charge_or_isotope = re.match("[⁺⁻A-Z]", text[match.end() : match.end() + 1]) is not None
    return follows_base or is_charge_or_isotope or follows_unit(text, match.start())


def _in_tables(text: Text) -> Iterator[Lookalike]:
    """A cell that holds only numbers cites, if its column is headed Source."""
    starts = text.chapter.source.starts
    for table in (block for block in text.blocks if block.kind == "table_open"):
        width = sum(token.type == "th_open" for token in table.tokens)
        cells = [token for token in table.tokens if token.type == "inline"]
        columns = [column for column in range(width) if re.fullmatch(_SOURCES_COLUMN, cells[column].content)]
        for cell in (cell for column in columns for cell in cells[width + column :: width]):
            if cell.map and re.fullmatch(_NUMBERS, cell.content):
                numbers = re.findall(r"\d+", cell.content)
                yield Lookalike(starts[cell.map[0]], f"the cell “{cell.content}”", numbers)


def _in_code(text: Text) -> Iterator[Lookalike]:
    source = text.chapter.source
    for block in text.blocks:
        for start, end, is_drawing in _code_blocks(text.chapter, block):
            for match in re.compile(_BRACKETED if is_drawing else _ENDS_LINE).finditer(source.text, start, end):
                written = match[0] if is_drawing else match[1]
                yield Lookalike(match.start(), written, re.findall(r"\d+", written))


def _code_blocks(chapter: Chapter, block: Block) -> Iterator[tuple[int, int, bool]]:
    """Yield the offsets of each piece of code or display math, and whether any number in it may cite."""
    for token in block.tokens:
        if token.type in ("fence", "code_block", "math_block") and token.map:
            language = token.info.strip().lower()
            is_drawn = language in ("", "text", "txt", "plaintext") and re.search(r"[←-⇿─-◿]|-->|\+--", token.content)
            is_drawing = bool(is_drawn) or token.type == "math_block" or language.startswith(_DIAGRAM_LANGUAGES)
            yield chapter.source.starts[token.map[0]], chapter.source.starts[token.map[1]], is_drawing
