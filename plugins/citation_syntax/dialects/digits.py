"""Gemini's bare digits: glued to the end of a sentence, `rose.3`, or spaced before Chinese punctuation, `上升 3。`.

Spaced digits in English are as often a quantity, and so are those that touch a Chinese word. Neither is read.
"""

import re

from markdown_it.utils import EnvType

from citation_syntax.marker import Kind, Marker

OPENERS = tuple("123456789")
CONTEXT = r"(?<![\w/=,-].)(?=\d{0,2}(?![^\s。，；、：]))"
_DIGITS = r"[0-9]{1,3}(?P<following>\s|\Z|[。，；、：])"
_SENTENCE_END = r"(?:[^\d\s.]\.|[^\s][。!?！？])[\"'”’)）*_]{0,3}\Z"
_ABBREVIATION = r"(?i)(?<![a-z])(?:figs?|vol|tab|sec|no|eq|ch|pp?|ver|rev|art|[a-z])\.\Z"
_QUANTITY_FOLLOWS = (
    r"(?i)(?:[图圖表式章节節为為是至到达達约約第于於有共和与與或、，,:：=+×~～<>≥≤-]|[阶階]段|等[级級]|版本|步[骤驟]|方案|附[录錄件]"
    r"|\b(?:figure|table|level|phase|tier|stage|step|version|top|gpt|llama|claude|gemini|iphone|windows))[*_]* ?\Z"
)


def read(text: str, start: int, end: int, env: EnvType) -> Marker | None:
    found = re.compile(_DIGITS).match(text, start, end)
    if not found:
        return None
    before = text[max(0, start - 12) : start]
    is_citation = _is_spaced(before) if found["following"].strip() else _is_glued(before)
    number = text[start : found.start("following")]
    return Marker(number, Kind.NUMBER, (number,), True, dialect="digits") if is_citation else None


def _is_glued(before: str) -> bool:
    return bool(re.search(_SENTENCE_END, before)) and not re.search(_ABBREVIATION, before)


def _is_spaced(before: str) -> bool:
    return bool(re.search(r"(?:\S |）)\Z", before)) and not expects_number(before)


def expects_number(before: str) -> bool:
    """Tell whether the words end in one like 表 or "step", so that a number after them is no citation."""
    return re.search(_QUANTITY_FOLLOWS, before) is not None
