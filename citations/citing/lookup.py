"""One look-up for the given sources and the report's own entries and links."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from citations.references.deciding import Decision
from citations.references.entry import Entry, page_of
from citations.settings import Settings
from citations.sources.pool import Pool
from citations.sources.source import Source


class Lookup(NamedTuple):
    given: Pool | None
    by_entry: Mapping[Entry, Source]
    by_page: Mapping[str, Source]  # without given sources
    words: Mapping[Source, tuple[Decision, Entry]]  # the entry that a source is printed as, word for word

    def by_url(self, url: str) -> Sequence[Source]:
        if self.given:
            return self.given.linked(url)
        source = self.by_page.get(page_of(url))
        return [source] if source else []


def make_lookup(decisions: Sequence[Decision], settings: Settings) -> Lookup:
    if not settings.pool:
        from citations.citing.own_sources import own_sources

        return Lookup(None, *own_sources(decisions, settings.style))
    entries = [entry for decision in decisions for entry in decision.entries]
    if not entries:
        return Lookup(settings.pool, {}, {}, {})
    from citations.citing.naming import named_sources

    return Lookup(settings.pool, named_sources(entries, settings.pool, settings.style), {}, {})
