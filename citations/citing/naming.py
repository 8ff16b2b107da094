"""The given source that an entry names: by a leading marker, a URL, a DOI, or the very text that we print."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from citations.escaping import comparable, markdown_of
from citations.references.entry import Entry
from citations.sources.identity import bare_doi
from citations.sources.pool import Pool
from citations.sources.source import Source
from citations.styles.catalog import STYLES, Style
from citations.styles.entries import entry_spans


def named_sources(entries: Sequence[Entry], pool: Pool, style: Style) -> dict[Entry, Source]:
    printed = cache(lambda: _by_printed_text(pool, "links" if style.is_csl else style.name))
    named = {entry: _sources_named(entry, pool, printed) for entry in entries}
    return {entry: sources[0] for entry, sources in named.items() if len(sources) == 1}


def _sources_named(entry: Entry, pool: Pool, printed: Callable[[], dict[str, list[Source]]]) -> Sequence[Source]:
    if entry.key and (by_key := pool.named(entry.key)):
        return by_key if _agrees(entry, by_key, pool) else ()
    by_links = _by_links(entry, pool)
    return by_links if len(by_links) == 1 else printed().get(comparable(entry.text), ())


def _agrees(entry: Entry, by_key: Sequence[Source], pool: Pool) -> bool:
    """An entry names two works if a second key follows its first, or if it links only to other sources."""
    second_key = re.match(r"\[\^?([^][]+)]", entry.text)
    if second_key and not set(pool.named(second_key[1])).issubset(by_key):
        return False
    linked = {source for link in entry.links for source in pool.linked(link)}
    return not linked or not linked.isdisjoint(by_key)


def _by_links(entry: Entry, pool: Pool) -> list[Source]:
    """An entry that names two works names none. A DOI beside a URL is the same work, unless it is another source's."""
    found = {link: pool.linked(link) for link in entry.links}
    sources = list(dict.fromkeys(source for linked in found.values() for source in linked))
    is_known_by_doi = any(linked and bare_doi(link) for link, linked in found.items())
    unknown = [link for link, linked in found.items() if not linked]
    is_same_work = len(unknown) == 1 and bool(bare_doi(unknown[0])) != is_known_by_doi
    is_group = not entry.numbers and re.search(r"\n *[-*+] ", entry.text) is not None and len(found) > 1
    names_another_work = bool(unknown) and not is_same_work
    return [] if is_group or names_another_work else sources


def _by_printed_text(pool: Pool, style: str) -> dict[str, list[Source]]:
    by_text: dict[str, list[Source]] = {}
    for source in pool.sources:
        # A source without a link is known by its text alone, in whichever style it was last printed.
        styles = [style] if "://" in source.link else STYLES
        for text in {comparable(markdown_of(entry_spans(source, name))) for name in styles}:
            by_text.setdefault(text, []).append(source)
    return by_text
