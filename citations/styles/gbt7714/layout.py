"""The small language that editions are written in. A missing field takes its punctuation with it."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from citations.styles.spans import Span

# A string is the name of a field. A dict is a choice: the first key that holds picks the layout. A key holds if the
# source has any of the fields that it lists, where "@book" is a field that every book has.
Layout: TypeAlias = "str | Text | Join | Wrap | Mapping[str, Layout]"
Fields: TypeAlias = dict[str, list[Span]]

ELSE = ""
NOTHING = ""

# For a mark that opens a separator, the marks that already do its work: "Inc." takes no second full stop.
_ABSORBED_BY = {".": ".?!:;", ":": ":?!", ",": ","}


class Text(NamedTuple):
    text: str


class Join(NamedTuple):
    separator: str
    parts: tuple[Layout, ...]


class Wrap(NamedTuple):
    before: str
    part: Layout
    after: str = ""


def join(separator: str, *parts: Layout) -> Join:
    return Join(separator, parts)


def first(*names: str) -> Layout:
    return {name: name for name in names}


def lay_out(layout: Layout, fields: Fields) -> list[Span]:
    if isinstance(layout, str):
        return fields.get(layout, [])
    if isinstance(layout, Text):
        return [Span(layout.text)]
    if isinstance(layout, Wrap):
        inner = lay_out(layout.part, fields)
        return inner and _punctuated([Span(layout.before), *inner] if layout.before else inner, layout.after)
    if isinstance(layout, Join):
        spans: list[Span] = []
        for part in layout.parts:
            if following := lay_out(part, fields):
                spans = (spans and _punctuated(spans, layout.separator)) + following
        return spans
    for condition, choice in layout.items():
        if condition == ELSE or not fields.keys().isdisjoint(condition.split()):
            return lay_out(choice, fields)
    return []


def _punctuated(spans: list[Span], mark: str) -> list[Span]:
    if spans[-1].text[-1] in _ABSORBED_BY.get(mark[:1], ""):
        mark = mark[1:]
    return [*spans, Span(mark)] if mark else spans
