"""Building the table of contents. It comes last, since its anchors depend on every other edit."""

from collections.abc import Sequence
from typing import NamedTuple

from citations.edits import Edits, Insertion, Line, Node, heading
from citations.labels import Labels
from citations.model import Diagnostic
from citations.parsing.document import Chapter
from citations.sections.headings import Heading, read_headings, with_anchors, with_heading
from citations.sections.old_contents import OldContents
from citations.styles.spans import Span, plain

_NEVER_LISTED = ("参考文献", "References", "目录", "Table of Contents", "TOC")


class Contents(NamedTuple):
    edits: Sequence[Edits]  # all of them, for each chapter
    items: int = 0
    diagnostics: Sequence[Diagnostic] = ()


def with_contents(chapters: Sequence[Chapter], edits: Sequence[Edits], old: OldContents, labels: Labels) -> Contents:
    """No headings, no table."""
    cleared = [own.joined(Edits(deletions=old.lines_in(chapter))) for chapter, own in zip(chapters, edits, strict=True)]
    headings = read_headings(chapters, cleared)
    listed = _listed(headings, labels)
    if not listed:
        return Contents(edits)
    first = next((found for found in listed if found.tag == "h2"), listed[0])
    home, line = (old.blocks[0][0], old.blocks[0][1].first) if old.blocks else (first.chapter, first.line)
    # The table's own heading counts among the repeats.
    own_heading = Heading(home, line, None, "h2", [Span(labels.toc)], labels.toc)
    listed = _listed(with_anchors(with_heading(headings, chapters, own_heading)), labels)
    table = Insertion(
        line, [heading(labels.toc, "citation-toc-label"), Node("bullets", _nested(listed), "citation-toc")]
    )
    added = Edits(insertions=[table])
    finished = [own.joined(added) if chapter is home else own for chapter, own in zip(chapters, cleared, strict=True)]
    return Contents(finished, len(listed), old.diagnostics)


def _listed(headings: Sequence[Heading], labels: Labels) -> list[Heading]:
    unlisted = {"", *(name.casefold() for name in (*_NEVER_LISTED, labels.toc, labels.references))}
    sections = (found for found in headings if found.is_own and found.tag in ("h2", "h3"))
    return [found for found in sections if plain(found.spans).strip("*_ ").casefold() not in unlisted]


def _nested(listed: Sequence[Heading]) -> list[Line]:
    sections: list[tuple[Heading, list[Line]]] = []
    for found in listed:
        if found.tag == "h3" and sections and sections[-1][0].tag == "h2":
            sections[-1][1].append(_entry(found))
        else:
            sections.append((found, []))
    return [_entry(found, below) for found, below in sections]


def _entry(found: Heading, below: Sequence[Line] = ()) -> Line:
    spans = _without_overall_bold(found.spans)
    return Line([Span(span.text, f"#{found.anchor}", span.tags) for span in spans], children=below)


def _without_overall_bold(spans: Sequence[Span]) -> Sequence[Span]:
    """Bold that covers a whole heading stresses nothing, and would make its entry stand out from the others."""
    if not all("strong" in span.tags for span in spans if span.text.strip()):
        return spans
    return [span._replace(tags=tuple(tag for tag in span.tags if tag != "strong")) for span in spans]
