"""Making one span of neighbours that look alike, so that a link or an italic phrase is written once."""

from collections.abc import Iterable
from itertools import groupby

from citations.styles.spans import Span


def merged(spans: Iterable[Span]) -> list[Span]:
    alike = groupby(spans, lambda span: (span.href, span.tags))
    return [Span("".join(span.text for span in run), *look) for look, run in alike]
