"""All that the passes decided. A renderer or a check needs nothing else."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from citations.citing.numbering import Listed, Numbering
from citations.edits import Edits, Replacement
from citations.labels import Labels
from citations.model import Citation, ClaimLeak, Diagnostic, DialectName, Result, Severity
from citations.parsing.document import Chapter
from citations.sections.summary import Summary
from citations.settings import Settings
from citations.sources.pool import Pool
from citations.sources.privacy import without_password
from citations.sources.source import Source

_CUT_OFF_LOGIN = r"\A[^\s\[]+@(?=[\w-]+\.)"  # a context may begin in the middle of a URL


class Plan(NamedTuple):
    chapters: Sequence[Chapter]
    edits: Sequence[Edits]  # one for each chapter
    diagnostics: Sequence[Diagnostic]
    settings: Settings
    language: str
    numbering: Numbering = Numbering([], {}, {})
    runs: Sequence[Replacement] = ()  # every run of markers that the finished report shows, in reading order
    summary: Summary = Summary()
    toc_items: int = 0
    dialects: tuple[DialectName, ...] = ()

    @property
    def labels(self) -> Labels:
        return self.settings.labels(self.language)

    def result(self, markdown: str = "", extra: Sequence[Diagnostic] = ()) -> Result:
        pool = self.settings.pool
        found = self._in_reading_order(list(map(_without_passwords, [*self.diagnostics, *extra])))
        return Result(
            markdown,
            citations=[_citation(entry, entry.source) for entry in self.numbering.listed if entry.source],
            diagnostics=[*(pool.diagnostics if pool else ()), *found],
            claim_leaks=_claim_leaks(found, pool),
            l0_inserted=bool(self.summary.findings),
            l0_already_present=self.summary.is_present,
            toc_items=self.toc_items,
            dialects=self.dialects,
        )

    def _in_reading_order(self, diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
        order = {chapter.source.file: position for position, chapter in enumerate(self.chapters, 1)}
        order[self.settings.outline_file.file] = 0
        return sorted(diagnostics, key=lambda d: (order.get(d.file, len(order)), d.file, d.line, d.column))


def _without_passwords(diagnostic: Diagnostic) -> Diagnostic:
    """A diagnostic quotes the report, and goes into logs that the report does not."""
    message, key, context = diagnostic.message, diagnostic.key, diagnostic.context
    quoted = f"{message} {key} {context}"
    if "://" not in quoted and "@" not in quoted:
        return diagnostic
    context = context and _cleaned(re.sub(_CUT_OFF_LOGIN, "", context))
    return replace(diagnostic, message=_cleaned(message), key=key and _cleaned(key), context=context)


def _cleaned(text: str) -> str:
    return re.sub(r"://[^\s<>]+", lambda url: ":" + without_password(url[0][1:]), text)


def _citation(entry: Listed, source: Source) -> Citation:
    title, quality = source.title or source.id, source.quality or "tertiary"
    return Citation(entry.number, source.id, source.link, title, quality, tuple(sorted(source.aliases)), source.record)


def _claim_leaks(diagnostics: Sequence[Diagnostic], pool: Pool | None) -> list[ClaimLeak]:
    # One that --drop-unresolved removed is no longer in the report, and must not stop a controller.
    unresolved = [d for d in diagnostics if d.code == "unresolved_claim" and d.severity is Severity.ERROR]
    repaired = [d for d in diagnostics if d.code == "claim_leak"]
    leaks = [ClaimLeak(key, count, ()) for key, count in Counter(str(d.key) for d in unresolved).items()]
    for key, count in Counter(str(d.key) for d in repaired).items():
        leaks.append(ClaimLeak(key, count, tuple(name for name, _ in pool.claimed(key)[0]) if pool else ()))
    return sorted(leaks)
