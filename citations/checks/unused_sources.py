"""`unused_source`: a source that nothing cites."""

from collections.abc import Iterator

from citations.checks.messages import about_source
from citations.checks.subject import Subject
from citations.model import Diagnostic


def check_unused_sources(subject: Subject) -> Iterator[Diagnostic]:
    for source in subject.pool.sources:
        if source not in subject.cited:
            yield about_source(source, "unused_source", "nothing cites it")
