"""Bare numbers that lead to no source. They must not pass for citations."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from citation_syntax import Kind
from citation_syntax.brackets import ends_of
from citations.citing.meanings import Found, Item, Problem, Scope, Stray, blocked
from citations.citing.numbered import orphan_spelling
from citations.citing.resolving import Resolution, foreign_marker
from citations.edits import Left
from citations.model import Severity
from citations.parsing.document import Chapter
from citations.parsing.scanning import Occurrence

_MANY = 5
_CALLOUT = r"(?m)(?:(?P<opens_line>^ *)|(?<=[ (.]))\[(?P<number>[0-9]{1,2})]"


class Surroundings(NamedTuple):
    scope: Scope
    printed: Collection[int]  # the numbers of the finished bibliography
    cites_by_number: bool
    explained: Collection[str]  # numbers that label a line of code, or an entry of a list that was not read


def surroundings_of(resolution: Resolution, printed: Collection[int]) -> Surroundings:
    scope = resolution.scope
    numbers = list(_items_of_numbers(resolution))
    sources_are_list = any(found.is_implied and not found.entries[0].text for found in scope.decision.lists)
    if sources_are_list or any(isinstance(item, Found) for _, item in numbers):
        return Surroundings(scope, printed, True, ())
    singles = [(run, item) for run, item in numbers if isinstance(item, Stray) and not _may_be_values(item)]
    explained = {stray.items[0] for run, stray in singles if _opens_line(run)} | _callouts_in(scope.decision.chapter)
    unexplained = [(run, stray) for run, stray in singles if stray.items[0] not in explained]
    dead = [run for run, stray in unexplained if not _is_link(run, stray, scope) and not _is_within_name(run)]
    return Surroundings(scope, printed, len(dead) >= _MANY, explained)


def _items_of_numbers(resolution: Resolution) -> Iterator[tuple[Occurrence, Item]]:
    for run, meanings in resolution.in_text:
        for marker, meaning in zip(run.markers, meanings, strict=True):
            yield from ((run, item) for item in meaning if marker.kind is Kind.NUMBER or isinstance(item, Stray))


def _callouts_in(chapter: Chapter) -> set[str]:
    """A book numbers the lines of a listing, `[1] use std::fs;`, and its text points at them."""
    listings = (token.content for block in chapter.blocks for token in block.tokens if token.type == "fence")
    callouts = [found for listing in listings for found in re.finditer(_CALLOUT, listing)]
    # A model's dead citations stand in its code too, but only at the ends of lines.
    is_book = any(found["opens_line"] is not None for found in callouts)
    return {found["number"] for found in callouts} if is_book else set()


def settle(stray: Stray, run: Occurrence, around: Surroundings) -> Sequence[Item]:
    marker, decision = stray.marker, around.scope.decision
    has_list = bool(decision.number_index.lists)
    if _is_link(run, stray, around.scope):
        message = f"{_cause(stray)}, and stays a link, but the bibliography has that number"
        return _warned(message, stray.key, stray.written, _is_printed(stray, around))
    if marker.dialect == "escaped" and marker.dialect not in decision.dialects:
        is_dead = _is_error(stray, around) and not has_list
        return [_dead(stray, has_list) if is_dead else Left(stray.written)]
    is_token = bool(marker.vendor) and not _is_counter(run)  # no person writes it as prose
    if is_token and not has_list:
        return [foreign_marker(marker)]
    if _may_be_values(stray) and not marker.vendor:
        return _settle_group(stray, run, around)
    if _is_printed(stray, around) and not _may_be_values(stray):
        return [_respelled(stray, around.scope)]
    if is_token or _is_error(stray, around):
        return [_dead(stray, has_list)]
    return _warned(f"{_cause(stray)}, and stays as text. {_advice(stray, has_list)}", stray.key, stray.written, True)


def _settle_group(stray: Stray, run: Occurrence, around: Surroundings) -> Sequence[Item]:
    """It may be a range of values, and so never blocks."""
    is_printed = _is_printed(stray, around)
    shown = stray.written.replace("[", "\\[") if is_printed and not run.leaf.is_html else stray.written
    could_be_dead = around.cites_by_number and len(stray.items) > 1
    message = f"{_cause(stray)}, and stays as text. If it is a citation, cite its sources in its place"
    return _warned(message, stray.key, shown, is_printed or could_be_dead)


def _respelled(stray: Stray, scope: Scope) -> Problem:
    spelling = orphan_spelling(stray.inner, scope)
    message = (
        f"{_cause(stray)}, and is written {spelling} so that it does not pass for a citation. "
        f"Cite a source, or write \\[{stray.inner}] if it is prose"
    )
    return blocked("literal_number", spelling, stray.key, message)


def _dead(stray: Stray, has_list: bool) -> Problem:
    return blocked("literal_number", stray.written, stray.key, f"{_cause(stray)}. {_advice(stray, has_list)}")


def _cause(stray: Stray) -> str:
    return f"{stray.written.removesuffix(stray.marker.link)} leads to no source"


def _advice(stray: Stray, has_list: bool) -> str:
    remedy = "Add its entry" if has_list else "Put a numbered list of the sources under a References heading"
    return f"{remedy}, or write \\[{stray.inner}] if it is prose"


def _is_error(stray: Stray, around: Surroundings) -> bool:
    return around.cites_by_number and stray.key not in around.explained


def _warned(message: str, key: str, written: str, is_worth_saying: bool) -> Sequence[Item]:
    warning = Problem("literal_number", Severity.WARNING, message, key)
    return [warning, Left(written)] if is_worth_saying else [Left(written)]


def _is_printed(stray: Stray, around: Surroundings) -> bool:
    return any(end in around.printed for item in stray.items for end in ends_of(item))


def _may_be_values(stray: Stray) -> bool:
    """`[38-52]` and `[1, 2]` may be, and `[see 1, 2]` may not."""
    is_group = len(stray.items) > 1 or "-" in stray.items[0]
    return is_group and stray.marker.kind is Kind.NUMBER


def _is_within_name(run: Occurrence) -> bool:
    """As in `python[23]-dev`."""
    return re.search(r"[a-z]\Z", run.before) is not None and re.match(r"[-_]?[a-z0-9]", run.after) is not None


def _opens_line(run: Occurrence) -> bool:
    return not run.before.strip("*_^ ") and re.search(r"\w", run.after) is not None


def _is_counter(run: Occurrence) -> bool:
    """People count steps as 【1】 too, and R takes an element with `x[[1]]`."""
    is_subscript = run.text.startswith("[[") and re.search(r"[A-Za-z)]\Z", run.before) is not None
    ends_clause = run.after.startswith((".", ","))
    is_step = run.text[1].isdigit() and _opens_line(run)
    return is_step or (is_subscript and not ends_clause)


def _is_link(run: Occurrence, stray: Stray, scope: Scope) -> bool:
    """Tell whether the number is a link's whole text, or a link by way of a definition."""
    is_whole_text = run.in_link and run.before[-1:] in "[>" and run.after[:1] in "]<"
    is_defined = stray.written[1:-1] in scope.decision.chapter.env.get("references", ())
    has_lost_entry = "](#ref-" in stray.written and bool(scope.decision.number_index.lists)
    is_cross_reference = "](#" in stray.written and not has_lost_entry
    return is_whole_text or is_defined or bool(stray.marker.link) or is_cross_reference
