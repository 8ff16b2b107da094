"""Markers that were not rendered because of where they stand."""

import re
from functools import cache
from operator import attrgetter

from citation_syntax import Kind, Marker
from citation_syntax.grammar import BRACKET, read_marker
from citations.document import GENERATED, Block
from citations.model import Severity
from citations.transform.finishing import Finisher
from citations.transform.lookalikes import lookalikes, outnumber_markers
from citations.transform.resolving import Problem
from citations.transform.scope import Scope

_KEYED_BRACKET = re.compile(r"[\[【［](?: ?\^|src\\?_)[^][【】［］]{0,300}+[]】］]")
_SPAN = attrgetter("start", "end")
_DIAGRAM_LANGUAGES = ("mermaid", "plantuml", "puml", "dot", "graphviz", "d2")
_PLACES = {"fence": "code", "code_block": "code", "front_matter": "front matter", "math_block": "display math"}


def report_skipped(scope: Scope, finisher: Finisher) -> None:
    """Whatever looks like a marker with a known key, and is in no run, was skipped: no list of hiding places needed."""
    chapter = scope.chapter
    text, starts, search = chapter.source.text, chapter.source.starts, _KEYED_BRACKET.search
    blocks = [block for block in chapter.blocks if block.kind != GENERATED]
    covered = [
        span
        for block in blocks
        for span in ([(starts[block.first], starts[block.end])] if block.is_removed else map(_SPAN, block.sites or ()))
    ]

    @cache
    def known_marker(bracket: str) -> Marker | None:
        marker = (match := BRACKET.match(bracket)) and read_marker(match)
        return marker if marker and any(map(scope.is_known, marker.keys)) else None

    position = 0
    for start, end in [*covered, (len(text), 0)]:
        while found := search(text, position, start):
            position = found.end()
            if marker := known_marker(found[0]):
                _report_marker(scope, found.start(), marker, finisher)
        position = end
    for block in blocks if scope.by_number else ():
        if not block.is_removed:
            _report_diagrams(scope, block, finisher)
    _report_lookalikes(scope, finisher)
    if blocks and blocks[-1].kind not in _PLACES and not blocks[-1].is_removed:
        _report_cut_off_marker(scope, finisher)


def _report_lookalikes(scope: Scope, finisher: Finisher) -> None:
    found = lookalikes(scope)
    are_citations = outnumber_markers(found, scope)
    for start, number, is_clear in found:
        for problem in finisher.stale(scope, (number,)) if is_clear or are_citations else ():
            finisher.report(scope, scope.chapter.source.place(start), problem)


def _report_cut_off_marker(scope: Scope, finisher: Finisher) -> None:
    source = scope.chapter.source
    stub = re.compile(r"(?<!\\)\[\^([\w.-]*)\s*\Z").search(source.text, max(0, len(source.text) - 200))
    if stub and not scope.is_known(stub[1].rstrip(".-")):
        message = f"the draft ends in the middle of a marker, [^{stub[1]}"
        finisher.report(scope, source.place(stub.start()), Problem("malformed_marker", Severity.WARNING, message))


def _report_marker(scope: Scope, start: int, marker: Marker, finisher: Finisher) -> None:
    source = scope.chapter.source
    block = scope.chapter.blocks[scope.chapter.index_at(source.line_of(start))]
    before = source.text[max(start - 200, source.starts[source.line_of(start)]) : start]
    is_label = source.text.startswith(":", start + len(marker.text)) and not before.strip("> \t-+*")
    if block.kind not in _PLACES and (is_label or before.endswith("\\")):
        return
    where = _PLACES.get(block.kind, "code, math, a comment, a link's address or a cell beyond the last column")
    for key in filter(scope.is_known, marker.keys):
        message = f"[^{key}] was left as it is, since it stands in {where}"
        finisher.report(scope, source.place(start), Problem("skipped_marker", Severity.WARNING, message, key))


def _report_diagrams(scope: Scope, block: Block, finisher: Finisher) -> None:
    source = scope.chapter.source
    for token in block.tokens:
        if token.type == "fence" and token.map and _is_diagram(token.info.strip().lower(), token.content):
            for match in BRACKET.finditer(source.text, source.starts[token.map[0]], source.starts[token.map[1]]):
                if (marker := read_marker(match)) and marker.kind is Kind.NUMBER:
                    for problem in finisher.stale(scope, tuple(n for key in marker.keys for n in scope.listed(key))):
                        finisher.report(scope, source.place(match.start()), problem)


def _is_diagram(language: str, content: str) -> bool:
    is_drawn = language in ("", "text", "txt", "plaintext") and re.search(r"[←-⇿─-◿]|-->|\+--", content)
    return bool(is_drawn) or language.startswith(_DIAGRAM_LANGUAGES)
