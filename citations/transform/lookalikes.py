"""Numbers that point at the report's list in a spelling that is no marker, so that renumbering would strand them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from unicodedata import normalize

from citations.model import Diagnostic, Severity
from citations.transform.scope import Scope

_N = r"([0-9]{1,3})(?![0-9])"
_AFTER_PROSE = r"(?:(?<![a-zA-Z0-9)]#)|(?<=[a-z]{4}#))"  # not after a unit or a variable, as in m²
_CLEAR = (
    rf"\[{_N}: [0-9]",  # a page, or a slice
    rf"[\[(（【](?:source|ref(?:erence)?\.?|来源|文献|资料) ?{_N}[]),）】]",  # [Source 1]
    rf"<{_AFTER_PROSE.replace('#', '<')}sup>{_N}",
    rf"\^{_AFTER_PROSE.replace('#', '.')}{_N}\^",
    rf"([¹²³⁴-⁹]{_AFTER_PROSE.replace('#', '.')}[⁰¹²³⁴-⁹]{{0,2}})",
    rf"#ref-?{_N}",
)
# One of these proves nothing, but a report that is full of them cites that way.
_FAINT = (rf"[.。](?<=[^\d\s].){_N}(?!\S)", rf" {_N}。", rf"\\\[{_N}\\]", rf"[【［]{_N}[】］]")
_CODE = r"`(?<!``)(`*+)(?s:.{1,5000}?)`\1"
_LOOKALIKE = "(?i)(?=[][`(（【［<^¹²³⁴-⁹#.。 \\\\])(?:" + "|".join([_CODE, *_CLEAR, *_FAINT]) + ")"
_FEWEST = 3


def lookalikes(scope: Scope) -> Iterator[tuple[int, int, bool]]:
    """Yield the offset and the number of each one that the list has, and whether it is clearly a citation."""
    chapter = scope.chapter
    text, starts = chapter.source.text, chapter.source.starts
    for block in chapter.blocks if scope.by_number else ():
        if block.is_removed or not block.kind.endswith(("_open", "html_block")):
            continue
        sites = chapter.sites(block)
        for match in re.compile(_LOOKALIKE).finditer(text, starts[block.first], starts[block.end]):
            if (group := match.lastindex or 1) == 1:
                continue
            is_clear, number = group <= 1 + len(_CLEAR), int(normalize("NFKC", match[group]))
            index = bisect_right(sites, match.start(), key=lambda site: site.start)
            is_marker = is_clear and index > 0 and match.start() < sites[index - 1].end
            if number in scope.by_number and not is_marker:
                yield match.start(), number, is_clear


def leave_list_if_unread(scope: Scope) -> list[Diagnostic]:
    """If most of the text cites the list as in `rose.3`, a few brackets must not renumber it."""
    found = [] if scope.pool or scope.rival else list(lookalikes(scope))
    if len(found) < _FEWEST or len(found) <= 2 * sum(1 for _ in scope.bare_numbers(None)):
        return []
    scope.disown()
    start, number, _ = found[0]
    message = f"the text cites its references in a form other than [{number}], so the list was left as it is"
    return [Diagnostic("reference_section", Severity.WARNING, message, *scope.chapter.place(start))]
