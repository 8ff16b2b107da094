"""Which of a report's lists its bare numbers mean."""

from citation_syntax.grammar import ends_of
from citations.transform.naming import Namer
from citations.transform.references import References
from citations.transform.scope import Scope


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
        scope.rival = next((other.lines for other in others[:10] if _is_meant(scope, other)), None)
    repeats = {n: entries[-1] for n, entries in scope.by_number.items() if len({e.text for e in entries}) > 1}
    if repeats and not scope.rival:
        used = (n for _, marker in scope.bare_numbers() for item in marker.keys for n in scope.listed(item))
        if entry_again := next((repeats[number] for number in used if number in repeats), None):
            scope.rival = range(entry_again.first, entry_again.end)


def _join_earlier_sections(scope: Scope) -> list[References]:
    """Take in each list that the text cites and that gives no number a second meaning. Return the other lists."""
    sections, rest = [], []
    markers = scope.bare_numbers() if scope.earlier_sections else ()
    starts, first_use = scope.chapter.source.starts, dict[int, int]()
    for site, marker in markers:
        for item in marker.keys:
            first_use.setdefault(ends_of(item)[0], site.start)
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
    items = (item for site, marker in scope.bare_numbers(references.lines) if site.start < top for item in marker.keys)
    return any(ends_of(item)[0] in numbers for item in items)
