"""`missing_field` and `bad_link`: faults in the source records themselves."""

from collections.abc import Iterator

from citations.checks.messages import about_source
from citations.checks.subject import Subject
from citations.model import Diagnostic, Severity
from citations.sources.registry.required import field_problems, link_problems
from citations.sources.source import Format, Source
from citations.sources.values import text_of


def check_records(subject: Subject) -> Iterator[Diagnostic]:
    for source in subject.pool.records:
        yield from _check_fields(source)
        yield from _check_links(source)


def _check_fields(source: Source) -> Iterator[Diagnostic]:
    if source.format is not Format.REGISTRY:
        return
    if problems := [problem for _, problem in field_problems(source.record)]:
        yield about_source(source, "missing_field", "; ".join(problems))


def _check_links(source: Source) -> Iterator[Diagnostic]:
    if problems := list(link_problems(source)):
        is_primary = text_of(source.record.get("tier")) == "1" or source.quality.lower() == "primary"
        severity = Severity.ERROR if is_primary else Severity.WARNING
        yield about_source(source, "bad_link", "; ".join(problems), severity)
