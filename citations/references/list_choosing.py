"""Which of the lists that were found are the report's references. One without a label must be cited."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from citation_syntax import Kind, Marker
from citation_syntax.brackets import as_number, ends_of
from citation_syntax.dialects import linked
from citations.parsing.document import Chapter
from citations.parsing.scanning import Occurrence
from citations.references.entry import Entry, page_of
from citations.references.number_index import is_unsure
from citations.references.order import depends_on_order
from citations.references.reference_list import ReferenceList, References, entry_lines, has_links
from citations.sources.pool import Pool


def lists_that_count(references: References, occurrences: Sequence[Occurrence]) -> list[ReferenceList]:
    chapter = references.chapter
    unlabelled = [found for found in references.lists if not found.strength]
    uses = _first_uses(references, outside(occurrences, unlabelled)) if unlabelled else {}
    cited = [found for found in references.lists if found.strength or _is_cited(chapter, found, uses)]
    numbered = [found for found in cited if found.by_number]
    sure = [found for found in numbered if not is_unsure(found)]
    main = None if sure or not numbered else numbered[-1]
    labelled_numbers = {number for found in numbered if found.strength for number in found.by_number}
    return [
        found
        for found in cited
        if not _is_own_steps(chapter, found, main) and not _is_run_before_link(found, labelled_numbers)
    ]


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


def outside(occurrences: Sequence[Occurrence], lists: Iterable[ReferenceList]) -> list[Occurrence]:
    taken = {line for found in lists for line in entry_lines(found)}
    return [occurrence for occurrence in occurrences if occurrence.leaf.block.first not in taken]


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


def is_numeric_caret(marker: Marker) -> bool:
    return marker.kind is Kind.CARET and all(as_number(key) is not None for key in marker.keys)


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


def definitions_as_list(definitions: Sequence[Entry], markers: Sequence[Marker]) -> ReferenceList | None:
    """`[1]` finds `[^1]: …` in a report that never writes `[^1]`. Notes that say "Ibid." are a list as well."""
    numbered = [replace(entry, numbers=(int(entry.key),)) for entry in definitions if as_number(entry.key) is not None]
    if not any(entry.links for entry in numbered):
        return None
    numbers = {entry.key for entry in numbered}
    has_carets = any(is_numeric_caret(marker) for marker in markers)
    has_numbers = any(marker.dialect == "numbers" and marker.keys[0] in numbers for marker in markers)
    is_cited_by_number = has_numbers and not has_carets and has_links(numbered)
    has_fixed_order = has_carets and any(map(depends_on_order, numbered))
    is_list = is_cited_by_number or has_fixed_order
    return ReferenceList(numbered[0].lines.start, numbered, is_implied=True) if is_list else None


def sources_as_list(pool: Pool, file: str) -> ReferenceList | None:
    """Where ids are numbers, as those of search results are, the sources are the list."""
    ids = (key for key in pool.keys if as_number(key) is not None)
    entries = [Entry(file, range(0), "", numbers=(int(key),), key=key) for key in ids]
    return ReferenceList(0, entries, is_implied=True) if entries else None
