"""The built-in styles and forms of citation, and which go together."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from citations.model import CitationsError
from citations.sources.pool import Pool
from citations.sources.source import Format
from citations.styles.spans import Span

STYLES = ("links", "gbt7714", "gbt7714-2015", "gbt7714-2025")
FORMS = ("number", "range", "key", "footnote")


class Style(NamedTuple):
    name: str
    form: str  # one of FORMS, or "" for a CSL style, which makes its own citations

    @property
    def is_csl(self) -> bool:
        return self.name not in STYLES


def choose_style(name: str | None, form: str | None, link: bool, pool: Pool | None) -> Style:
    if form and form not in FORMS:
        raise CitationsError(f"--cite {form} is unknown; choose from {', '.join(FORMS)}")
    if form == "footnote" and link:
        raise CitationsError("--link does not go with --cite footnote: footnotes are links already")
    if name and name not in STYLES:
        if form:
            wrong = f"takes no --cite {form}, as it makes its own citations"
            raise CitationsError(f"--style {name} is not one of {', '.join(STYLES)}, and a CSL style {wrong}")
        return Style(name, "")
    records = pool.records if pool else ()
    if not name and not form and records and all(r.format is Format.REGISTRY and r.id[:4] == "src_" for r in records):
        return Style("gbt7714", "key")
    return Style(name or "links", form or ("number" if name in (None, "", "links") else "range"))


def anchor(number: int) -> str:
    return f"#ref-{number}"


def range_spans(numbers: Sequence[int]) -> list[Span]:
    """Return `[1,3-5]`, with each printed number pointing at its entry."""
    if len(numbers) == 1:
        return [Span(f"[{numbers[0]}]", anchor(numbers[0]))]
    spans: list[Span] = []
    for _, group in groupby(enumerate(sorted(numbers)), key=lambda item: item[1] - item[0]):
        first, *rest = (number for _, number in group)
        spans += [Span("," if spans else "["), Span(str(first), anchor(first))]
        if rest:
            spans += [Span("-"), Span(str(rest[-1]), anchor(rest[-1]))]
    return [*spans, Span("]")]
