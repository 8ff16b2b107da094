"""Once all numbers are given: what each run of markers becomes, and what is reported about it."""

import re
from collections import Counter
from collections.abc import Iterator

from citation_syntax.grammar import ends_of
from citations.document import Cited, Left
from citations.model import ClaimLeak, Diagnostic, Place, Severity
from citations.positions import offset_in_input
from citations.sources.pool import Pool
from citations.transform.numbering import Group, Numbering, Use
from citations.transform.resolving import Problem, Unlisted
from citations.transform.scope import Scope

_MOST_SUGGESTIONS = 50


class Finisher:
    def __init__(self, numbering: Numbering, printed_numbers: set[int], csl_citations: Iterator[Cited] | None) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._numbering, self._printed, self._csl = numbering, printed_numbers, csl_citations
        self._suggestions: dict[str, str | None] = {}

    def finish(self) -> None:
        citation = self._numbering.citation
        for use in self._numbering.uses:
            run = use.run
            if not run.is_plain or self._csl:
                self._finish_one(use)
                continue
            if not run.parts:
                run.parts = tuple([citation(item) for item in run.items if isinstance(item, Group)])
            use.site.parts = run.parts

    def _finish_one(self, use: Use) -> None:
        site, offset = use.site, use.site.token.meta["offset"]
        settled: dict[Unlisted, Left] = {}
        for marker, items, problems, mentions in use.run.meanings:
            found = [*problems, *self.stale(use.scope, mentions)]
            for item in items:
                if isinstance(item, Unlisted):
                    settled[item], problem = self._settle(use, item)
                    found += [problem] if problem else []
            for problem in found:
                self.report(use.scope, use.chapter.place(offset_in_input(site.stretches, offset)), problem)
            offset += len(marker.text)
        parts: list[Cited | Left] = []
        for part in use.run.items:
            if isinstance(part, Group):
                parts.append(next(self._csl) if self._csl else self._numbering.citation(part))
            else:
                parts.append(settled[part] if isinstance(part, Unlisted) else part)
        site.parts = tuple(parts)

    def _settle(self, use: Use, unlisted: Unlisted) -> tuple[Left, Problem | None]:
        """A bare number that leads to no source must not pass for a citation."""
        items, text, link = unlisted
        is_group = len(items) > 1 or "-" in items[0]
        ranges = [ends_of(item) for item in items]
        # The next run would resolve each item of a group on its own, so one that matches is enough.
        matches = any(first <= last and {first, last} <= self._printed for first, last in ranges)
        cause = f"{text.removesuffix(link)} leads to no source"
        if link or _is_link(use, text):
            warning = f"{cause}, and stays a link, but the bibliography has that number"
            return Left(text), Problem("literal_number", Severity.WARNING, warning, items[0]) if matches else None
        if matches and not is_group:
            error = f"{cause}, and is written [^{items[0]}] so that it does not pass for a citation"
            return Left(f"[^{items[0]}]", True), Problem("literal_number", Severity.ERROR, error, items[0])
        if is_group and not matches and not any(end in use.scope.by_number for ends in ranges for end in ends):
            return Left(text), None
        shown = text.replace("[", "\\[") if matches and use.site.holder.type != "html_block" else text
        warning = f"{cause}, and stays as text"
        return Left(shown), Problem("literal_number", Severity.WARNING, warning, ",".join(items))

    def stale(self, scope: Scope, numbers: tuple[int, ...]) -> list[Problem]:
        """Report listed numbers that were left as they are, though their entries now have others."""
        numbering, problems = self._numbering, []
        for number in numbers if numbering.numbers else ():
            source = scope.by_number[number][0].source
            label = numbering.label(source) if source and source in numbering.numbers else ""
            if label != str(number):
                now = f"is now [{label}]" if label else "has no number now"
                message = f"[{number}] was left as it is, but its entry {now}"
                problems.append(Problem("skipped_marker", Severity.WARNING, message, str(number)))
        return problems

    def report(self, scope: Scope, place: Place, problem: Problem) -> None:
        code, severity, message, key = problem
        suggestion = None
        if code == "orphan_citation" and key and not key.isdigit():
            if key not in self._suggestions and len(self._suggestions) < _MOST_SUGGESTIONS:
                keys = scope.pool.keys if scope.pool else [entry.key for entry in scope.definitions]
                self._suggestions[key] = _closest(key, list(keys))
            if suggestion := self._suggestions.get(key):
                message += f"; did you mean {suggestion}?"
        self.diagnostics.append(Diagnostic(code, severity, message, *place, key, suggestion))


def _is_link(use: Use, text: str) -> bool:
    """Tell whether the number is a link's whole text, or a link by way of a definition."""
    token, content = use.site.token, use.site.holder.content
    start, end = token.meta["offset"], token.meta["offset"] + len(token.content)
    is_whole = token.meta["in_link"] and content[start - 1 : start] in "[>" and content[end : end + 1] in "]<"
    return is_whole or "](#" in text or text[1:-1] in use.chapter.env.get("references", ())


def _closest(key: str, known: list[str]) -> str | None:
    from difflib import get_close_matches
    from heapq import nlargest

    if serial := re.fullmatch(r"(?i)src_0*([0-9]+)", key):
        # The next id in a registry is no likelier to be meant than any other.
        known = [name for name in known if name.removeprefix("src_").lstrip("0") == serial[1]]
    # difflib is too slow for thousands of keys, so it sees those that share the most pairs of letters.
    pairs = {key[n : n + 2] for n in range(min(len(key), 100) - 1)}
    likely = nlargest(20, known, key=lambda name: sum([pair in name for pair in pairs]) - abs(len(name) - len(key)) / 4)
    return next(iter(get_close_matches(key[:100], likely, n=1, cutoff=0.7)), None)


def claim_leaks(diagnostics: list[Diagnostic], pool: Pool | None) -> list[ClaimLeak]:
    leaks = Counter((d.key, d.code) for d in diagnostics if d.key and d.code in ("claim_leak", "unresolved_claim"))
    return [
        ClaimLeak(key, count, tuple(name for name, _ in pool.claimed(key)[0]) if pool and code == "claim_leak" else ())
        for (key, code), count in sorted(leaks.items())
    ]
