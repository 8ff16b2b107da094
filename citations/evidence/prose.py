"""Blanking what is not the writer's statement: markup, links, and digits that are names. Offsets are kept."""

import re

from citations.evidence.units import CURRENCY, has_unit

_ADDRESS = r"(?:(?i:https?://|ftp://|www\.|arxiv:\s?)|10\.(?<![0-9.]10\.)[0-9]{4,9}/)[!#-'*-;=?-Z^-z~]++"
_TAG_OR_ENTITY = r"</?[A-Za-z][A-Za-z0-9-]*+(?:\s[^<>]*+)?/?>|&#?[A-Za-z0-9]{1,32};"
_LINKS = re.compile(rf"(?=[hfwaHFWA1<&])(?:{_ADDRESS}|{_TAG_OR_ENTITY})")

_CODE_SPAN = r"`(?<![`\\]`)(?P<ticks>`*+)(?s:.{1,2000}?)(?<!`)`(?P=ticks)(?!`)"
_COMMENT = r"<!--(?s:.*?)(?:-->|\Z)"
_CODE_ELEMENT = r"<(?P<tag>code|pre|script|style)\b(?s:.*?)(?:</(?P=tag)>|\Z)"
_FORMULA = r"\$(?![\s0-9])[^$]{1,500}(?<!\s)\$(?![0-9])|\\\((?s:.{1,500}?)\\\)"
_LINK_TARGET = r"\]\((?:[^()]|\([^()]*+\))*+\)|\]\[[^\[\]]*+\]"
_MARKER = r"\[(?:\^[^\[\]]*+|[0-9]{1,3}\\?)\]"
_MARKUP = re.compile("|".join([_CODE_SPAN, _COMMENT, _CODE_ELEMENT, _FORMULA, _LINK_TARGET, _MARKER]))

# H100, GPT-4.5 and src_042, but not USD100, CPI0.2% or the second half of 100k-200k
_CODE_NAME = (
    rf"(?=[A-Za-z])(?<![A-Za-z0-9])(?!{CURRENCY}[0-9]|[A-Z]{{3,}}+[0-9.]++[%万亿元])"
    r"[A-Za-z]++(?:\\?_|[-‑])?[0-9](?:[A-Za-z0-9_]|[-‑.](?=[A-Za-z0-9]))*+"
)
_ENGLISH_LABEL = (
    r"(?=[A-Za-z])(?<![A-Za-z])(?:(?ai:sections?|chapters?|tables?|fig\.|appendix|articles?|clause|pages?|pp?\.|no\."
    r"|vol\.|version|rule)|Figures?|ISO|IEC|IEEE|RFC|PMID:?|GB(?:/T)?|S&P|Fortune|FTSE|Nikkei|Russell|CSI)"
)
_CHINESE_LABEL = (
    r"第(?=\s?[0-9.–—-]{1,12}\s?[章节条款页卷期版部号])|[图表](?<![代发列报外仪手钟试意企地].)"
    r"|版本|沪深|中证|标普|科创|日经|(?:股票|证券)代码[:：]?"
)
_DOTTED = r"[0-9]++(?:\.[0-9]++)*+"
_LABELLED = re.compile(rf"(?:{_ENGLISH_LABEL}|{_CHINESE_LABEL}|§|#|№)\s?{_DOTTED}(?:[-–—]{_DOTTED})?+(?!,[0-9]{{3}})")
_DIGIT_NAMES = (
    r"[0-9]++(?:\.[0-9]++){2,}+",  # 1.2.3
    r"0[0-9]++(?:[-.][0-9]++)*+",  # 007
    r"[0-9]{1,2}:[0-9]{2}(?::[0-9.]++)?|24/7",
    r"(?:19|20)[0-9]{2}(?:\.0[1-9]|(?:0[1-9]|1[0-2])[0-3][0-9])(?![0-9%万亿元])",  # 2021.03, 20210315
    r"[0-9]++(?:'?(?<=0)s|\.(?:SH|SZ|SS|BJ|HK))(?![A-Za-z])",  # 1990s, 600519.SH
    r"[0-9]++(?:\s?(?:[强号]|世纪|年代)|(?:st|nd|rd|th)[ -][Cc]entur)",
)
_NAMES = re.compile(rf"{_CODE_NAME}|(?=[0-9])(?<![0-9.,])(?:{'|'.join(_DIGIT_NAMES)})")


def without_links(text: str) -> str:
    return _blanked(_LINKS, text)


def without_markup(markdown: str) -> str:
    return without_links(_blanked(_MARKUP, markdown))


def without_names(text: str) -> str:
    def blank_label(label: re.Match[str]) -> str:
        return label[0] if has_unit(text, label.end()) else " " * len(label[0])

    return _blanked(_NAMES, _LABELLED.sub(blank_label, text))


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: " " * len(match[0]), text)
