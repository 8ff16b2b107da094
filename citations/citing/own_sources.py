"""Without given sources: making sources of the report's entries and links, merged as any other records."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from citation_syntax import Kind
from citation_syntax.dialects import linked
from citations.model import Place
from citations.parsing.scanning import Occurrence
from citations.references.deciding import Decision
from citations.references.entry import Entry, page_of, without_passage
from citations.references.order import geminis_record
from citations.sources.identity import bare_doi, without_tracking
from citations.sources.pool import Pool
from citations.sources.source import Format, Source
from citations.styles.catalog import Style

Homed = tuple[Decision, Entry]


def own_sources(
    decisions: Sequence[Decision], style: Style
) -> tuple[dict[Entry, Source], dict[str, Source], dict[Source, Homed]]:
    """Return the source of each entry, that of each page, and the entry whose words each source prints."""
    kept = {entry for decision in decisions for entry in decision.kept}
    entries = [(decision, entry) for decision in decisions for entry in decision.in_entries]
    entries.sort(key=lambda homed: homed[1] not in kept)
    ids = _unique_ids(entry for _, entry in entries)
    pages = _linked_pages(decisions, set(ids))
    records = {_record(name, homed[1], pages): homed for name, homed in zip(ids, entries, strict=True)}
    by_entry = _merged({entry: record for record, (_, entry) in records.items()}, kept)
    words: dict[Source, Homed] = {}
    for record, (decision, entry) in records.items():
        source = by_entry[entry]
        if record.written == source.written and not _is_formatted(entry, source, style):
            words.setdefault(source, (decision, entry))
    by_page = {entry.page: source for entry, source in reversed(by_entry.items()) if entry.links}
    return by_entry, pages | by_page, words


def _merged(records: dict[Entry, Source], kept: Collection[Entry]) -> dict[Entry, Source]:
    """A kept entry stays itself, and stands for the entries that add no word to it."""
    merged = _named_as_printed(Pool(list(records.values())).merged)
    kept_records = [(entry, record) for entry, record in reversed(records.items()) if entry in kept]
    by_numbers = {entry.numbers: record for entry, record in kept_records}  # two lists may agree on a number
    stand_ins = {merged[record]: record for _, record in kept_records if record.written == merged[record].written}

    def source_of(entry: Entry, record: Source) -> Source:
        if entry in kept:
            return by_numbers[entry.numbers]
        stand_in = stand_ins.get(merged[record])
        return stand_in or merged[record]

    return {entry: source_of(entry, record) for entry, record in records.items()}


def _named_as_printed(merged: Mapping[Source, Source]) -> dict[Source, Source]:
    """A merged source takes the title and link of the entry that is printed, which is all that a later run sees."""
    printed = {source: record for record, source in reversed(list(merged.items())) if record.written == source.written}
    renamed = {
        source: replace(source, title=record.title, url=record.url or source.url)
        for source, record in printed.items()
        if (record.title, record.url) != (source.title, source.url)
    }
    return {record: renamed.get(source, source) for record, source in merged.items()}


def _unique_ids(entries: Iterable[Entry]) -> list[str]:
    repeats: dict[str, int] = {}
    ids = []
    for position, entry in enumerate(entries, 1):
        name = entry.key or (str(entry.numbers[0]) if entry.numbers else f"entry_{position}")
        repeats[name] = repeats.get(name, 0) + 1
        ids.append(name if repeats[name] == 1 else f"{name}_{repeats[name]}")
    return ids


def _record(name: str, entry: Entry, pages: Mapping[str, Source]) -> Source:
    url = next((without_passage(link) for link in entry.links if not link.startswith("10.")), "")
    doi = next(filter(None, map(bare_doi, entry.links)), "")
    title, fields = geminis_record(entry) or (entry.title, {})
    if _is_bare_url(entry) and entry.page in pages:
        title = _title_of(pages[entry.page])
    return Source(name, Format.REPORT, entry.place, url, doi, title or url, csl=fields, written=entry.text)


def _is_bare_url(entry: Entry) -> bool:
    return len(entry.links) == 1 and entry.text == f"<{entry.links[0]}>"


def _title_of(source: Source) -> str:
    return "" if source.title == source.url else source.title


def _is_formatted(entry: Entry, source: Source, style: Style) -> bool:
    """An entry that is only a link, or is Gemini's, is a record, which a style formats."""
    if _is_bare_url(entry) and _title_of(source):  # a citation's link gave it one
        return True
    if style.name == "links":
        return False
    from citations.references.entries import is_only_link

    return is_only_link(entry) or geminis_record(entry) is not None


def _linked_pages(decisions: Sequence[Decision], taken: set[str]) -> dict[str, Source]:
    """Make a source of each page that a citation links to, with the first text that any gives it for its title."""
    found: dict[str, tuple[str, str, Place]] = {}
    for decision in decisions:
        for run in [*decision.occurrences, *(run for runs in decision.in_entries.values() for run in runs)]:
            for url, title in _links_of(run, decision):
                first_url, first_title, place = found.get(page_of(url)) or (_address(url), "", run.place)
                found[page_of(url)] = first_url, first_title or title, place
    ids = (name for number in count(1) if (name := f"link_{number}") not in taken)
    return {
        page: Source(next(ids), Format.REPORT, place, url, bare_doi(url), title or url)
        for page, (url, title, place) in found.items()
    }


def _address(url: str) -> str:
    """Drop what the tool added to the page's address, such as `utm_source=chatgpt.com`."""
    return without_tracking(without_passage(url))


def _links_of(run: Occurrence, decision: Decision) -> Iterator[tuple[str, str]]:
    for marker in run.markers:
        if marker.kind is Kind.LINK and "links" in decision.dialects:
            yield from zip(marker.keys, (detail.title for detail in marker.details), strict=True)
        elif marker.dialect == "linked" and not linked.is_bare(marker):
            yield marker.url, marker.detail(0).title
