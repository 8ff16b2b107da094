"""Giving each of a report's own entries its source: the one that it names, or one made from its words."""

import re
from collections.abc import Sequence
from functools import cached_property

from markdown_it.common.utils import unescapeAll

from citations.escaping import markdown_of
from citations.sources.pool import Pool
from citations.sources.source import Source
from citations.styles.catalog import STYLES, Style
from citations.styles.entries import entry_spans
from citations.transform.entries import Entry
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
        if entry.number is None and len(re.findall(r"\n *[-*+] .*://", entry.text)) > 1:
            return None  # a group of references, which no one source can replace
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
