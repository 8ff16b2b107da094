"""How the checks name sources and quote a passage."""

import re
from collections.abc import Sequence

from citations.evidence.passages import CitedPassage
from citations.model import Code, Diagnostic, Severity
from citations.sources.source import Source

_SOURCES_NAMED = 5
_CONTEXT_LENGTH = 60


def ids_of(sources: Sequence[Source]) -> str:
    ids = ", ".join(source.id for source in sources[:_SOURCES_NAMED])
    return f"{ids}, …" if len(sources) > _SOURCES_NAMED else ids


def with_title(source: Source) -> str:
    return f'{source.id} ("{source.title}")' if source.title else source.id


def plain_words(passage: CitedPassage, start: int, end: int) -> str:
    """Return that stretch of the passage on one line, without its markup."""
    return " ".join(re.sub(r"[*_\\]", "", passage.prose[start:end]).split())


def words_up_to(passage: CitedPassage, end: int) -> str:
    """Return a diagnostic's context, which can be searched for in the report."""
    return passage.text[max(0, end - _CONTEXT_LENGTH) : end].strip().rpartition("\n")[2]


def about_source(source: Source, code: Code, problem: str, severity: Severity = Severity.WARNING) -> Diagnostic:
    return Diagnostic(code, severity, f"{source.id}: {problem}", *source.place, source.id)
