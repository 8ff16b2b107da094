"""Once all numbers are given: what each run of markers is replaced by, and what is reported about it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from citations.citing.clusters import Cluster, Placed, clustered
from citations.citing.formatting import Formatted, format_clusters
from citations.citing.meanings import Item, Problem, Stray
from citations.citing.numbering import Numbering
from citations.citing.resolving import Resolution, Resolved
from citations.citing.strays import Surroundings, settle, surroundings_of
from citations.edits import Cited, Left, Part, Replacement, Words
from citations.model import Diagnostic, Severity
from citations.parsing.scanning import Occurrence
from citations.settings import Settings

_ENDS_LATIN_WORD = r"""(?:[0-9A-Za-z\u00c0-\u052f.,;:!?%)\]`$])["'”’»*_]*\Z"""
_LONGEST_CONTEXT = 120
_LEAD_NOWHERE = ("orphan_citation", "unresolved_claim", "foreign_marker", "literal_number", "unknown_link")


class Shown(NamedTuple):
    """Runs of markers that the finished report shows, of one chapter."""

    resolution: Resolution
    runs: Sequence[Resolved]


class Replaced(NamedTuple):
    by_run: Mapping[int, Replacement]  # by the id of its occurrence, in reading order
    formatted: Formatted
    diagnostics: Sequence[Diagnostic]

    def within(self, runs: Iterable[Resolved]) -> list[Replacement]:
        return [self.by_run[id(run.occurrence)] for run in runs if id(run.occurrence) in self.by_run]


def replace_runs(shown: Sequence[Shown], numbering: Numbering, settings: Settings, language: str) -> Replaced:
    style = settings.style

    def key_of(run: Resolved) -> int:
        # A CSL style may write the same sources differently each time, as with "ibid."
        return id(run) if style.is_csl else id(run.meanings)

    distinct = {key_of(run): run for _, runs in shown for run in runs}
    placed = {key: clustered(run.meanings, numbering, style) for key, run in distinct.items()}
    clusters = [item for items in placed.values() for _, item in items if isinstance(item, Cluster)]
    formatted = format_clusters(clusters, numbering, style, language)
    citations = dict(zip(map(id, clusters), formatted.citations, strict=True))
    plain = {
        key: _joined(citations[id(item)] for _, item in items) for key, items in placed.items() if _all_cite(items)
    }

    settler = _Settler(formatted)
    by_run, diagnostics = {}, list[Diagnostic]()
    for resolution, runs in shown:
        for run in runs:
            parts = plain.get(key_of(run))
            if parts is None:
                items = settler.settled(placed[key_of(run)], run.occurrence, resolution)
                parts, found = parts_of(items, run.occurrence, citations, settings)
                diagnostics += found
            if style.is_csl and _wants_space(run.occurrence, parts):
                parts = [Words(" "), *parts]
            by_run[id(run.occurrence)] = Replacement(run.occurrence, parts)
    return Replaced(by_run, formatted, diagnostics)


def _wants_space(run: Occurrence, parts: Sequence[Part]) -> bool:
    """`(Ng, 2020)` is set off from a Latin word. A number in brackets or raised is not, nor is anything in Chinese."""
    if not parts or not isinstance(parts[0], Cited) or not parts[0].spans:
        return False
    opening = parts[0].spans[0]
    is_words = "sup" not in opening.tags and not opening.text.startswith(("[", "（"))
    return is_words and re.search(_ENDS_LATIN_WORD, run.before) is not None


def _all_cite(items: Iterable[Placed]) -> bool:
    return all(isinstance(item, Cluster) for _, item in items)


class _Settler:
    """Settles stray numbers. What that takes is worked out for a chapter only if it has one."""

    def __init__(self, formatted: Formatted) -> None:
        self._formatted = formatted
        self._surroundings: dict[int, Surroundings] = {}

    def settled(self, items: Iterable[Placed], run: Occurrence, resolution: Resolution) -> Iterator[Placed]:
        for index, item in items:
            for one in self._settle(item, run, resolution) if isinstance(item, Stray) else [item]:
                yield index, one

    def _settle(self, stray: Stray, run: Occurrence, resolution: Resolution) -> Sequence[Item]:
        if id(resolution) not in self._surroundings:
            self._surroundings[id(resolution)] = surroundings_of(resolution, self._formatted.numbers)
        return settle(stray, run, self._surroundings[id(resolution)])


def parts_of(
    items: Iterable[Placed], run: Occurrence, citations: Mapping[int, Sequence[Part]], settings: Settings
) -> tuple[list[Part], list[Diagnostic]]:
    groups: list[Sequence[Part]] = []
    diagnostics = []
    offsets = [*accumulate((len(marker.text) for marker in run.markers), initial=0)]
    for index, item in items:
        if isinstance(item, Cluster):
            groups.append(citations[id(item)])
        elif isinstance(item, Problem):
            problem = _dropped(item) if settings.drop_unresolved and _leads_nowhere(item, settings) else item
            place = run.leaf.place(run.offset + offsets[index])
            context = (run.before + run.text[: offsets[index + 1]])[-_LONGEST_CONTEXT:]
            diagnostics.append(Diagnostic(*problem[:3], *place, problem.key, None, context))
            groups += [] if problem.written is None else [[Left(problem.written, fault=place)]]
        elif isinstance(item, Left | Words):
            groups.append([item])
    return _joined(groups), diagnostics


def _leads_nowhere(problem: Problem, settings: Settings) -> bool:
    if problem.severity is not Severity.ERROR:
        return False
    if problem.code != "malformed_marker":
        return problem.code in _LEAD_NOWHERE
    # A bare `(src_042)` can go whole, but nobody knows where an unclosed `[^a` ends.
    is_bare_id = "^" not in (problem.written or "")
    is_known = settings.pool is not None and settings.pool.knows(problem.key or "")
    return is_bare_id and not is_known


def _dropped(problem: Problem) -> Problem:
    written = " ".join((problem.written or "").translate(dict.fromkeys(range(0xE200, 0xE203), " ")).split())
    return Problem(problem.code, Severity.WARNING, f"removed {written}, which leads to no source", problem.key)


def _joined(groups: Iterable[Sequence[Part]]) -> list[Part]:
    """Citations with words of their own are set apart: `see [1] (p. 4); [2]`."""
    parts: list[Part] = []
    above: Sequence[Part] = ()
    for group in groups:
        has_words = len(above) > 1 or (len(group) > 1 and isinstance(group[0], Words))
        if has_words and any(isinstance(part, Cited) for part in above) and not isinstance(group[0], Left):
            parts.append(Words("; "))
        parts += group
        above = group
    return parts
