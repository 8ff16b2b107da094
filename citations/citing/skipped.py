"""Markers that were not rendered because of where they stand. No list of hiding places is needed to find them."""

import re
from collections.abc import Collection, Iterator

from citation_syntax import Marker
from citation_syntax.dialects import DIALECTS, reader_for
from citations.citing.meanings import Scope
from citations.model import Diagnostic, Severity
from citations.parsing.document import Block, Chapter

_PLACES = {"fence": "code", "code_block": "code", "front_matter": "front matter", "math_block": "display math"}
_ELSEWHERE = "code, math, hidden text, a comment, a link's address or a cell beyond the last column"


def skipped_markers(scope: Scope, taken_lines: Collection[int]) -> list[Diagnostic]:
    """`taken_lines` has the first lines of the blocks that were read as something else, such as entries."""
    chapter = scope.decision.chapter
    diagnostics = []
    for start, marker in _unread(scope, taken_lines):
        block = chapter.block_at(chapter.source.line_of(start))
        if block.kind not in _PLACES and _is_label_or_prose(chapter, start, marker):
            continue
        for key in filter(scope.knows, marker.keys):
            message = f"{marker.text} was left as it is, since it stands in {_place_name(chapter, block, start)}"
            diagnostics.append(
                Diagnostic("skipped_marker", Severity.WARNING, message, *chapter.source.place(start), key)
            )
    return diagnostics


def _unread(scope: Scope, taken_lines: Collection[int]) -> Iterator[tuple[int, Marker]]:
    decision = scope.decision
    text, starts = decision.chapter.source.text, decision.chapter.source.starts
    reader = reader_for(text, (row for row in DIALECTS if row.names_keys and row.name in decision.dialects))
    search = reader.search
    taken = [(starts[b.first], starts[b.end]) for b in decision.chapter.blocks if b.first in taken_lines]
    position = 0
    for start, end in [*sorted([*taken, *((run.start, run.end) for run in decision.occurrences)]), (len(text), 0)]:
        while opener := search(text, position, start):
            marker = reader.read(text, opener.start(), min(start, opener.start() + 300), {})
            position = opener.start() + (len(marker.text) if marker else 1)
            if marker and marker.text[0] != "@" and any(map(scope.knows, marker.keys)):
                yield opener.start(), marker
        position = max(position, end)


def _is_label_or_prose(chapter: Chapter, start: int, marker: Marker) -> bool:
    source = chapter.source
    before = source.text[max(start - 200, source.starts[source.line_of(start)]) : start]
    is_label = source.text.startswith(":", start + len(marker.text)) and not before.strip("> \t-+*")
    return is_label or before.endswith("\\")


def _place_name(chapter: Chapter, block: Block, start: int) -> str:
    return "hidden text" if chapter.hides(start) else _PLACES.get(block.kind, _ELSEWHERE)


def cut_off_marker(scope: Scope, reported: Collection[tuple[str, int, int]]) -> list[Diagnostic]:
    """Report a draft that ends in the middle of a marker, unless that place is among those reported."""
    chapter = scope.decision.chapter
    text = chapter.source.text
    stub = re.compile(r"(?<!\\)\[\^([\w.-]*)\s*\Z").search(text, max(0, len(text) - 200))
    if not stub or chapter.blocks[-1].kind in _PLACES or chapter.source.place(stub.start()) in reported:
        return []
    written = stub[0].rstrip()
    message = f"the draft ends in the middle of a marker, {written}"
    return [
        Diagnostic("malformed_marker", Severity.ERROR, message, *chapter.source.place(stub.start()), stub[1] or written)
    ]
