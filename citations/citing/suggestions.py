"""The known key that an orphan was probably meant to be."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from heapq import nlargest

from citations.model import Diagnostic, Severity
from citations.references.deciding import Decision
from citations.sources.pool import Pool

_MOST = 50


def with_suggestions(
    diagnostics: Sequence[Diagnostic], decisions: Sequence[Decision], pool: Pool | None
) -> list[Diagnostic]:
    known = list(pool.keys) if pool else [entry.key for decision in decisions for entry in decision.definitions]
    keys = dict.fromkeys(diagnostic.key or "" for diagnostic in diagnostics if _is_unknown_key(diagnostic))
    closest = {key: _closest(key, known) for key in list(keys)[:_MOST]}
    return [
        _advised(diagnostic, closest.get(diagnostic.key or ""), pool) if _is_unknown_key(diagnostic) else diagnostic
        for diagnostic in diagnostics
    ]


def _is_unknown_key(diagnostic: Diagnostic) -> bool:
    return diagnostic.code == "orphan_citation" and not (diagnostic.key or "0").isdigit()


def _advised(diagnostic: Diagnostic, suggestion: str | None, pool: Pool | None) -> Diagnostic:
    if suggestion:
        title = pool.named(suggestion)[0].title if pool else ""
        named = f"{suggestion} (“{title}”)" if title else suggestion
        return replace(diagnostic, message=f"{diagnostic.message}; did you mean {named}?", suggestion=suggestion)
    has_advice = not pool or pool.skipped_at(diagnostic.key or "")
    if has_advice or diagnostic.severity is not Severity.ERROR:
        return diagnostic
    return replace(diagnostic, message=f"{diagnostic.message}; cite a source's key, or remove the marker")


def _closest(key: str, known: Sequence[str]) -> str | None:
    if serial := re.fullmatch(r"(?i)src_0*([0-9]+)", key):
        # The next id in a registry is no likelier to be meant than any other.
        known = [name for name in known if name.removeprefix("src_").lstrip("0") == serial[1]]
    pairs = {key[n : n + 2] for n in range(min(len(key), 100) - 1)}

    def likeness(name: str) -> float:
        return sum([pair in name for pair in pairs]) - abs(len(name) - len(key)) / 4

    # difflib is too slow for thousands of keys, so it sees those that share the most pairs of letters.
    likely = nlargest(20, (name for name in known if name != key), key=likeness)
    return next(iter(get_close_matches(key[:100], likely, n=1, cutoff=0.7)), None)
