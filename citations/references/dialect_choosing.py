"""Which dialects a chapter cites in. The markers of the others are ordinary text or ordinary links."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from citation_syntax import Kind, Marker
from citation_syntax.dialects import linked, pandoc
from citations.parsing.document import Block, Chapter
from citations.parsing.leaves import leaves_of
from citations.parsing.scanning import Occurrence
from citations.references.entry import page_of
from citations.references.number_index import NumberIndex
from citations.references.order import is_geminis_list
from citations.settings import Settings
from citations.sources.pool import Pool
from citations.sources.source import Format

ALWAYS = frozenset({"keys", "numbers", "tags", "dead", "furniture"})
_FEWEST = 3


class Text(NamedTuple):
    """A chapter outside its lists."""

    chapter: Chapter
    blocks: Sequence[Block]
    occurrences: Sequence[Occurrence]
    number_index: NumberIndex
    pool: Pool | None

    def markers(self, dialect: str) -> Iterable[Marker]:
        runs = (occurrence.markers for occurrence in self.occurrences if not occurrence.in_math)
        return (marker for run in runs for marker in run if marker.dialect == dialect)


def dialects_read(text: Text, settings: Settings) -> frozenset[str]:
    present = {marker.dialect for occurrence in text.occurrences for marker in occurrence.markers}
    shown = {name for name in present if name not in _IS_READ or _IS_READ[name](text)}
    return ALWAYS | shown | settings.dialects


def _ways_of_citing(text: Text) -> Counter[str]:
    names = ("numbers", "linked", "tags", "escaped", "digits")
    return Counter(
        {name: sum(bool(text.number_index.touched(marker.keys)) for marker in text.markers(name)) for name in names}
    )


def _is_main_way(text: Text, dialect: str) -> bool:
    ways = _ways_of_citing(text)
    return 2 * ways[dialect] > ways.total()


def _cites_by_digits(text: Text) -> bool:
    has_geminis_list = any(is_geminis_list(found, text.chapter) for found in text.number_index.lists)
    return _is_main_way(text, "digits") and (has_geminis_list or _ways_of_citing(text)["digits"] >= _FEWEST)


def _cites_by_linked_numbers(text: Text) -> bool:
    markers = list(text.markers("linked"))
    if text.pool or sum(not linked.is_bare(marker) for marker in markers) >= _FEWEST:
        return True
    pages = {entry.page for found in text.number_index.lists for entry in found.entries}
    return any(page_of(marker.url) in pages or text.number_index.touched(marker.keys) for marker in markers)


def _cites_by_links(text: Text) -> bool:
    count = sum(len(marker.keys) for marker in text.markers("links"))
    return count >= _FEWEST and count >= _count_other_links(text)


def _count_other_links(text: Text) -> int:
    from citations.parsing.pieces import pieces_of

    cited = {offset for occurrence in text.occurrences for offset in range(occurrence.start, occurrence.end)}
    count = 0
    for leaf in leaves_of(text.chapter.source, text.blocks, lambda content: "[" in content):
        for piece in pieces_of(leaf.token.content, text.chapter.env, leaf.is_html):
            is_link = piece.kind == "link" and not piece.href.startswith("#")
            count += is_link and leaf.span(piece.start, 1)[0] not in cited
    return count


def _cites_as_pandoc(text: Text) -> bool:
    if text.pool is None:
        return False
    # A known key cites in math too.
    markers = [marker for run in text.occurrences for marker in run.markers if marker.dialect == "pandoc"]
    if any(text.pool.knows(key) for marker in markers for key in marker.keys):
        return True
    unknown = [marker for marker in markers if pandoc.could_cite(marker, text.chapter.env)]
    return bool(unknown) and not (all(map(pandoc.could_be_mention, unknown)) and _cites_otherwise(text, text.pool))


def _cites_otherwise(text: Text, pool: Pool) -> bool:
    """Tell whether the chapter cites in another way, and nothing speaks for pandoc's."""
    from citations.references.comments import PANDOC_COMMENT

    kinds = {marker.kind for run in text.occurrences for marker in run.markers}
    has_library = any(record.format in (Format.BIBTEX, Format.CSL_JSON) for record in pool.records)
    return bool(kinds - {Kind.PANDOC}) and not has_library and PANDOC_COMMENT not in text.chapter.source.text


# A dialect without a row here is read always.
_IS_READ: dict[str, Callable[[Text], bool]] = {
    "escaped": lambda text: _is_main_way(text, "escaped"),
    "digits": _cites_by_digits,
    "linked": _cites_by_linked_numbers,
    "links": _cites_by_links,
    "pandoc": _cites_as_pandoc,
}
