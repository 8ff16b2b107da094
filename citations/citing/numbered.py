"""Resolving markers that name a number or a page."""

from collections.abc import Sequence

from citation_syntax import Marker
from citation_syntax.dialects import linked
from citation_syntax.marker import Detail
from citations.citing.keyed import link_mismatch
from citations.citing.meanings import Found, Item, Meaning, Problem, Scope, Stray, blocked, found, removed
from citations.edits import Left
from citations.model import Severity
from citations.references.entry import Entry, names_passage, page_of, without_passage
from citations.references.reference_list import is_prose_number
from citations.sources.source import Source

_LONG_RANGE = 20


def resolve_numbers(marker: Marker, scope: Scope) -> Meaning:
    is_read = marker.dialect in scope.decision.dialects
    if marker.dialect == "linked":
        if scope.in_entry and linked.is_bare(marker):
            return []  # the entry's own link, to a page whose title is a number
        return _linked(marker, scope) if is_read else [Stray(marker, marker.keys, marker.text)]
    listed = [scope.decision.number_index.listed(item) for item in marker.keys]
    counts_that_far = all(listed)  # a list may have an entry 0, or 2000 entries
    if scope.in_entry or (is_prose_number(marker) and not counts_that_far):
        return []
    if not any(listed) or _is_link_left_by_us(marker, scope):
        return _unlisted(marker, is_read)
    if not is_read:
        return []
    return [item for position, numbers in enumerate(listed) for item in _one_item(marker, position, numbers, scope)]


def _one_item(marker: Marker, position: int, numbers: range, scope: Scope) -> Meaning:
    """Resolve the "1" or the "3-5" of `[1, 3-5]`."""
    if not numbers:
        item = marker.keys[position]
        return [Stray(marker, (item,), f"[{item}]")]
    index, detail = scope.decision.number_index, marker.detail(position)
    cited = [_entry(index.entries(number, scope.region)[0], number, detail, scope) for number in numbers]
    if len(numbers) <= _LONG_RANGE:
        return cited
    return [item._replace(in_range=True) if isinstance(item, Found) else item for item in cited]


def _unlisted(marker: Marker, is_read: bool) -> Meaning:
    if marker.dialect == "keys":
        message = f"{marker.text} has no definition, and the list has no such entry. Add the entry, or remove it"
        return [blocked("orphan_citation", marker.text, marker.keys[0], message)]
    could_be_anything = marker.dialect == "digits" or (marker.text.startswith("<sup>") and not is_read)
    return [] if could_be_anything else [Stray(marker, marker.keys, marker.text)]


def _is_link_left_by_us(marker: Marker, scope: Scope) -> bool:
    """An earlier run guarded its citations, and left this one as the link that a `[1]: url` makes it."""
    label, chapter = marker.text[1:-1], scope.decision.chapter
    return label in chapter.env.get("references", ()) and f"[{label}\\]" in chapter.source.text


def _entry(entry: Entry, number: int, detail: Detail, scope: Scope, link: str = "") -> Item:
    given = scope.lookup.given
    source = scope.lookup.by_entry.get(entry)
    stands_for_source = not entry.text
    if given and stands_for_source and (not source or given.skipped_at(entry.key)):
        message = f"{number} is the id of several sources, or of a record that could not be read. Give each its own id"
        return blocked("ambiguous_key", f"[^{number}]", str(number), message)
    if source:
        return found(source, detail, link, number if entry in scope.kept else None)
    message = f"[{number}] cites the entry on line {entry.lines.start + 1}, which names none of the sources"
    message += ". Give that entry the URL or DOI of one, or add its work to the sources"
    return blocked("orphan_citation", orphan_spelling(str(number), scope), str(number), message)


def orphan_spelling(number: str, scope: Scope) -> str:
    """Return the number as a marker that no later run can take for a citation."""
    return f"[^{number}?]" if scope.knows(number) else f"[^{number}]"


def _linked(marker: Marker, scope: Scope) -> Meaning:
    """The link names the page. The number only tells which of two entries for that page is meant."""
    number, url = int(marker.keys[0]), marker.url
    # Our own `[[1]](url)` was given its link by the writer, and keeps it on every later run.
    link = url if "#" in url or marker.text.startswith("[[") else ""
    entries = scope.decision.number_index.entries(number, scope.region)
    if own := next((entry for entry in entries if page_of(url) in map(page_of, entry.links)), None):
        return [_entry(own, number, Detail(), scope, link)]
    if sources := scope.lookup.by_url(url):
        return [_page(sources, marker.text, url, link)]
    is_citation = bool(entries) or not linked.is_bare(marker)
    if scope.lookup.given and is_citation:
        named = scope.lookup.by_entry.get(entries[0]) if entries else None
        return [link_mismatch(marker, named.link) if named else _unknown_link(marker.text, url, Severity.ERROR)]
    if entries and not entries[0].links:
        return [_entry(entries[0], number, Detail(), scope, url)]
    return [Stray(marker, marker.keys, marker.text)]


def resolve_links(marker: Marker, scope: Scope) -> Meaning:
    if scope.in_entry and not all(map(names_passage, marker.keys)):
        return []  # the entry's own link
    pages = [(url, detail, scope.lookup.by_url(url)) for url, detail in zip(marker.keys, marker.details, strict=True)]
    if "links" not in scope.decision.dialects:
        unknown = [url for url, _, sources in pages if scope.lookup.given and not sources]
        return [*(_unknown_link(None, url, Severity.WARNING) for url in unknown), Left(marker.text)]
    items: list[Item] = []
    for url, detail, sources in pages:
        if not sources:
            items.append(_unknown_link(f"{' ' * bool(items)}({detail.written})", url, Severity.ERROR))
            continue
        items.append(_page(sources, f"({detail.written})", url, url if "#" in url else ""))
        if not _is_printed(detail, sources[0]):
            items.append(removed(detail.written))
    return items


def _is_printed(detail: Detail, source: Source) -> bool:
    """Tell whether the link's text is in its entry."""
    return not detail.label and detail.title in source.title


def _page(sources: Sequence[Source], written: str, url: str, link: str) -> Item:
    if len(sources) > 1:
        message = f"{without_passage(url)} is the page of several sources. Cite one of them by its key"
        return blocked("ambiguous_key", written, without_passage(url), message)
    return found(sources[0], Detail(), link)


def _unknown_link(written: str | None, url: str, severity: Severity) -> Problem:
    page = without_passage(url)
    message = f"{page} is none of the given sources. Add it to them, or cite one that is"
    return Problem("unknown_link", severity, message, page, written)
