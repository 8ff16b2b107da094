"""The pass that numbers the sources: kept numbers first, and the rest by first appearance."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from citations.citing.lookup import Lookup
from citations.citing.meanings import Found
from citations.citing.resolving import Resolution, Resolved
from citations.references.deciding import Decision
from citations.references.definitions import hidden_keys
from citations.references.entry import Entry
from citations.settings import Settings
from citations.sources.source import Source
from citations.styles.catalog import Style

InEntries = Mapping[Entry, Sequence[Resolved]]
_SAFE_KEY = r"[^\W_](?:[\w.:+/@-]*[^\W_])?"


class Listed(NamedTuple):
    """One entry of the finished bibliography. A kept entry may name no source, and a source may have two."""

    number: int
    source: Source | None
    words: tuple[Decision, Entry] | None  # the report's own entry, if that is printed word for word


class Numbering(NamedTuple):
    listed: Sequence[Listed]
    numbers: Mapping[Source, int]
    keys: Mapping[Source, str]  # what stands in brackets for a source, if that is not its number
    others: Sequence[tuple[Decision, Entry]] = ()  # the report's own entries that are cited as no source

    @property
    def sources(self) -> list[Source]:
        return list(self.numbers)

    def number_of(self, found: Found) -> int:
        return self.numbers[found.cite.source] if found.number is None else found.number

    def label(self, source: Source | None, number: int) -> str:
        return self.keys[source] if self.keys and source else str(number)


def cited_in(resolved: Iterable[Resolved]) -> Iterator[Source]:
    """Yield the sources in the order in which they are cited, with repeats."""
    for meanings in {id(run.meanings): run.meanings for run in resolved}.values():
        yield from (item.cite.source for meaning in meanings for item in meaning if isinstance(item, Found))


def number_sources(
    in_order: Iterable[Resolved],
    resolutions: Sequence[Resolution],
    lookup: Lookup,
    settings: Settings,
    note_labels: Collection[str],
) -> Numbering:
    decisions = [resolution.scope.decision for resolution in resolutions]
    kept = _kept(decisions, lookup)
    cited = list(dict.fromkeys(cited_in(in_order)))
    # With sources given, a number in doubt may be the one citation that an earlier run made.
    keeps_given_source = lookup.given is not None and any(entry.source for entry in kept)
    if not cited and not keeps_given_source:
        return Numbering([], {}, {})
    in_entries = {entry: runs for resolution in resolutions for entry, runs in resolution.in_entries.items()}
    kept_words = [run for entry in kept if entry.words for run in in_entries.get(entry.words[1], ())]
    numbers = {entry.source: entry.number for entry in reversed(kept) if entry.source}
    candidates = [(decision, entry) for decision in decisions for entry in _unnumbered(decision, lookup, settings)]
    sources, others = _sources_and_others([*numbers, *cited, *cited_in(kept_words)], candidates, in_entries, lookup)
    unnumbered = [source for source in sources if source not in numbers]
    new = dict(zip(unnumbered, _free_numbers(kept, decisions, settings), strict=False))
    listed = [*kept, *(Listed(number, source, lookup.words.get(source)) for source, number in new.items())]
    numbers = dict(sorted((numbers | new).items(), key=lambda item: item[1]))
    return Numbering(listed, numbers, keys_for(numbers, settings.style, note_labels), others)


def _free_numbers(kept: Sequence[Listed], decisions: Sequence[Decision], settings: Settings) -> Iterator[int]:
    """Count on from the kept numbers. A `(3)` that had no entry must not gain one, so its number is skipped."""
    can_skip = settings.style.form in ("number", "range") and settings.numbers != "order"
    unlisted = {number for decision in decisions for doubt in decision.unlisted for number in doubt.numbers}
    skipped = unlisted if can_skip else set()
    return (number for number in count(kept[-1].number + 1 if kept else 1) if number not in skipped)


def _kept(decisions: Sequence[Decision], lookup: Lookup) -> list[Listed]:
    by_number: dict[int, Listed] = {}
    for decision in decisions:
        for entry in decision.kept:
            source = lookup.by_entry.get(entry)
            words = lookup.words.get(source) if source else (decision, entry)
            for number in entry.numbers:
                by_number.setdefault(number, Listed(number, source, words))
    return [by_number[number] for number in sorted(by_number)]


def _with_cited_by_entries(cited: Iterable[Source], in_entries: InEntries, lookup: Lookup) -> dict[Source, None]:
    """Return the sources in order, and after them those that their entries cite."""
    sources: dict[Source, None] = {}
    waiting = list(cited)
    for source in waiting:
        if source not in sources:
            sources[source] = None
            words = lookup.words.get(source)
            waiting += cited_in(in_entries.get(words[1], ())) if words else ()
    return sources


def _sources_and_others(
    cited: Iterable[Source], candidates: Sequence[tuple[Decision, Entry]], in_entries: InEntries, lookup: Lookup
) -> tuple[list[Source], list[tuple[Decision, Entry]]]:
    """An entry that is no cited source is printed all the same, so what it cites needs a number too."""
    sources = _with_cited_by_entries(cited, in_entries, lookup)

    def is_replaced(entry: Entry) -> bool:
        source = lookup.by_entry.get(entry)
        return source is not None and (lookup.given is not None or source in sources)

    for _, entry in candidates:
        if not is_replaced(entry):
            sources |= _with_cited_by_entries(cited_in(in_entries.get(entry, ())), in_entries, lookup)
    others = {(entry.lead, entry.text): (decision, entry) for decision, entry in candidates if not is_replaced(entry)}
    return list(sources), list(others.values())


def _unnumbered(decision: Decision, lookup: Lookup, settings: Settings) -> list[Entry]:
    """Return the entries that go under Other references unless they are cited."""
    first_kept = {number: entry for entry in reversed(decision.kept) for number in entry.numbers}
    kept = set(first_kept.values())
    entries = [entry for entry in decision.entries if entry not in kept and (entry.text or entry.lead)]
    if lookup.given or not decision.definitions:
        return entries
    hidden = hidden_keys(decision.occurrences)
    listed = [entry for entry in decision.definitions if entry.key in hidden or settings.lists_uncited_definitions]
    return entries + [entry for entry in listed if entry.links and not decision.keys.is_ambiguous(entry.key)]


def keys_for(sources: Iterable[Source], style: Style, note_labels: Collection[str]) -> dict[Source, str]:
    if style.form not in ("key", "footnote"):
        return {}
    taken = set(note_labels) if style.form == "footnote" else set()
    keys = {}
    for source in sources:
        names = (name for name in (source.id, *source.aliases) if re.fullmatch(_SAFE_KEY, name))
        key = base = next(names, None) or re.sub(r"[\W_]+", "_", source.id).strip("_") or "source"
        repeat = 1
        while key.casefold() in taken:
            repeat += 1
            key = f"{base}_{repeat}"
        taken.add(key.casefold())
        keys[source] = key
    return keys
