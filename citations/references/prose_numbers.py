"""Numbers that were read as citations, and may be prose: `lie in [1, 2]`, `argv[1]`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from citation_syntax.brackets import ends_of
from citations.parsing.scanning import Occurrence

_OPERATOR = r"""(?:[=∈≈<≤≥×\[]|\w_\w+|\w\(\)|[a-z]":) ?\Z|[a-z]\(\Z"""
# An assignment, an index, a sum, a name such as `[1,3]-dipolar`, or `[2]号`.
_VALUE_GOES_ON = r" ?=|\.[a-z_]{2}|\[0]| ?[+×] ?[\[\d]|-[a-z]|[号號键鍵](?![称稱召盘盤])"
_NUMBERED_THING = (
    r"(?i)(?:\b(?:step|option|item|key|press|choose|select|button|figure|fig\.|table|equation|eq\.|formula|line|rule"
    r"|index|element|array|list|vector|returns?|value|position|enter)"
    r"|[见見如][图圖表式]|公式|步[骤驟]|选项|数组|索引) ?\Z"
)
_INTERVAL_FOLLOWS = (
    r"(?i)(?:\b(?:in|on|within|over|between|from|to|of|is|are|be|as|intervals?|ranges?|shapes?|scales?|sets?|sizes?"
    r"|an?|the|takes?|given|equals?|gives|prints|(?:in|out)put(?=:)|iqr|ci|age[sd])"
    r"|[输輸][入出](?=[:：])|[区區][间間]|范围|範圍|取值?|介于|[在为為是于於])[:：]? ?\Z"
)
_INTERVAL_ENDS = r"(?i) ?(?:(?:scale|range|interval)\b|之[间間]|[区區][间間]|范围|範圍)"
_UP_TO = r" ?(?:[-–—~～至到]|--|to|through) ?"
_VARIABLE = r"(?<![A-Za-z])(?:argv|args|arr|nums|buf|vec|lst|tuple|dict)\Z"
_VERB_OF_CHOICE = r"(?i)\b(?:press|choose|select|see (?:step|figure|table|equation)|step|equation|eq\.|fig\.) \Z|第\Z"


def may_be_prose(numbers: Sequence[Occurrence]) -> set[int]:
    """Take all the runs of a chapter that cite its lists, and return where the doubtful ones start."""
    plain = list(filter(_is_plain_bracket, numbers))
    doubtful = [*filter(_reads_as_value, plain), *_ends_of_ranges(plain), *_odd_subscripts(plain, len(numbers))]
    return {run.start for run in doubtful}


def _is_plain_bracket(occurrence: Occurrence) -> bool:
    """Nobody writes a value as `[^1]`, `[cite: 1]` or a link."""
    first = occurrence.markers[0]
    is_plain = first.dialect in ("numbers", "escaped") and not first.vendor and not first.details
    return is_plain and "#ref-" not in first.text


def _reads_as_value(run: Occurrence) -> bool:
    keys, before = run.markers[0].keys, run.before[-20:]
    if run.text.startswith("<sup>"):
        return re.search(r"(?:\d|\b[a-z])[*_]?\Z", before) is not None
    if _is_in_expression(before, run.after) or re.search(_VERB_OF_CHOICE, before):
        return True
    is_named = re.search(_NUMBERED_THING, before) is not None
    is_group = len(keys) > 1 or "-" in keys[0]
    if is_group:
        return is_named or _is_interval(before, run.after) or _is_spread(before, keys) or run.after[:1] == "]"
    # In "the price index [3]." the noun ends the sentence, and in "index [3] holds" it names the number.
    sentence_goes_on = run.after.lstrip(" ")[:1].isalpha()
    return is_named and sentence_goes_on


def _is_in_expression(before: str, after: str) -> bool:
    return bool(re.match(_VALUE_GOES_ON, after) or re.search(_OPERATOR, before) or re.search(_VARIABLE, before))


def _is_interval(before: str, after: str) -> bool:
    return bool(re.search(_INTERVAL_FOLLOWS, before) or re.match(_INTERVAL_ENDS, after))


def _is_spread(before: str, keys: Sequence[str]) -> bool:
    """As in "a median of 2 [1-3] days", where the brackets hold the value before them."""
    value = re.search(r"(?a)(?<![\w.-])\d+(?:\.\d+)?(?= ?\Z)", before)
    ends = [end for key in keys for end in ends_of(key)]
    return value is not None and len(keys) <= 2 and ends[0] <= float(value[0]) <= ends[-1]


def _ends_of_ranges(plain: Sequence[Occurrence]) -> Iterator[Occurrence]:
    """`[1] to [3]` cites 2 as well."""
    for first, last in pairwise(plain):
        is_next = first.leaf is last.leaf and last.offset - first.offset < len(first.text) + 10
        if is_next and re.fullmatch(_UP_TO, first.leaf.token.content[first.offset + len(first.text) : last.offset]):
            yield from (first, last)


def _odd_subscripts(plain: Sequence[Occurrence], total: int) -> list[Occurrence]:
    """Return the likes of `items[1]`, if most citations touch no Latin word."""
    on_words = [run for run in plain if run.before[-1:].isalpha()]
    on_latin = [run for run in on_words if run.before[-1].isascii()]
    if 2 * len(on_latin) >= total:
        return []
    if 2 * len(on_words) >= total:
        # Chinese citations touch their words, GPT and 800mm among them. A variable is a word in lower case.
        on_latin = [run for run in on_latin if re.search(r"(?<![A-Za-z0-9/])[a-z]+\Z", run.before)]
    # One that ends its line had no full stop to follow.
    return [run for run in on_latin if run.after.strip(" *") or len(on_latin) == 1]
