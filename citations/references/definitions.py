"""What becomes of a chapter's definitions and keyed entries: which a key finds, and which are referred to."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from citation_syntax import Kind, Marker
from citations.parsing.document import DEFINITION, Chapter
from citations.parsing.scanning import Occurrence
from citations.references.entry import Entry
from citations.sources.pool import Pool


class Keys(NamedTuple):
    by_key: Mapping[str, Sequence[Entry]]
    by_folded_key: Mapping[str, Sequence[Entry]]
    nested_notes: frozenset[str]  # defined inside a list or a quote, where a definition is only ever a footnote

    def entries(self, key: str) -> Sequence[Entry]:
        """Return the entries with this key: an exact match first, then without regard to case."""
        return self.by_key.get(key) or self.by_folded_key.get(key.casefold(), ())

    def is_ambiguous(self, key: str) -> bool:
        entries = self.entries(key)
        return any(entry.text.split() != entries[0].text.split() for entry in entries[1:])

    def is_note(self, key: str) -> bool:
        return any(entry.is_definition for entry in self.entries(key)) or key.casefold() in self.nested_notes

    def contradicts(self, key: str, pool: Pool) -> bool:
        """Where ids are numbers, a writer's `[^1]: url` may count in its own way, and name another page."""
        linked = [entry for entry in self.entries(key) if entry.is_definition and entry.links] if key.isdigit() else []
        meant = {source for source in pool.named(key) if source.link} if linked else set()
        return bool(meant) and any(all(meant.isdisjoint(pool.linked(url)) for url in entry.links) for entry in linked)

    def labels_entry(self, key: str) -> bool:
        return any(not entry.is_definition for entry in self.entries(key))


def keys_of(chapter: Chapter, definitions: Sequence[Entry], entries: Iterable[Entry]) -> Keys:
    by_key: dict[str, list[Entry]] = {}
    by_folded_key: dict[str, list[Entry]] = {}
    for entry in [*definitions, *(entry for entry in entries if entry.key and entry.text)]:
        rivals = by_folded_key.setdefault(entry.key.casefold(), [])
        if not rivals or not _is_overruled(entry, rivals[0]):
            rivals.append(entry)
            by_key.setdefault(entry.key, []).append(entry)
    return Keys(by_key, by_folded_key, _nested_notes(chapter))


def _is_overruled(entry: Entry, first: Entry) -> bool:
    """A definition of the key wins over a differing entry that only bears it as a label."""
    return first.is_definition and not entry.is_definition and first.text != entry.text


def _nested_notes(chapter: Chapter) -> frozenset[str]:
    if "]:" not in chapter.source.text:
        return frozenset()
    nested = (token for block in chapter.blocks for token in block.tokens[1:] if token.type == DEFINITION)
    return frozenset(token.meta["label"].casefold() for token in nested)


def keys_named(marker: Marker) -> Sequence[str]:
    """Return the keys by which the marker may find a definition."""
    if marker.kind is Kind.WORD:
        return marker.keys if "_" in marker.text else ()
    return marker.keys if marker.kind in (Kind.CARET, Kind.REGISTRY) else ()


def hidden_keys(occurrences: Iterable[Occurrence]) -> set[str]:
    """Return the keys in Perplexity's hidden span, which names what it read and did not cite."""
    return {
        key for run in occurrences for marker in run.markers if marker.kind is Kind.FURNITURE for key in marker.keys
    }


def leaving_definitions(
    definitions: Sequence[Entry], keys: Keys, pool: Pool | None, in_text: Sequence[Occurrence]
) -> list[Entry]:
    """Return the definitions that do not stay where they are. `in_text` has the markers within definitions too."""
    if not definitions:
        return []
    referred = _referred_keys(definitions, keys, pool, in_text)
    if pool:
        known = {entry for entry in definitions if pool.knows(entry.key) and not keys.contradicts(entry.key, pool)}
        return [entry for entry in definitions if entry in known or entry not in referred]
    ambiguous = set(filter(keys.is_ambiguous, {entry.key for entry in definitions}))
    return [entry for entry in definitions if entry in referred and entry.links and entry.key not in ambiguous]


def _referred_keys(
    definitions: Sequence[Entry], keys: Keys, pool: Pool | None, occurrences: Sequence[Occurrence]
) -> set[Entry]:
    """Follow markers from the text into definitions, and on from those that stay or become entries."""
    at_line = {entry.lines.start: entry for entry in definitions}
    named: dict[Entry | None, set[str]] = {}
    for run in occurrences:
        within = at_line.get(run.leaf.block.first) if run.leaf.block.kind == DEFINITION else None
        stays_anyway = within is not None and not pool and not within.links
        named.setdefault(None if stays_anyway else within, set()).update(*map(keys_named, run.markers))
    referred: set[Entry] = set()
    waiting = named.pop(None, set()) | (set() if pool else hidden_keys(occurrences))
    while waiting:
        for entry in keys.entries(waiting.pop()):
            referred.add(entry)
            if not (pool and pool.knows(entry.key)):
                waiting |= named.pop(entry, set())
    return referred
