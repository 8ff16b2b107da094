"""Numbers that were read as citations, and may be prose: `lie in [1, 2]`, `argv[1]`."""

import re
from collections.abc import Sequence

from citations.parsing.scanning import Occurrence

_OPERATOR = r"(?:[=∈≈<≤≥×\[]|\w_\w+|\w\(\)) ?\Z"
_NUMBERED_THING = (
    r"(?i)(?:\b(?:step|option|item|key|press|choose|select|button|figure|fig\.|table|equation|eq\.|formula|line|rule"
    r"|index|element|array|list|vector|returns?|value|position)|[见見如][图圖表式]|公式|步[骤驟]|选项|数组|索引) ?\Z"
)
_INTERVAL_FOLLOWS = (
    r"(?i)(?:\b(?:in|on|within|over|between|from|to|of|is|are|be|as|intervals?|ranges?|shapes?|scales?|sets?|sizes?"
    r"|an?|the|takes?|given|equals?)|[区區][间間]|范围|範圍|取值?|介于|[在为為是于於])[:：]? ?\Z"
)
_INTERVAL_ENDS = r"(?i) ?(?:(?:scale|range|interval)\b|之[间間]|[区區][间間]|范围|範圍)"
_VARIABLE = r"(?<![A-Za-z])(?:argv|args|arr|nums|buf|vec|lst|tuple|dict)\Z"
_VERB_OF_CHOICE = r"(?i)\b(?:press|choose|select|see (?:step|figure|table|equation)|step|equation|eq\.|fig\.) \Z"


def may_be_prose(numbers: Sequence[Occurrence]) -> set[int]:
    """Take all the runs of a chapter that cite its lists, and return where the doubtful ones start."""
    plain = list(filter(_is_plain_bracket, numbers))
    return {run.start for run in [*filter(_reads_as_value, plain), *_odd_subscripts(plain, len(numbers))]}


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
        return is_named or _is_interval(before, run.after)
    # In "the price index [3]." the noun ends the sentence, and in "index [3] holds" it names the number.
    sentence_goes_on = run.after.lstrip(" ")[:1].isalpha()
    return is_named and sentence_goes_on


def _is_in_expression(before: str, after: str) -> bool:
    is_assigned_or_indexed = re.match(r" ?=|\.[a-z_]{2}|\[0]", after)
    return bool(is_assigned_or_indexed or re.search(_OPERATOR, before) or re.search(_VARIABLE, before))


def _is_interval(before: str, after: str) -> bool:
    return bool(re.search(_INTERVAL_FOLLOWS, before) or re.match(_INTERVAL_ENDS, after))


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
