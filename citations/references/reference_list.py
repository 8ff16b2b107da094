"""A report's own references, as the later passes see them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from citation_syntax import Marker
from citation_syntax.brackets import ends_of
from citations.parsing.document import Block, Chapter
from citations.references.entry import Entry
from citations.references.section_names import Strength

YEARS = range(1800, 2200)


@dataclass(frozen=True, eq=False)
class ReferenceList:
    line: int  # where its entries begin, and where the bibliography would go
    entries: Sequence[Entry] = ()
    label: Block | None = None  # the heading or line above it
    strength: Strength = Strength.NONE
    dividers: Sequence[Block] = ()  # the subheadings and rules between its entries
    is_markdown_list: bool = False  # `1. …`, which could as well be the report's own steps or findings
    is_implied: bool = False  # it stands nowhere: its entries are definitions, or sources with numbers for ids

    @property
    def lines(self) -> range:
        return range(self.line, self.entries[-1].lines.stop if self.entries and not self.is_implied else self.line)

    @cached_property
    def by_number(self) -> Mapping[int, Sequence[Entry]]:
        found: dict[int, list[Entry]] = {}
        for entry in self.entries:
            for number in entry.numbers if entry.text or entry.key else ():
                found.setdefault(number, []).append(entry)
        return found


class References(NamedTuple):
    chapter: Chapter  # cut so that every list begins and ends with a block
    lists: Sequence[ReferenceList] = ()
    definitions: Sequence[Entry] = ()
    may_have_references: bool = False  # it has a link, a definition or a label
    report_has_numbered_list: bool = False  # it has a list with numbers, or another chapter of the report has


def has_links(entries: Sequence[Entry]) -> bool:
    """Tell whether most of them hold a URL or DOI."""
    return 2 * sum(bool(entry.links) for entry in entries) > len(entries)


def is_prose_number(marker: Marker) -> bool:
    """A bracket with 0 or a year is prose, unless a tool that counts from 0 wrote it, as in `[ID:0]`."""
    counts_from_zero = marker.text[1:2].isalpha()
    for item in marker.keys:
        for end in ends_of(item):
            if end in YEARS or (end == 0 and not counts_from_zero):
                return True
    return False


def entry_lines(found: ReferenceList) -> set[int]:
    """Return the lines that go if the list is replaced."""
    spans = [*(entry.lines for entry in found.entries), *(block.lines for block in found.dividers)]
    return {line for lines in spans for line in lines}
