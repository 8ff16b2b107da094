"""What numbers cite in a report that has no list for them: its definitions, or sources with numbers for ids."""

from collections.abc import Sequence
from dataclasses import replace

from citation_syntax import Kind, Marker
from citation_syntax.brackets import as_number
from citations.parsing.document import Chapter
from citations.references.entry import Entry
from citations.references.order import depends_on_order
from citations.references.reference_list import ReferenceList, References, has_links
from citations.sources.pool import Pool


def is_numeric_caret(marker: Marker) -> bool:
    return marker.kind is Kind.CARET and all(as_number(key) is not None for key in marker.keys)


def definitions_as_list(references: References, markers: Sequence[Marker]) -> ReferenceList | None:
    """`[1]` finds `[^1]: …` in a report that never writes `[^1]`. Notes whose numbers matter are a list as well."""
    definitions = references.definitions
    numbered = [replace(entry, numbers=(int(entry.key),)) for entry in definitions if as_number(entry.key) is not None]
    if not any(entry.links for entry in numbered):
        return None
    numbers = {entry.key for entry in numbered}
    has_carets = any(is_numeric_caret(marker) for marker in markers)
    has_numbers = any(marker.dialect == "numbers" and marker.keys[0] in numbers for marker in markers)
    is_cited_by_number = has_numbers and not has_carets and has_links(numbered)
    has_fixed_order = has_carets and _numbers_matter(numbered, references.chapter)
    is_list = is_cited_by_number or has_fixed_order
    return ReferenceList(numbered[0].lines.start, numbered, is_implied=True) if is_list else None


def _numbers_matter(notes: Sequence[Entry], chapter: Chapter) -> bool:
    """One of the notes says "Ibid.", or the text says "see note 2"."""
    from citations.references.lookalikes import numbers_named_in

    if any(map(depends_on_order, notes)):
        return True
    are_all_sources = all(note.links for note in notes)  # a remark stays a footnote
    return are_all_sources and not numbers_named_in(chapter).isdisjoint(note.key for note in notes)


def sources_as_list(pool: Pool, file: str) -> ReferenceList | None:
    """Where ids are numbers, as those of search results are, the sources are the list."""
    ids = (key for key in pool.keys if as_number(key) is not None)
    entries = [Entry(file, range(0), "", numbers=(int(key),), key=key) for key in ids]
    return ReferenceList(0, entries, is_implied=True) if entries else None
