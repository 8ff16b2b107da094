"""Numbers that point at the report's list in a spelling that is no marker, so that renumbering would strand them."""

import re
from bisect import bisect_right
from typing import NamedTuple
from unicodedata import normalize

from citations.model import Diagnostic, Severity
from citations.transform.scope import Scope

_N = r"[0-9]{1,3}(?![0-9])"
_NO_POWER = r"(?:(?<![a-z0-9)])|(?<=[a-z]{4}))"  # not after a unit or a variable, as in m²
_CLEAR = (
    rf"\[{_N}(?=: [0-9])",  # [2: 33]
    rf"[\[(（【](?:source|ref(?:erence)?\.?|来源|文献|资料) ?{_N}[]),）】]",
    rf"\\\[{_N}\\]",
    rf"{_NO_POWER}(?:<sup>{_N}|\^{_N}\^|[¹²³⁴-⁹][⁰¹²³⁴-⁹]{{0,2}})",
    rf"#ref-?{_N}",
)
# One of these proves nothing, but a report that is full of them cites that way.
_FAINT = (
    rf"(?<=[^\d\s])(?<!fig|vol|tab|sec)(?<!\bno|\beq|\bch)[.。]{_N}(?!\S)",  # rose.3
    rf"(?<![图圖表式章节節为為是至到达達约約第]) {_N}。",
    rf"[【［]{_N}[】］]",
)
_CODE = r"(?<!`)(?P<ticks>`++)(?s:.{1,5000}?)(?P=ticks)"
# The lookahead lets `re` pass over ordinary text quickly.
_LOOKALIKE = rf"(?i)(?=[\[`(（【［<^¹²³⁴-⁹#.。\\]| [0-9])(?:{_CODE}|(?P<clear>{'|'.join(_CLEAR)})|{'|'.join(_FAINT)})"
_FEWEST = 3


class Lookalike(NamedTuple):
    start: int
    number: int
    is_clear: bool


def lookalikes(scope: Scope) -> list[Lookalike]:
    """Return those whose number the list has."""
    chapter, found = scope.chapter, []
    text, starts = chapter.source.text, chapter.source.starts
    for block in chapter.blocks if scope.by_number else ():
        if block.is_removed or not block.kind.endswith(("_open", "html_block")):
            continue
        for match in re.compile(_LOOKALIKE).finditer(text, starts[block.first], starts[block.end]):
            if match["ticks"]:
                continue
            number, sites = int(re.sub(r"\D", "", normalize("NFKC", match[0]))), chapter.sites(block)
            index = bisect_right(sites, match.start(), key=lambda site: site.start)
            is_in_marker = match["clear"] and index > 0 and match.start() < sites[index - 1].end
            if number in scope.by_number and not is_in_marker:
                found.append(Lookalike(match.start(), number, bool(match["clear"])))
    return found


def outnumber_markers(found: list[Lookalike], scope: Scope) -> bool:
    is_widespread = len(found) >= _FEWEST and 5 * len({one.number for one in found}) >= len(scope.by_number)
    return is_widespread and len(found) > 2 * sum(1 for _ in scope.bare_numbers())


def leave_list_if_unread(scope: Scope) -> list[Diagnostic]:
    """If most of the text cites the list as in `rose.3`, a few brackets must not renumber it."""
    found = [] if scope.pool or scope.rival else lookalikes(scope)
    if not outnumber_markers(found, scope):
        return []
    scope.disown()
    message = f"the text cites its references in a form other than [{found[0].number}], so the list was left as it is"
    return [Diagnostic("reference_section", Severity.WARNING, message, *scope.chapter.place(found[0].start))]
