"""The few tags that CSL-JSON allows in a field, such as <i> around the name of a species."""

import re
from collections import Counter
from html import unescape
from html.entities import html5
from typing import NamedTuple

NOCASE = '<span class="nocase">'
LESS_THAN = f"{NOCASE}<</span>"  # CSL has no escapes, so this is how to write a "<" that opens no tag

_FORMATS = {"<i>": "em", "<b>": "strong", "<sup>": "sup", "<sub>": "sub", NOCASE: "nocase"}
_ENTITY = r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]*);"
_TAG = re.compile(
    r'(</?(?:i|b|sup|sub|sc|scp)>|</span>|<span (?:class="no(?:case|decor)"|style="font-variant: ?small-caps;?")>)'
)


class Run(NamedTuple):
    text: str
    formats: tuple[str, ...] = ()  # the tags of a Span, and "nocase" where a style may not change the letter case


class RichText(str):
    """A field's plain text, which is all that most code wants, with its formatting on the side."""

    markup: str


def read_markup(markup: str) -> str:
    if not _TAG.search(markup):
        return without_entities(markup)
    text = RichText("".join(run.text for run in _parse(markup)))
    text.markup = markup
    return text


def markup_of(text: str) -> str:
    """Return what `read_markup` reads as this text."""
    if isinstance(text, RichText):
        return text.markup
    return _TAG.sub(lambda tag: LESS_THAN + tag[0][1:], with_entities_escaped(text))


def without_entities(text: str) -> str:
    return re.sub(_ENTITY, lambda entity: _character(entity[0]), text) if "&" in text else text


def with_entities_escaped(text: str) -> str:
    return re.sub(_ENTITY, lambda entity: f"&amp;{entity[0][1:]}", text)


def _character(entity: str) -> str:
    """Only a whole entity counts, and a field stays one line. A browser would also read the "&not" of "R&notes;"."""
    is_known = entity[1] == "#" or entity[1:] in html5
    return re.sub(r"[\r\n]", " ", unescape(entity)) if is_known else entity


def runs_of(text: str) -> list[Run]:
    return _parse(text.markup) if isinstance(text, RichText) else [Run(text)]


def closing_tag(opening: str) -> str:
    return f"</{opening[1:-1].split()[0]}>"


def _parse(markup: str) -> list[Run]:
    """A tag without its partner is text."""
    pieces = _TAG.split(markup)
    unclosed: list[int] = []
    changes: dict[int, tuple[str, int]] = {}
    for index in range(1, len(pieces), 2):
        if not pieces[index].startswith("</"):
            unclosed.append(index)
        elif unclosed and pieces[index] == closing_tag(opening := pieces[unclosed[-1]]):
            changes[unclosed.pop()], changes[index] = (opening, 1), (opening, -1)
    runs, depths = [], Counter[str]()
    for index, piece in enumerate(pieces):
        if index in changes:
            depths[changes[index][0]] += changes[index][1]
        elif piece:
            runs.append(Run(without_entities(piece), tuple(name for tag, name in _FORMATS.items() if depths[tag])))
    return runs
