"""Telling a passage's figures from its other digits: markup, names, dates and years."""

import re

from citations.checks.numbers import Number

_LINKS = (
    r"(?i:https?://|ftp://|www\.|arxiv:\s?)[!#-'*-;=?-Z^-z~]++|(?<![0-9.])10\.[0-9]{4,9}/[!-~]++"
    r"|</?[A-Za-z][A-Za-z0-9-]*+(?:\s[^<>]*+)?/?>|&#?[A-Za-z0-9]{1,32};"
)
_MARKUP = (
    r"(?<![`\\])(?P<ticks>`++)(?s:.{1,2000}?)(?<!`)(?P=ticks)(?!`)"
    r"|<!--(?s:.*?)(?:-->|\Z)|<(?P<tag>code|pre|script|style)\b(?s:.*?)(?:</(?P=tag)>|\Z)"
    r"|\]\((?:[^()]|\([^()]*+\))*+\)|\]\[[^\[\]]*+\]|\[(?:\^[^\[\]]*+|[0-9]{1,3}\\?)\]"
)
_CURRENCY = r"(?:USD|RMB|CNY|CNH|EUR|GBP|JPY|HKD|TWD|KRW|INR|AUD|CAD|SGD|CHF|Rs)"
_DOTTED = r"[0-9]++(?:\.[0-9]++)*+"
# A unit makes an amount of what could be a year or a label. Words that only begin like one, as 人均 does, are left out.
_AMOUNT_FOLLOWS = (
    r"[\s*_]{0,3}(?:[多余]?(?:[%万亿吨辆倍亩米件]|[美欧日港]元|公[里斤顷]|平方|小时|千[瓦克米]|元(?![旦月年宇])|个(?!人)"
    r"|人(?![均口民工才力])|家(?![庭电居])|户(?![均籍外])|台(?![湾北积风])|名(?![单义录])|例(?!行)|项(?!目))"
    r"|(?:[mb]illion|thousand|yuan|tons|tonnes|units|people|patients|employees|[kMGT]Wh?|k[gm])\b)"
)
_LABELS = (
    r"(?<![A-Za-z])(?:(?i:sections?|chapters?|tables?|figures?\b(?=\s[0-9]{1,2}\.[0-9])|fig\.|appendix|articles?|clause"
    r"|pages?|pp?\.|no\.|vol\.|version|rule)|ISO|IEC|IEEE|RFC|PMID:?|GB(?:/T)?|S&P|Fortune|FTSE|Nikkei|Russell|CSI)"
    r"|[§#№第]|(?<![代发列报外仪手钟试意企地])[图表]|版本|沪深|中证|标普|科创|日经|(?:股票|证券)代码[:：]?"
)
_NAMES = "|".join(
    [
        # H100, GPT-4.5 and src_042, but not USD100, CPI0.2% or the second half of 100k-200k
        rf"(?<![A-Za-z0-9])(?!{_CURRENCY}[0-9]|[A-Z]{{3,}}+[0-9.]++[%万亿元])"
        r"[A-Za-z]++(?:\\?_|[-‑])?[0-9](?:[A-Za-z0-9_]|[-‑.](?=[A-Za-z0-9]))*+",
        rf"(?:{_LABELS})\s?{_DOTTED}(?:[-–]{_DOTTED})?+(?!,[0-9]{{3}}|{_AMOUNT_FOLLOWS})",
        r"(?<![0-9.,])(?:"
        r"[0-9]++(?:\.[0-9]++){2,}+|0[0-9]++(?:[-.][0-9]++)*+|[0-9]{1,2}:[0-9]{2}:[0-9.]++"  # 1.2.3, 007, a time
        rf"|(?:19|20)[0-9]{{2}}(?:\.0?[1-9]|\.1[0-2]|(?:0[1-9]|1[0-2])[0-3][0-9])(?![0-9]|{_AMOUNT_FOLLOWS})"
        r"|[0-9]++(?:(?:st|nd|rd|th|\.(?:SH|SZ|SS|BJ|HK))(?![A-Za-z])|[强号]))",
    ]
)


def without_links(text: str) -> str:
    return _blanked(_LINKS, text)


def prose_of(text: str) -> str:
    """Return a normalised passage with whatever cannot hold a figure blanked. Every character keeps its offset."""
    return _blanked(_NAMES, _blanked(f"{_MARKUP}|{_LINKS}", text))


def _blanked(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda match: " " * len(match[0]), text)


def is_figure(number: Number, text: str) -> bool:
    return ("." in number.digits or len(number.digits) >= 3) and not is_year(number, text)


def is_year(number: Number, text: str) -> bool:
    end = number.start + 4
    if len(number.digits) != 4 or text[number.start : end] != number.digits or not 1000 <= number.written <= 2200:
        return False
    before, after = text[max(0, number.start - 8) : number.start], text[end : end + 16]
    if number.end > end and not (number.may_be_plain and after[0].isspace()):  # 2000万 and 2000k, but not 2024 M&A
        return False
    if re.search(rf"(?:[$€£¥￥]|{_CURRENCY}\s?)\Z", before) or re.match(_AMOUNT_FOLLOWS, after):
        return False
    return 1900 <= number.written <= 2100 or bool(
        re.match(r"(?:\s?[-–—~至到]\s?[0-9]{4})?\s?年|s\b|\)", after)
        or re.search(r"(?i)(?:\b(?:in|since|until|year|circa)\s|\b1[0-9]{3}[-–—])\Z", before)
    )
