"""Giving each of a report's own entries its source: the one that it names, or one made from its words."""

from collections.abc import Sequence
from functools import cached_property

from markdown_it.common.utils import unescapeAll

from citations.escaping import markdown_of
from citations.sources.pool import Pool
from citations.sources.source import Source
from citations.styles.catalog import STYLES, Style, entry_spans
from citations.transform.entries import Entry
from citations.transform.references import References
from citations.transform.scope import Scope


def comparable(markdown: str) -> str:
    return " ".join(unescapeAll(markdown).split())


class Namer:
    """Finds the given source that an entry names: by a leading marker, a URL, a DOI, or the text that we print."""

    def __init__(self, pool: Pool, style: Style) -> None:
        self._pool, self._style = pool, "links" if style.is_csl else style.name

    def source_of(self, entry: Entry) -> Source | None:
        if entry.key and len(named := self._pool.named(entry.key)) == 1:
            return named[0]
        candidates = [found for link in entry.links if (found := self._pool.linked(link))]
        if len({source for found in candidates for source in found}) != 1:
            printed = self._by_text.get(comparable(entry.text))
            candidates = [printed] if printed else candidates
        return next((found[0] for found in candidates if len(found) == 1), None)

    def is_as_printed(self, entry: Entry) -> bool:
        return bool(entry.source and self._printed(entry.source, self._style) == comparable(entry.text))

    @cached_property
    def _by_text(self) -> dict[str, list[Source]]:
        by_text: dict[str, list[Source]] = {}
        for source in self._pool.sources:
            # A source without a link is known by its text alone, in whichever style it was last printed.
            for text in {self._printed(source, style) for style in ([self._style] if "://" in source.link else STYLES)}:
                by_text.setdefault(text, []).append(source)
        return by_text

    @staticmethod
    def _printed(source: Source, style: str) -> str:
        return comparable(markdown_of(entry_spans(source, style)))


def choose_list(scope: Scope, namer: Namer | None) -> None:
    """Settle which list the bare numbers mean, or set `scope.rival` if they could mean two, and name its entries."""
    closing, section = scope.closing_list, scope.references
    if closing and not scope.by_number and _is_meant(scope, closing):
        scope.adopt(closing)
        scope.references = section.joined(closing) if section else closing
        closing = None
    earlier = _join_earlier_sections(scope)
    if namer:
        for entry in scope.entries:
            entry.source = namer.source_of(entry)
    if not scope.by_number:
        return
    others = [other for other in (closing, *earlier) if other and other.has_numbers]
    # If the list is just what we print, an earlier run numbered the text by it.
    if others and not (namer and all(namer.is_as_printed(entries[0]) for entries in scope.by_number.values())):
        scope.rival = next((other for other in others[:10] if _is_meant(scope, other)), None)
    repeats = {n: entries[-1] for n, entries in scope.by_number.items() if len({e.text for e in entries}) > 1}
    if repeats and not scope.rival:
        used = (n for _, marker in scope.bare_numbers(None) for item in marker.keys for n in scope.listed(item))
        if entry_again := next((repeats[number] for number in used if number in repeats), None):
            scope.rival = References(None, False, entry_again.first, [entry_again], [])


def _join_earlier_sections(scope: Scope) -> list[References]:
    """Take in each list that the text cites and that gives no number a second meaning. Return the other lists."""
    sections, rest = [], []
    markers = scope.bare_numbers(None) if scope.earlier_sections else ()
    starts, first_use = scope.chapter.source.starts, dict[int, int]()
    for site, marker in markers:
        for item in marker.keys:
            first_use.setdefault(int(item.partition("-")[0]), site.start)
    for section in scope.earlier_sections:
        numbered = [(number, entry) for entry in section.entries for number in entry.numbers]
        is_cited = any(first_use.get(number, starts[-1]) < starts[section.line] for number, _ in numbered)
        if is_cited and all(scope.by_number.get(n, [entry])[0].text == entry.text for n, entry in numbered):
            sections.append(section.without_label())
            scope.adopt(sections[-1])
        else:
            rest.append(section)
    if sections and scope.references:
        scope.references = scope.references.joined(*sections)
        scope.entries.sort(key=lambda entry: entry.first)
    return rest


def _is_meant(scope: Scope, references: References) -> bool:
    """Tell whether a bare number above this list is in it, or in the one that the scope has."""
    numbers = {number for entry in references.entries for number in entry.numbers} | scope.by_number.keys()
    top = scope.chapter.source.starts[references.line]
    items = (item for site, marker in scope.bare_numbers(references) if site.start < top for item in marker.keys)
    return any(int(item.partition("-")[0]) in numbers for item in items)


def make_own_sources(scopes: Sequence[Scope]) -> dict[Source, tuple[Scope, Entry]]:
    """Merge the entries in use as any other records, and return the entry whose words each source prints."""
    from citations.sources.written import read_entry

    records: dict[Source, tuple[Scope, Entry]] = {}
    chapter_of: dict[str, int] = {}
    for chapter, scope in enumerate(scopes, 1):
        for entry in sorted(scope.in_use, key=lambda entry: entry.first):
            if entry.text and (entry.links or not entry.is_definition):
                key = entry.key or str(entry.number)
                if chapter_of.setdefault(key, chapter) != chapter:
                    key = f"{key}_{chapter}"
                records[read_entry(key, entry.passage.source.text, entry.links, entry.place)] = scope, entry
    pool, printed = Pool(list(records)), {}
    for record, (scope, entry) in reversed(records.items()):
        entry.source = pool.merged[record]
        if record.written == entry.source.written:
            printed[entry.source] = scope, entry
    return printed
