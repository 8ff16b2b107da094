"""Which entry a number means: the one in the next list below it, or in the only list that has it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from citation_syntax.brackets import ends_of
from citations.parsing.positions import InputText
from citations.references.entry import Entry
from citations.references.reference_list import ReferenceList
from citations.references.section_names import Strength


class NumberIndex:
    def __init__(self, lists: Sequence[ReferenceList], citation_starts: Sequence[int], source: InputText) -> None:
        self.lists = [found for found in lists if found.by_number]
        groups = _rival_groups(self.lists, citation_starts, source)
        self._ends = [source.starts[group[-1].lines.stop] for group in groups]
        self._by_region = [*map(_by_number, groups), {}]
        self._anywhere = _by_number(self.lists)
        self._numbers = sorted(self._anywhere)
        self._contested = [number for number in self._numbers if len(self._anywhere[number]) > 1]
        self._list_of = {entry: found for found in self.lists for entry in found.entries}

    def region(self, offset: int) -> int:
        """A number means the same anywhere in one region of the text."""
        return bisect_right(self._ends, offset)

    def entries(self, number: int, region: int) -> Sequence[Entry]:
        """Return the differing entries that the number could mean. More than one makes it ambiguous."""
        return self._by_region[region].get(number) or self._anywhere.get(number, ())

    def listed(self, item: str) -> range:
        """Return the numbers of "3" or "1-3" if every one has an entry, and else none."""
        first, last = ends_of(item)
        numbers = range(first, last + 1)
        with_entry = bisect_right(self._numbers, last) - bisect_left(self._numbers, first)
        return numbers if with_entry == len(numbers) else range(0)

    def touched(self, items: Iterable[str]) -> list[int]:
        """Return those of the items' numbers that have an entry."""
        return _within(self._numbers, items)

    def contested(self, items: Iterable[str]) -> list[int]:
        """Return those of the items' numbers that have differing entries somewhere."""
        return _within(self._contested, items)

    def list_of(self, entry: Entry) -> ReferenceList:
        return self._list_of[entry]


def _within(sorted_numbers: list[int], items: Iterable[str]) -> list[int]:
    found: list[int] = []
    for first, last in map(ends_of, items):
        found += sorted_numbers[bisect_left(sorted_numbers, first) : bisect_right(sorted_numbers, last)]
    return found


def _rival_groups(
    lists: Sequence[ReferenceList], citation_starts: Sequence[int], source: InputText
) -> list[list[ReferenceList]]:
    """Lists with no citation between them serve the same text. So may a plain `1.` list and a surer one."""

    def are_rivals(above: ReferenceList, below: ReferenceList) -> bool:
        top, bottom = source.starts[above.lines.stop], source.starts[below.line]
        has_citation_between = bisect_left(citation_starts, top) < bisect_left(citation_starts, bottom)
        return not has_citation_between or is_unsure(above) != is_unsure(below)

    groups: list[list[ReferenceList]] = []
    for found in lists:
        if groups and are_rivals(groups[-1][-1], found):
            groups[-1].append(found)
        else:
            groups.append([found])
    return groups


def is_unsure(found: ReferenceList) -> bool:
    return found.is_markdown_list and found.strength is Strength.NONE


def _by_number(lists: Iterable[ReferenceList]) -> dict[int, list[Entry]]:
    differing: dict[int, dict[str, Entry]] = {}
    for found in lists:
        for number, entries in found.by_number.items():
            for entry in entries:
                differing.setdefault(number, {}).setdefault(entry.identity, entry)
    return {number: list(entries.values()) for number, entries in differing.items()}
