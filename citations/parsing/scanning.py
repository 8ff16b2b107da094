"""The scan: every run of markers in a chapter, where it stands."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token
from markdown_it.utils import EnvType

from citation_syntax import Marker
from citation_syntax.context import READER
from citation_syntax.dialects import Dialect, Reader, reader_for
from citation_syntax.markers import marker_tokens
from citations.model import Place
from citations.parsing.document import Block, Chapter
from citations.parsing.excess_cells import excess_cells
from citations.parsing.inline_parsers import could_hide_markers, marker_parser
from citations.parsing.leaves import Leaf, leaves_of
from citations.parsing.positions import ends_in_bare_url

_CONTEXT = 60


class Occurrence(NamedTuple):
    """A run of adjacent markers."""

    leaf: Leaf
    offset: int  # in the leaf's content
    text: str
    start: int  # in the input
    end: int
    markers: tuple[Marker, ...] = ()
    in_link: bool = False
    in_image: bool = False
    in_math: bool = False

    @property
    def place(self) -> Place:
        return self.leaf.source.place(self.start)

    @property
    def before(self) -> str:
        """The words up to it, on its line."""
        content = self.leaf.token.content
        return content[max(0, self.offset - _CONTEXT) : self.offset].rpartition("\n")[2]

    @property
    def after(self) -> str:
        end = self.offset + len(self.text)
        return self.leaf.token.content[end : end + _CONTEXT].partition("\n")[0]


def occurrence_at(leaf: Leaf, start: int, end: int) -> Occurrence:
    """Return a piece of the leaf's content that is no marker, and is to be replaced all the same."""
    return Occurrence(leaf, start, leaf.token.content[start:end], *leaf.span(start, end - start))


def scan(chapter: Chapter, blocks: Sequence[Block], dialects: Sequence[Dialect]) -> list[Occurrence]:
    reader = reader_for(chapter.source.text, dialects)
    env = {**chapter.env, READER: reader}
    leaves = leaves_of(chapter.source, blocks, reader.search)
    found = [occurrence for leaf in leaves for occurrence in occurrences_in(leaf, env)]
    if beyond := _beyond_last_column(chapter, blocks, env):
        found = sorted(found + beyond, key=lambda occurrence: occurrence.start)
    return [occurrence for occurrence in found if not chapter.hides(occurrence.start)] if chapter.hidden else found


def _beyond_last_column(chapter: Chapter, blocks: Sequence[Block], env: EnvType) -> list[Occurrence]:
    """A key there is reported as skipped. A number would go stale, and a vendor's token is dead wherever it is."""
    tables = (block for block in blocks if block.kind == "table_open")
    leaves = (leaf for table in tables for leaf in excess_cells(chapter.source, table))
    runs = (run for leaf in leaves for run in occurrences_in(leaf, env))
    return [run for run in runs if all(marker.dialect not in ("keys", "pandoc") for marker in run.markers)]


def occurrences_in(leaf: Leaf, env: EnvType) -> list[Occurrence]:
    needs_parser = leaf.is_html or could_hide_markers(leaf.token.content, env)
    runs = _among_markup(leaf, env) if needs_parser else _in_plain_text(leaf, env)
    return [run for run in runs if not (run.markers[0].tentative and _is_part_of_url(run))]


def _in_plain_text(leaf: Leaf, env: EnvType) -> Iterator[Occurrence]:
    reader: Reader = env[READER]
    text, position = leaf.token.content, 0
    while opener := reader.search(text, position):
        offset = opener.start()
        markers, position = reader.read_run(text, offset, len(text), env)
        if markers:
            start, end = leaf.span(offset, position - offset)
            yield Occurrence(leaf, offset, text[offset:position], start, end, markers)
        else:
            position += 1


def _among_markup(leaf: Leaf, env: EnvType) -> Iterator[Occurrence]:
    for token in _marker_tokens(leaf, env):
        meta, written = token.meta, token.content
        start, end = leaf.span(meta["offset"], len(written))
        flags = meta["in_link"], meta["in_image"], meta["in_math"]
        yield Occurrence(leaf, meta["offset"], written, start, end, meta["markers"], *flags)


def _marker_tokens(leaf: Leaf, env: EnvType) -> Iterable[Token]:
    if leaf.is_html:
        from citation_syntax.raw_html import scan_html

        return scan_html(leaf.token.content, env)
    md = marker_parser()
    return marker_tokens(md.inline.parse(leaf.token.content, md, env, []))


def _is_part_of_url(occurrence: Occurrence) -> bool:
    """As in `https://x.org/?filter[1]=on` and `https://x.org/v.2`."""
    content, offset = occurrence.leaf.token.content, occurrence.offset
    is_unbracketed = occurrence.text[0] == "@" or occurrence.text[0].isdigit() or occurrence.text.startswith("src")
    could_go_on = is_unbracketed or content.startswith(("=", "/"), offset + len(occurrence.text))
    return could_go_on and ends_in_bare_url(content[max(0, offset - 2000) : offset])
