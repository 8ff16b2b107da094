"""The decision on a chapter: which lists and dialects count, what each number means, and which numbers are kept."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from citation_syntax import Kind, Marker
from citations.parsing.document import Chapter
from citations.parsing.scanning import Occurrence
from citations.references.definitions import Keys, keys_of, leaving_definitions
from citations.references.dialect_choosing import Text, dialects_read
from citations.references.entry import Entry
from citations.references.implied_lists import definitions_as_list, is_numeric_caret, sources_as_list
from citations.references.number_index import NumberIndex
from citations.references.reference_list import ReferenceList, References, entry_lines
from citations.references.scanning import outside, scan_entry
from citations.settings import Settings

if TYPE_CHECKING:
    from citations.references.doubts import Doubt


class Decision(NamedTuple):
    chapter: Chapter
    occurrences: Sequence[Occurrence]  # those of the text that stays where it is
    in_findings: Sequence[Sequence[Occurrence]]
    in_entries: Mapping[Entry, Sequence[Occurrence]]
    lists: Sequence[ReferenceList]
    definitions: Sequence[Entry]
    leaving: Sequence[Entry]  # the definitions that go, or become entries
    keys: Keys
    number_index: NumberIndex
    dialects: frozenset[str]
    references: References  # all that was found, with the lists that do not count
    doubts: "Sequence[Doubt]" = ()
    kept: Sequence[Entry] = ()  # the entries that keep their numbers
    unlisted: "Sequence[Doubt]" = ()  # numbers that stay as written, and that no source may get

    @property
    def entries(self) -> list[Entry]:
        return [entry for found in self.lists for entry in found.entries]


def decide(
    references: References, scanned: Sequence[Occurrence], findings: Sequence[Sequence[Occurrence]], settings: Settings
) -> Decision:
    chapter = references.chapter
    in_findings = [run for runs in findings for run in runs]
    lists, rivals = _lists_and_rivals(references, scanned)
    if not any(found.by_number for found in lists):
        lists += _implied_lists(references, [*in_findings, *scanned], settings)
    entries = [entry for found in lists for entry in found.entries if entry.text]
    definitions = _unlisted(references.definitions, entries)
    keys = keys_of(chapter, definitions, (entry for entry in entries if not entry.is_definition))

    # Tell the markers of the text that stays from those that move with an entry.
    in_entries = {entry: scan_entry(chapter, entry, settings) for entry in entries}
    occurrences = outside(scanned, lists)
    elsewhere = [*in_findings, *(run for runs in in_entries.values() for run in runs)]
    leaving = leaving_definitions(definitions, keys, settings.pool, [*occurrences, *elsewhere])
    in_entries |= {entry: scan_entry(chapter, entry, settings) for entry in leaving if not settings.pool}
    gone = {entry.lines.start for entry in leaving}
    occurrences = [run for run in occurrences if run.leaf.block.first not in gone]

    # Only those of the text say which list a number means, and whether one is in doubt.
    if any(found.by_number for found in lists):
        occurrences = _with_carets_as_numbers(occurrences, keys, settings)
    citation_starts = [run.start for run in occurrences if _has_number(run)] if len(lists) > 1 else []
    index = NumberIndex(lists, citation_starts, chapter.source)
    gone.update(*map(entry_lines, lists))
    blocks = [block for block in chapter.shown_blocks if block.first not in gone]
    text = Text(chapter, blocks, occurrences, index, settings.pool)
    dialects = dialects_read(text._replace(occurrences=[*occurrences, *elsewhere]), settings)
    decision = Decision(
        chapter, occurrences, findings, in_entries, lists, definitions, leaving, keys, index, dialects, references
    )
    own_numbers = any(found.by_number for found in references.lists)
    is_beside_numbers = references.report_has_numbered_list and not own_numbers
    return _with_doubts(decision, text, rivals, settings) if index.lists or is_beside_numbers else decision


def _with_doubts(decision: Decision, text: Text, rivals: Sequence[ReferenceList], settings: Settings) -> Decision:
    from citations.references.keeping import doubts_and_kept
    from citations.references.lookalikes import lookalikes_in
    from citations.references.unlisted import unlisted_numbers

    lookalikes = lookalikes_in(text)
    doubts, kept = doubts_and_kept(text, lookalikes, rivals, decision.in_entries, decision.dialects, settings.numbers)
    unlisted = unlisted_numbers(text, lookalikes, doubts, decision.dialects, decision.keys)
    return decision._replace(doubts=doubts, kept=kept, unlisted=unlisted)


def _lists_and_rivals(
    references: References, scanned: Sequence[Occurrence]
) -> tuple[list[ReferenceList], list[ReferenceList]]:
    if not references.lists:
        return [], []
    from citations.references.list_choosing import lists_and_rivals

    return lists_and_rivals(references, scanned)


def _implied_lists(references: References, runs: Sequence[Occurrence], settings: Settings) -> list[ReferenceList]:
    markers = [marker for run in runs for marker in run.markers]
    implied = definitions_as_list(references, markers)
    if not implied and settings.pool and any(marker.kind is Kind.NUMBER for marker in markers):
        implied = sources_as_list(settings.pool, references.chapter.source.file)
    return [implied] if implied else []


def _unlisted(definitions: Sequence[Entry], entries: Sequence[Entry]) -> list[Entry]:
    """Leave out the definitions that serve as a list."""
    listed_lines = {entry.lines.start for entry in entries}
    return [definition for definition in definitions if definition.lines.start not in listed_lines]


def _has_number(run: Occurrence) -> bool:
    return any(marker.kind is Kind.NUMBER for marker in run.markers)


def _with_carets_as_numbers(occurrences: list[Occurrence], keys: Keys, settings: Settings) -> list[Occurrence]:
    """`[^1]` finds entry 1 in a report that never writes `[1]`."""
    if any(marker.dialect in ("numbers", "linked") for run in occurrences for marker in run.markers):
        return occurrences

    def is_taken(key: str) -> bool:
        return bool(keys.entries(key)) or (settings.pool is not None and settings.pool.knows(key))

    def as_number(marker: Marker) -> Marker:
        is_free = is_numeric_caret(marker) and not any(map(is_taken, marker.keys))
        return marker._replace(kind=Kind.NUMBER) if is_free else marker

    return [run._replace(markers=tuple(map(as_number, run.markers))) for run in occurrences]
