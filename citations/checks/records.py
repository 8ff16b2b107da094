"""Checking the sources themselves: unused ones, missing fields and malformed links."""

from collections.abc import Collection, Iterator

from citations.model import Code, Diagnostic, Severity
from citations.sources.pool import Pool
from citations.sources.registry.required import field_problems, link_problems
from citations.sources.source import Format, Source
from citations.sources.values import text_of


def check_records(pool: Pool, cited: Collection[Source]) -> list[Diagnostic]:
    """`cited` holds members of `pool.sources`."""
    used = set(cited)
    unused = [_about(source, "unused_source", "nothing cites it") for source in pool.sources if source not in used]
    return unused + [diagnostic for record in pool.records for diagnostic in _check_record(record)]


def _check_record(source: Source) -> Iterator[Diagnostic]:
    if source.format is Format.REGISTRY and (problems := [problem for _, problem in field_problems(source.record)]):
        yield _about(source, "missing_field", "; ".join(problems))
    if problems := list(link_problems(source)):
        is_primary = text_of(source.record.get("tier")) == "1" or source.quality.lower() == "primary"
        yield _about(source, "bad_link", "; ".join(problems), Severity.ERROR if is_primary else Severity.WARNING)


def _about(source: Source, code: Code, problem: str, severity: Severity = Severity.WARNING) -> Diagnostic:
    return Diagnostic(code, severity, f"{source.id}: {problem}", *source.place, source.id)
