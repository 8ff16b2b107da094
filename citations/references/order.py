"""Lists whose order or numbers must be kept, whatever the text is like."""

import re
from typing import Any

from citations.parsing.document import Chapter
from citations.references.entry import Entry
from citations.references.reference_list import ReferenceList

_REFERS_BACK = (
    r"(?i)(?<![\w/.-])(?:ibid(?:em)?\b|idem\b|op\. ?cit\b|loc\. ?cit\b|(?-i:supra)\b(?!-)|ebd\.)"
    r"|\b(?:see|in|above) (?:n|note|ref(?:erence)?\.?) \d|\(n \d+\)|\bnote \d+ above|[见見自]文[献獻]\s*\d"
    r"|\A\W*(?:id(?:\.|\Z)|ditto|(?:same as|see|as) (?:above\b|\d+\Z)|same as \d|同前|[参參]?[见見]上)"
    r"|(?<![合共协協相不认認])同(?:上|前[注引揭书書文]|[注註]\s*\d)|\A同\s*\d|前引(?![擎入发發领領导導起用进進])|前揭(?![示露晓曉])"
)
_SAME_AUTHOR = r"(?:[—―]{2,}|(?:\\?[_-]){3,})[.,]"
_GEMINIS_HEADINGS = ("#### **Works cited**", "#### **引用的著作**")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CHINESE_MONTHS = ("一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二")
_GEMINI_ENTRY = (
    r"(?P<title>.*), (?:accessed(?: on)?|访问时间为|檢索日期：?) ?"
    r"(?:(?P<day_first>\d{1,2}) )?(?P<month>[A-Za-z]+|\w+月)(?: (?P<day>\d{1,2}),)? (?P<year>20\d\d)"
)
_GEMINI_IN_ANY_LANGUAGE = r"\d, 20\d\d[^,，、]{0,8}[,，、] ?\[https?://"


def depends_on_order(entry: Entry) -> bool:
    return bool(re.search(_REFERS_BACK, entry.title) or re.match(_SAME_AUTHOR, entry.text))


def is_geminis_list(found: ReferenceList, chapter: Chapter) -> bool:
    """Its newer exports print no date of access, and are known by their heading."""
    heading = chapter.text_of(found.label).strip() if found.label else ""
    return heading in _GEMINIS_HEADINGS or any(map(is_geminis, found.entries))


def is_geminis(entry: Entry) -> bool:
    return "20" in entry.title and bool(geminis_record(entry) or re.search(_GEMINI_IN_ANY_LANGUAGE, entry.text))


def geminis_record(entry: Entry) -> tuple[str, dict[str, Any]] | None:
    """Read `Title, accessed May 2, 2025, url` as a title and CSL's fields."""
    found = re.fullmatch(_GEMINI_ENTRY, entry.title) if len(entry.links) == 1 else None
    if not found:
        return None
    month, day = _month_number(found["month"]), found["day"] or found["day_first"]
    fields = {"accessed": {"date-parts": [[int(found["year"]), month, int(day)]]}} if month and day else {}
    return found["title"], fields


def _month_number(name: str) -> int:
    name = name.removesuffix("月")
    if name in _CHINESE_MONTHS:
        return _CHINESE_MONTHS.index(name) + 1
    if name[:3].lower() in _MONTHS:
        return _MONTHS.index(name[:3].lower()) + 1
    return int(name) if name.isdecimal() else 0
