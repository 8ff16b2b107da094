"""Bare numbers that lead to no source. They must not pass for citations."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from citation_syntax import Kind
from citation_syntax.brackets import ends_of
from citations.citing.meanings import Found, Item, Problem, Scope, Stray, blocked
from citations.citing.numbered import orphan_spelling
from citations.citing.resolving import Resolution, foreign_marker
from citations.edits import Left
from citations.model import Severity
from citations.parsing.scanning import Occurrence

_MANY = 5


class Surroundings(NamedTuple):
    scope: Scope
    printed: Collection[int]  # the numbers of the finished bibliography
    cites_by_number: bool
    explained: Collection[str]  # numbers that open a line of their own, in a list that was not read


def surroundings_of(resolution: Resolution, printed: Collection[int]) -> Surroundings:
    scope = resolution.scope
    singles: list[tuple[Occurrence, Stray]] = []
    resolves = any(found.is_implied and not found.entries[0].text for found in scope.decision.lists)
    for run, meanings in resolution.in_text:
        for marker, meaning in zip(run.markers, meanings, strict=True):
            if marker.kind is Kind.NUMBER:
                resolves = resolves or any(isinstance(item, Found) for item in meaning)
                singles += [(run, item) for item in meaning if isinstance(item, Stray) and not _is_group(item)]
    explained = {stray.items[0] for run, stray in singles if _opens_line(run)}
    dead = [stray for run, stray in singles if stray.items[0] not in explained and not _is_link(run, stray, scope)]
    return Surroundings(scope, printed, resolves or len(dead) >= _MANY, () if resolves else explained)


def settle(stray: Stray, run: Occurrence, around: Surroundings) -> Sequence[Item]:
    marker, written, key = stray.marker, stray.written, ",".join(stray.items)
    is_printed = any(_has_any(around.printed, item) for item in stray.items)
    cause = f"{written.removesuffix(marker.link)} leads to no source"
    if _is_link(run, stray, around.scope):
        return _warned(f"{cause}, and stays a link, but the bibliography has that number", key, written, is_printed)
    is_error = around.cites_by_number and key not in around.explained
    if marker.dialect == "escaped" and marker.dialect not in around.scope.decision.dialects:
        is_dead = is_error and not around.scope.decision.number_index.lists
        return [
            blocked("literal_number", written, key, f"{cause}: the report has no list") if is_dead else Left(written)
        ]
    if marker.vendor and not _is_counter(run) and not around.scope.decision.number_index.lists:
        return [foreign_marker(marker)]
    if _is_group(stray) and not marker.vendor:
        shown = written if run.leaf.is_html or not is_printed else written.replace("[", "\\[")
        return _warned(f"{cause}, and stays as text", key, shown, is_printed or _is_dead_group(stray, around))
    if is_printed and not _is_group(stray):
        spelling = orphan_spelling(key, around.scope)
        message = f"{cause}, and is written {spelling} so that it does not pass for a citation. "
        return [blocked("literal_number", spelling, key, message + f"Cite a source, or write \\[{key}] if it is prose")]
    if is_error:
        return [blocked("literal_number", written, key, f"{cause}. Add its entry, or write \\[{key}] if it is prose")]
    return _warned(f"{cause}, and stays as text", key, written, is_worth_saying=True)


def _warned(message: str, key: str, written: str, is_worth_saying: bool) -> Sequence[Item]:
    warning = Problem("literal_number", Severity.WARNING, message, key)
    return [warning, Left(written)] if is_worth_saying else [Left(written)]


def _has_any(printed: Collection[int], item: str) -> bool:
    first, last = ends_of(item)
    return first in printed or last in printed


def _is_group(stray: Stray) -> bool:
    return len(stray.items) > 1 or "-" in stray.items[0]


def _is_dead_group(stray: Stray, around: Surroundings) -> bool:
    return around.cites_by_number and len(stray.items) > 1


def _opens_line(run: Occurrence) -> bool:
    return not run.before.strip("*_^ ") and re.search(r"\w", run.after) is not None


def _is_counter(run: Occurrence) -> bool:
    """People count steps as 【1】 too, and R takes an element with `x[[1]]`."""
    is_subscript = run.text.startswith("[[") and re.search(r"[A-Za-z)]\Z", run.before) is not None
    return run.text[1].isdigit() and _opens_line(run) or is_subscript and not run.after.startswith((".", ","))


def _is_link(run: Occurrence, stray: Stray, scope: Scope) -> bool:
    """Tell whether the number is a link's whole text, or a link by way of a definition."""
    is_whole_text = run.in_link and run.before[-1:] in "[>" and run.after[:1] in "]<"
    is_defined = stray.written[1:-1] in scope.decision.chapter.env.get("references", ())
    return is_whole_text or is_defined or bool(stray.marker.link) or "](#" in stray.written
