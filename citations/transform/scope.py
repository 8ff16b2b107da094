"""What a chapter brings itself: its definitions and its list of references, and which of them are in use."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from citation_syntax import Kind, Marker
from citation_syntax.context import IS_KNOWN, IS_NOTE
from citation_syntax.grammar import ends_of
from citations.document import DEFINITION, LINK_DEFINITIONS, Block, Chapter, Site
from citations.sources.source import Source
from citations.transform.entries import Entry, definition
from citations.transform.references import References, find_closing_list, find_list_by_other_name, find_sections
from citations.transform.settings import Settings

KEYED = (Kind.CARET, Kind.REGISTRY, Kind.WORD)


def is_wide(marker: Marker) -> bool:
    return marker.text[0] in "【［"


class Scope:
    def __init__(self, chapter: Chapter, settings: Settings) -> None:
        self.chapter, self.pool, self.keep_footnotes = chapter, settings.pool, settings.keep_footnotes
        self.by_key: dict[str, list[Entry]] = {}
        self.by_number: dict[int, list[Entry]] = {}
        self.in_use: dict[Entry, None] = {}
        self.renamed_notes: dict[str, str] = {}
        chapter.env[IS_KNOWN] = self.is_known
        chapter.env[IS_NOTE] = settings.is_note
        if self.pool:
            self._split_lazy_lines([b for b in self._definition_blocks() if self._goes_if_unused(b)])
        sections = find_sections(chapter, settings.options.get("references_label") or "")
        self.references = sections[0] if sections else None
        self.earlier_sections = sections[1:]
        self.closing_list = find_closing_list(chapter, self.references.end if self.references else 0)
        if not sections and not self.closing_list:
            self.closing_list = find_list_by_other_name(chapter)
        self.definitions = [definition(chapter, block) for block in self._definition_blocks()]
        self.entries: list[Entry] = []  # without the definitions
        self.rival: range | None = None  # the lines of a second list that bare numbers could mean
        for entry in self.definitions:
            self.by_key.setdefault(entry.key.casefold(), []).append(entry)
        if self.references:
            self.adopt(self.references)

    def _definition_blocks(self) -> list[Block]:
        return [block for block in self.chapter.blocks if block.kind == DEFINITION]

    def _goes_if_unused(self, block: Block) -> bool:
        label = block.tokens[0].meta["label"]
        is_footnote = self.keep_footnotes and not self.is_known(label)
        return not is_footnote or block.end == block.first + 1 or self.chapter.source.text.count(f"[^{label}]") < 2

    def _split_lazy_lines(self, blocks: list[Block]) -> None:
        """An unindented line below a definition is prose, and must outlive it."""
        source = self.chapter.source
        for block in reversed(blocks):
            lines = range(block.first + 1, block.end)
            if lazy := next((n for n in lines if source.lines[n][:1] not in ("", " ", "\t")), None):
                self.chapter.split(lazy)

    def adopt(self, references: References) -> None:
        """Set the entries aside. They come back if nothing is cited."""
        for entry in references.entries:
            if not entry.is_definition:
                self.entries.append(entry)
                for number in entry.numbers if entry.text else ():
                    same = self.by_number.setdefault(number, [])
                    if same and self.block_of(entry).kind == LINK_DEFINITIONS:
                        same[0].pair_with(entry)
                    same.append(entry)
                if entry.key:
                    self._add_keyed(entry)
        for block in self.blocks_of(references):
            block.is_removed = True

    def _add_keyed(self, entry: Entry) -> None:
        """A definition of the key wins, unless it is only the link that goes with the entry's words."""
        same = self.by_key.setdefault(entry.key.casefold(), [])
        if len(same) == 1 and same[0].is_definition and not self.pool:
            entry.pair_with(same[0])
        if not same or not same[0].is_definition or same[0].text == entry.text:
            same.append(entry)

    def disown(self) -> None:
        """Leave the report's list where it is, as prose."""
        for block in self.blocks_of(self.references) if self.references else ():
            block.is_removed = False
        self.references, self.entries, self.by_number = None, [], {}
        self.by_key = {key: kept for key, same in self.by_key.items() if (kept := [e for e in same if e.is_definition])}

    def block_of(self, entry: Entry) -> Block:
        return self.chapter.blocks[self.chapter.index_at(entry.first)]

    def blocks_of(self, references: References) -> list[Block]:
        blocks, index_at = self.chapter.blocks, self.chapter.index_at
        spans = {(index_at(e.first), index_at(e.end - 1) + 1) for e in references.entries if not e.is_definition}
        return [*references.dividers, *(block for start, stop in spans for block in blocks[start:stop])]

    @cached_property
    def nested_notes(self) -> set[str]:
        """The keys that are defined inside a list or a quote, where a definition is never more than a footnote."""
        nested = (token for block in self.chapter.blocks for token in block.tokens[1:] if token.type == DEFINITION)
        return {token.meta["label"].casefold() for token in nested}

    def is_known(self, key: str) -> bool:
        if self.pool:
            return self.pool.knows(key)
        return key.casefold() in self.by_key

    def defining(self, key: str) -> list[Entry]:
        """Return the entries with this key: an exact match first, then without regard to case."""
        entries = self.by_key.get(key.casefold(), [])
        return [entry for entry in entries if entry.key == key] or entries

    def listed(self, item: str) -> list[int]:
        """Return the numbers of "3" or "1-3" if the list has them all."""
        first, last = ends_of(item)
        numbers = range(first, last + 1)
        is_listed = len(numbers) <= len(self.by_number) and all(number in self.by_number for number in numbers)
        return list(numbers) if is_listed else []

    def live_sites(self) -> Iterator[Site]:
        for block in self.chapter.blocks:
            if not block.is_removed:
                yield from self.chapter.sites(block)

    def bare_numbers(self, except_on: range = range(0)) -> Iterator[tuple[Site, Marker]]:
        """Yield the bare numbers of the prose, leaving out those on the lines given."""
        starts = self.chapter.source.starts
        skipped = range(starts[except_on.start], starts[except_on.stop])
        for site in self.live_sites():
            if site.start not in skipped and not site.token.meta["in_math"]:
                yield from ((site, m) for m in site.markers if m.kind is Kind.NUMBER and not is_wide(m))

    def find_entries_in_use(self, extra: Iterable[Site]) -> None:
        """Follow markers from the text into entries and notes, and set aside the definitions that will go."""
        if not self.by_key and not self.by_number:
            return
        blocks = {entry: self.block_of(entry) for entry in self.definitions}
        # With sources a definition goes unless something keeps it; without, it stays unless it becomes an entry.
        for block in blocks.values():
            block.is_removed = bool(self.pool)
        waiting = [*extra, *self.live_sites()]
        waiting += [site for entry in self.entries if not entry.source for site in entry.passage.all_sites()]
        seen: set[Marker] = set()
        while waiting:
            site = waiting.pop()
            for marker in site.markers:
                if marker not in seen and not (marker.kind is Kind.NUMBER and site.token.meta["in_math"]):
                    seen.add(marker)
                    for entry in self._meant_by(marker):
                        waiting += self._use(entry, blocks.get(entry))

    def _meant_by(self, marker: Marker) -> list[Entry]:
        if marker.kind is Kind.NUMBER and not is_wide(marker):
            return [entry for item in marker.keys for n in self.listed(item) for entry in self.by_number[n]]
        entries = [entry for key in marker.keys for entry in self.defining(key)] if marker.kind in KEYED else []
        is_word = marker.kind is Kind.WORD and (self.pool or "_" not in marker.text)
        return [entry for entry in entries if not (is_word and entry.is_definition)]

    def _use(self, entry: Entry, block: Block | None) -> list[Site]:
        """Note that the entry is referred to, and return the markers that this brings to life."""
        if entry in self.in_use:
            return []
        self.in_use[entry] = None
        if not block or (self.pool and self.is_known(entry.key)):
            return []
        block.is_removed = not self.pool and bool(entry.links) and not self.is_ambiguous(entry.key)
        return self.chapter.sites(block) if self.pool else []

    def is_ambiguous(self, key: str) -> bool:
        entries = self.defining(key)
        return any(entry.text.split() != entries[0].text.split() for entry in entries[1:])

    def restore_uncited(self, cited: Collection[Source]) -> None:
        """Bring back what was set aside in vain. If nothing is cited, the references stay as they are."""
        for entry in self.definitions:
            if not self.pool and entry.source not in cited:
                self.block_of(entry).is_removed = False
        if self.references and not cited:
            for block in [*self.blocks_of(self.references), *map(self.block_of, self.references.entries)]:
                block.is_removed = False
