"""Which of the lists that were found are the report's references. One without a label must be cited."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from citation_syntax import Kind, Marker
from citation_syntax.brackets import ends_of
from citation_syntax.dialects import linked
from citations.parsing.document import Chapter
from citations.parsing.scanning import Occurrence
from citations.references.comments import ONLY_LIST_COMMENT
from citations.references.entry import page_of
from citations.references.implied_lists import is_numeric_caret
from citations.references.number_index import is_unsure
from citations.references.reference_list import ReferenceList, References, is_prose_number
from citations.references.scanning import outside


def lists_and_rivals(
    references: References, occurrences: Sequence[Occurrence]
) -> tuple[list[ReferenceList], list[ReferenceList]]:
    """Return the lists that count, and the plain ones that are taken for text though they could be cited."""
    chapter, possible = references.chapter, _possible_lists(references)
    unlabelled = [found for found in possible if not found.strength]
    if not unlabelled:
        return possible, []
    in_text = outside(occurrences, unlabelled)
    uses = _first_uses(references, in_text)
    cited = [found for found in possible if found.strength or _is_cited(chapter, found, uses)]
    numbered = [found for found in cited if found.by_number]
    main = numbered[-1] if numbered and all(map(is_unsure, numbered)) else None
    steps = [found for found in numbered if _is_own_steps(chapter, found, main)]

    # Whatever its heading, a list that has every number cited above it may be what those numbers mean.
    above = _numbers_above(chapter, numbered, in_text)
    below = {found: above[following] for found, following in pairwise(numbered)}
    fitting = {found for found in steps if above[found] and above[found].issubset(found.by_number)}
    serving = {found for found in fitting if _serves_part(chapter, found, above[found], below.get(found, set()))}
    text = set(steps) - serving
    labelled_numbers = {number for found in numbered if found.strength for number in found.by_number}
    lists = [found for found in cited if found not in text and not _is_run_before_link(found, labelled_numbers)]
    return lists, [found for found in steps if found in fitting and found in text]


def _serves_part(chapter: Chapter, found: ReferenceList, cited_above: set[int], cited_below: set[int]) -> bool:
    """Tell whether a plain list that fits the numbers above it is their list, as in a thread of answers."""
    if _introduction(chapter, found) and not cited_below:
        return False  # it is a section of its own, and the next list has no other text to serve
    is_wholly_cited = cited_above == found.by_number.keys()
    return is_wholly_cited or _closes_part(chapter, found)


def _possible_lists(references: References) -> list[ReferenceList]:
    """Leave out those of which an earlier run has said that they are text."""
    source = references.chapter.source
    comment = source.text.find(ONLY_LIST_COMMENT)
    first_line = source.line_of(comment) if comment >= 0 else 0
    return [found for found in references.lists if found.strength or found.line >= first_line]


def _numbers_above(
    chapter: Chapter, lists: Sequence[ReferenceList], occurrences: Sequence[Occurrence]
) -> dict[ReferenceList, set[int]]:
    """Return the numbers that are cited between each list and the one above it."""
    tops = [chapter.source.starts[found.line] for found in lists]
    above: dict[ReferenceList, set[int]] = {found: set() for found in lists}
    for run in occurrences:
        position = bisect_left(tops, run.start)
        if position < len(lists):
            markers = (marker for marker in run.markers if marker.dialect == "numbers" and not is_prose_number(marker))
            above[lists[position]].update(end for marker in markers for item in marker.keys for end in ends_of(item))
    return above


def _is_own_steps(chapter: Chapter, found: ReferenceList, main: ReferenceList | None) -> bool:
    """Tell whether a plain `1.` list is the report's prose. Where no list is surer, `main` is the last of them."""
    if not is_unsure(found):
        return False
    introduction = _introduction(chapter, found)
    if main and introduction == _introduction(chapter, main):
        return False
    if main and _is_right_above(chapter, found, main):
        return False
    return bool(introduction) or not _closes_part(chapter, found)


def _is_right_above(chapter: Chapter, above: ReferenceList, below: ReferenceList) -> bool:
    """With only a line such as `**News**` between two plain lists, nothing tells which of them is cited."""
    return len(chapter.blocks_on(range(above.lines.stop, below.line))) <= 1


def _is_run_before_link(found: ReferenceList, labelled_numbers: set[int]) -> bool:
    """A lone `[1][2] https://…` above the real list is a paragraph that opens with its citations."""
    is_lone = not found.strength and len(found.entries) == 1
    return is_lone and len(found.by_number) > 1 and labelled_numbers.issuperset(found.by_number)


def _first_uses(references: References, occurrences: Sequence[Occurrence]) -> dict[int | str, int]:
    """Map each number that may cite a list, and each page that a number links to, to where it first does."""
    defined = {definition.key for definition in references.definitions}
    uses: dict[int | str, int] = {}
    for occurrence in occurrences:
        for marker in () if occurrence.in_math else occurrence.markers:
            for target in _targets(marker, defined):
                uses.setdefault(target, occurrence.start)
    return uses


def _targets(marker: Marker, defined: set[str]) -> Sequence[int | str]:
    if marker.dialect == "linked" and linked.is_bare(marker):
        return [page_of(marker.url)]
    if marker.kind is Kind.NUMBER and marker.dialect != "digits":
        return [ends_of(item)[0] for item in marker.keys]
    return [int(key) for key in marker.keys if is_numeric_caret(marker) and key not in defined]


def _is_cited(chapter: Chapter, found: ReferenceList, first_uses: dict[int | str, int]) -> bool:
    top = chapter.source.starts[found.line]
    targets: list[int | str] = [*found.by_number, *(entry.page for entry in found.entries)]
    return any(first_uses.get(target, top) < top for target in targets)


def _introduction(chapter: Chapter, found: ReferenceList) -> str:
    """Return the heading, or the line with a colon, that announces the list."""
    above = chapter.block_at(found.line - 1)
    line = chapter.source.lines[above.end - 1].strip()
    return line if above.heading_level or line.endswith((":", "：", "**")) else ""


def _closes_part(chapter: Chapter, found: ReferenceList) -> bool:
    below = chapter.blocks_on(range(found.lines.stop, found.lines.stop + 5))
    return not below or below[0].kind == "hr" or below[0].heading_level == 1
