"""The known key that an orphan was probably meant to be."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from heapq import nlargest

from citations.model import Diagnostic
from citations.references.deciding import Decision
from citations.sources.pool import Pool

_MOST = 50


def with_suggestions(
    diagnostics: Sequence[Diagnostic], decisions: Sequence[Decision], pool: Pool | None
) -> list[Diagnostic]:
    known = list(pool.keys) if pool else [entry.key for decision in decisions for entry in decision.definitions]
    keys = dict.fromkeys(d.key for d in diagnostics if d.code == "orphan_citation" and d.key and not d.key.isdigit())
    closest = {key: _closest(key, known) for key in list(keys)[:_MOST]}

    def suggested(diagnostic: Diagnostic) -> Diagnostic:
        suggestion = closest.get(diagnostic.key or "") if diagnostic.code == "orphan_citation" else None
        if not suggestion:
            return diagnostic
        title = pool.named(suggestion)[0].title if pool else ""
        named = f"{suggestion} (“{title}”)" if title else suggestion
        return replace(diagnostic, message=f"{diagnostic.message}; did you mean {named}?", suggestion=suggestion)

    return list(map(suggested, diagnostics))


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
