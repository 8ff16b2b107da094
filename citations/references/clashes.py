"""Numbers that cannot be given one meaning. Then nothing is changed, so that a later run still sees the clash."""

from collections.abc import Collection, Iterator, Sequence

from citation_syntax import Kind, Marker
from citations.model import Diagnostic, Severity
from citations.references.deciding import Decision
from citations.references.entry import Entry
from citations.references.reference_list import is_prose_number
from citations.settings import Settings

_RENUMBER = "Remove or renumber one of them, or use bullets for a list that is text; nothing was changed"
_ADVICE = "Reword it, or pass --numbers order to renumber all the same; nothing was changed"


def clashes_in(decisions: Sequence[Decision], settings: Settings) -> list[Diagnostic]:
    ambiguous = [diagnostic for decision in decisions for diagnostic in _ambiguous_numbers(decision)]
    return ambiguous or _stale_numbers(decisions, settings)


def gained_numbers(decisions: Sequence[Decision], printed: Collection[int], settings: Settings) -> list[Diagnostic]:
    """The bibliography skips an unlisted number, but not if another list keeps it, or a CSL style does the counting."""
    if settings.numbers == "order":
        return []
    clashes = []
    for doubt in (doubt for decision in decisions for doubt in decision.unlisted):
        if number := doubt.first_among(printed):
            message = f"{doubt.written} {doubt.reason}, but the bibliography would give {number} to a source. {_ADVICE}"
            clashes.append(Diagnostic("stale_number", Severity.ERROR, message, *doubt.place, str(number)))
    return clashes


def _ambiguous_numbers(decision: Decision) -> Iterator[Diagnostic]:
    index, seen = decision.number_index, set[tuple[str, int]]()
    for run in decision.occurrences if index.lists else ():
        region = index.region(run.start)
        for marker in run.markers:
            if run.in_math or not _goes_by_number(marker, decision) or (marker.text, region) in seen:
                continue
            seen.add((marker.text, region))
            meanings = (index.entries(number, region) for number in index.contested(marker.keys))
            if rivals := next((entries for entries in meanings if len(entries) > 1), None):
                lines = " or the one on line ".join(str(entry.lines.start + 1) for entry in rivals[:2])
                message = f"{marker.text} could mean the entry on line {lines}. {_RENUMBER}"
                key, context = ",".join(marker.keys), run.before + run.text
                yield Diagnostic("ambiguous_references", Severity.ERROR, message, *run.place, key, None, context)


def _goes_by_number(marker: Marker, decision: Decision) -> bool:
    is_read = marker.kind is Kind.NUMBER and marker.dialect in decision.dialects
    return is_read and not marker.link and not is_prose_number(marker)


def _stale_numbers(decisions: Sequence[Decision], settings: Settings) -> list[Diagnostic]:
    keeping = [decision for decision in decisions if decision.kept]
    obstacle = _obstacle([entry for decision in keeping for entry in decision.kept], settings)
    return [_stale(decision, obstacle) for decision in keeping] if obstacle else []


def _obstacle(kept: Sequence[Entry], settings: Settings) -> str:
    if kept and settings.style.form not in ("number", "range"):
        return "this style gives its entries other labels"
    holders: dict[int, Entry] = {}
    for entry in kept:
        for number in entry.numbers:
            other = holders.setdefault(number, entry)
            if other.identity != entry.identity:
                places = " and ".join(f"{one.file}:{one.place.line}" for one in (other, entry))
                return f"{places} would both be number {number}"
    return ""


def _stale(decision: Decision, obstacle: str) -> Diagnostic:
    if not decision.doubts:
        message = f"--numbers keep cannot be followed: {obstacle}; nothing was changed"
        first = decision.kept[0]
        return Diagnostic("stale_number", Severity.ERROR, message, *first.place, str(first.numbers[0]))
    doubt = decision.doubts[0]
    message = f"{doubt.written} {doubt.reason}, and the numbers cannot be kept: {obstacle}. {_ADVICE}"
    return Diagnostic("stale_number", Severity.ERROR, message, *doubt.place, str(doubt.numbers[0]))
