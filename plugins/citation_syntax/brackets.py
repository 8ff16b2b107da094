"""What the dialects share: a pair of brackets, a link after it, numbers and locators.

Patterns are strings, which `re` compiles on first use: a report needs few of them.
"""

import re

from markdown_it.common.utils import normalizeReference
from markdown_it.utils import EnvType

RANGE_DASHES = "-–~～"
_URL = r"https?://(?:[^\s()\\`#]++|\\.|\([^\s()`]*+\)|#(?!:~:))*+"
_TEXT_FRAGMENT = r"#:~:(?:[^\n()\\`]++|\\.|\([^\n()`]*+\))*+"  # ChatGPT leaves raw spaces in it
WEB_LINK = rf'\((?:{_URL}(?:{_TEXT_FRAGMENT})?|<https?://[^<>\n`]*+>)(?: +"[^"\n`]*+")?\)'

_LINKED_NUMBER = r'\[\d+\]\(#ref-\d+\)(?=[],-])|<a href="#ref-\d+">\d+</a>'
_INNER = rf"(?:[^][【】［］\\`<>*$]++|\\_|{_LINKED_NUMBER})++"
# `\]` and `<!---->]` are how a finished citation is kept from turning into a link.
_CLOSER = r"(?:[]】］]|\\]|<!---->])"
_BRACKET = (
    r'(?:(?P<wrapped>\[(?=\[[^][]++]]\(#))|(?P<tagged><a href="#ref-\d+">))?'
    rf"[\[【［](?P<inner>{_INNER}){_CLOSER}"
    r"(?(wrapped)]\(#[^\s()]*+\)|(?(tagged)</a>|(?P<anchor>\(#[^\s()]*+\))?))"
)
OPENERS = ("[", "【", "［", '<a href="#ref-')

_NUMBER_OR_RANGE = r"\s*([0-9]{1,6})(?:\s*(?:--?|[–—‑−~～－])\s*([0-9]{1,6}))?\s*"
CITING_WORDS = (
    r"(?:(?i:see(?: also)?|cf\.|refs?\.?|references?|sources?|citations?|cite|doc(?:ument)?s?|webpage"
    r"|[参參详詳]?[见見]|[参參]考|文[献獻档檔]|[来來]源|[资資]料|引用|[网網][页頁])[ :：#]*){1,3}"
)
_LOCATOR = (
    r"(?i)(?:(?:pp?|pages?|paras?|ch|chap|chapters?|secs?|sections?|figs?|figures?|tab|tables?|vol|eq|art|article"
    r"|appendix|lines?|slides?|notes?)(?:\.\s*|\s+)(?:\d|[a-z]\d*\b|[ivxlc]+\b)|pp?\d|[§¶]|(?:第|[表图圖页頁]|附[录錄])\s*[\d一二三四五六七八九十A-Z])"
)


def match_brackets(text: str, start: int, end: int) -> re.Match[str] | None:
    """Match a pair of brackets, with the link to its entry that an earlier run may have put around it."""
    return re.compile(_BRACKET).match(text, start, end)


def inner_of(brackets: re.Match[str]) -> str:
    return brackets["inner"].replace("\\_", "_").strip()


def web_link_at(text: str, start: int, end: int) -> str:
    link = re.compile(WEB_LINK).match(text, start, end) if text.startswith("(", start) else None
    return link[0] if link else ""


def is_link_text(brackets: re.Match[str]) -> bool:
    """Tell whether a path or an address follows the brackets, rather than a remark such as `(2024)`."""
    if not brackets[0].endswith("]") or _is_guarded(brackets[0]):
        return False
    address = re.compile(r"\([^\s()]*?(?:/|\.[a-z])[^\s()]*(?:\)|\(| \")")
    return address.match(brackets.string, brackets.end(), brackets.end() + 2000) is not None


def link_label_after(brackets: re.Match[str], env: EnvType) -> str:
    """Return the `label` of `[text][label]` if the report defines it, which makes the brackets a link's text."""
    references = env.get("references")
    if not references or not brackets[0].endswith("]") or _is_guarded(brackets[0]):
        return ""
    label = re.compile(r"\[([^][^]+)]").match(brackets.string, brackets.end())
    return label[1] if label and normalizeReference(label[1]) in references else ""


def _is_guarded(written: str) -> bool:
    return written.endswith(("\\]", ">]"))


def is_locator(words: str) -> bool:
    return re.match(_LOCATOR, words) is not None


def numbers_in(inner: str) -> tuple[str, ...]:
    """Read "1, 4–6" as ("1", "4-6"). Return nothing if there is anything else."""
    if as_number(inner) is not None:
        return (inner,)
    if not inner[:1].isdigit():
        return ()
    items = [re.fullmatch(_NUMBER_OR_RANGE, item) for item in re.split("[,;，；、]", inner)]
    if not all(items):
        return ()
    return tuple("-".join(filter(None, item.groups())) for item in items if item)


def numbers_after_words(inner: str) -> tuple[str, ...]:
    """Read "see 2" or "文献2、3" as the numbers that it cites."""
    words = re.match(CITING_WORDS, inner) if inner[-1:].isdigit() else None
    return numbers_in(inner[words.end() :]) if words else ()


def as_number(label: str) -> int | None:
    """Return the number that a label is, if it is short enough to be an entry's."""
    return int(label) if label.isascii() and label.isdigit() and len(label) <= 6 else None


def ends_of(item: str) -> tuple[int, int]:
    """Return the first and the last number of "3" or "1-3"."""
    first, _, last = item.partition("-")
    return int(first), int(last or first)
