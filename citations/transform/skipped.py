"""Markers that were not rendered because of where they stand."""

import re
from collections.abc import Iterator

from citation_syntax import Kind
from citation_syntax.grammar import BRACKET, read_marker
from citations.document import GENERATED, Block
from citations.model import Place, Severity
from citations.transform.finishing import Finisher
from citations.transform.resolving import Problem
from citations.transform.scope import Scope

_KEYED_OPENER = re.compile(r"[\[【［](?: ?\^|src\\?_)")
_DIAGRAM_LANGUAGES = ("mermaid", "plantuml", "puml", "dot", "graphviz", "d2")
_PLACES = {"fence": "code", "code_block": "code", "front_matter": "front matter", "math_block": "display math"}


def report_skipped(scope: Scope, finisher: Finisher) -> None:
    """Whatever looks like a marker with a known key, and is in no run, was skipped: no list of hiding places needed."""
    text, starts = scope.chapter.source.text, scope.chapter.source.starts
    search = _KEYED_OPENER.search
    for block in scope.chapter.blocks:
        if block.is_removed or block.kind == GENERATED:
            continue
        position = starts[block.first]
        for start, end in [*((site.start, site.end) for site in block.sites or ()), (starts[block.end], 0)]:
            while opener := search(text, position, start):
                position = opener.end()
                for place, problem in _skipped(scope, block, opener.start()):
                    finisher.report(scope, place, problem)
            position = end
        if scope.by_number:
            _report_diagrams(scope, block, finisher)


def _skipped(scope: Scope, block: Block, start: int) -> Iterator[tuple[Place, Problem]]:
    source = scope.chapter.source
    match = BRACKET.match(source.text, start)
    if not match or not (marker := read_marker(match)) or source.text[start - 1 : start] == "\\":
        return
    known = [key for key in marker.keys if scope.is_known(key)]
    is_label = known and source.text[match.end() : match.end() + 1] == ":" and block.kind not in _PLACES
    if is_label and not source.text[max(start - 200, source.starts[source.line_of(start)]) : start].strip("> \t-+*"):
        return
    where = _PLACES.get(block.kind, "code, math, a comment, a link's address or a cell beyond the last column")
    for key in known:
        message = f"[^{key}] was left as it is, since it stands in {where}"
        yield source.place(start), Problem("skipped_marker", Severity.WARNING, message, key)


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
