"""Reading the writer's raw HTML as it was meant: `List<Reading>` is words, and hidden text stays hidden."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from html import escape
from typing import NamedTuple

from markdown_it.token import Token

from citation_syntax.elements import REASONING, is_hidden_by
from citations.renderers.body import building
from citations.renderers.body.elements import ELEMENTS, MEDIA, NEED_NO_END, OPAQUE, VOID
from citations.renderers.body.sanitising import STAMP

_TAG = re.compile(
    r"""<!--.*?(?:-->|\Z)|<(?P<slash>/?)(?P<name>[a-z][^\s/<>]*+)(?P<attributes>(?:[^<>"']|"[^"]*"|'[^']*')*+)>""",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)


class _Role(Enum):
    MARKUP = auto()
    WORDS = auto()
    HIDES = auto()  # it goes, with all that it holds


class _Tag(NamedTuple):
    holder: Token
    match: re.Match[str]

    @property
    def key(self) -> tuple[int, int]:
        return id(self.holder), self.match.start()

    @property
    def name(self) -> str:
        return self.match["name"].lower()

    @property
    def is_end(self) -> bool:
        return bool(self.match["slash"])

    @property
    def is_empty(self) -> bool:
        return self.name in VOID or self.match["attributes"].endswith("/")


def as_meant(tokens: list[Token]) -> list[Token]:
    """Take the tokens of one chapter, with their inline content parsed."""
    tags = [tag for token in tokens for leaf in token.children or [token] if _is_raw(leaf) for tag in _tags(leaf)]
    return _Reader(_ends(tags)).read(tokens) if tags else tokens


def _is_raw(token: Token) -> bool:
    return token.type in ("html_block", "html_inline")


def _tags(token: Token) -> Iterator[_Tag]:
    return (_Tag(token, match) for match in _TAG.finditer(token.content) if match["name"])


def _ends(tags: Sequence[_Tag]) -> dict[tuple[int, int], _Tag]:
    """Return the end tag of each start tag that has one."""
    waiting: dict[str, list[_Tag]] = {}
    ends = {}
    for tag in tags:
        if not tag.is_end and not tag.is_empty:
            waiting.setdefault(tag.name, []).append(tag)
        elif tag.is_end and waiting.get(tag.name):
            ends[waiting[tag.name].pop().key] = tag
    return ends


def _role(tag: _Tag, is_closed: bool) -> _Role:
    if tag.is_end:
        return _Role.MARKUP if tag.name in ELEMENTS else _Role.WORDS
    is_in_prose = tag.holder.type == "html_inline"
    if _is_hidden(tag) or (tag.name in REASONING and is_closed):
        return _Role.HIDES
    if tag.name not in ELEMENTS:
        return _Role.WORDS
    if tag.name in OPAQUE:
        return _Role.HIDES if is_closed or tag.is_empty else _Role.WORDS
    # Prose that mentions `<table>` or `Vec<U>` gives no attributes and no end tag.
    is_mention = is_in_prose and not is_closed and "=" not in tag.match["attributes"]
    return _Role.WORDS if is_mention and tag.name not in NEED_NO_END else _Role.MARKUP


def _is_hidden(tag: _Tag) -> bool:
    if tag.name not in ELEMENTS:
        return False  # `<some hidden cost>` is words
    return is_hidden_by(tag.match["attributes"])


class _Reader:
    """Walks the tokens in order, since a hidden element may run over many of them."""

    def __init__(self, ends: dict[tuple[int, int], _Tag]) -> None:
        self._ends = ends
        self._hiding: _Tag | None = None

    def read(self, tokens: Sequence[Token]) -> list[Token]:
        kept: list[Token] = []
        opened_in_hiding: set[int] = set()
        for token in tokens:
            if token.type == "heading_open":
                self._stop_hiding_without_end("html_block")
            if token.nesting > 0 and self._hiding:
                opened_in_hiding.add(id(token))
            if token.nesting < 0 and kept and id(kept[-1]) in opened_in_hiding:
                kept.pop()
            elif token.type == "heading_close" and self._hiding and not kept[-1].children:
                del kept[-2:]  # its id is made of the hidden words
            elif token.nesting:
                kept.append(token)
            elif shown := self._shown(token):
                kept.append(shown)
        return kept

    def _shown(self, token: Token) -> Token | None:
        was_hiding = self._hiding
        if token.type == "inline":
            token.children = self.read(token.children or [])
            self._stop_hiding_without_end("html_inline")
            return token if token.children or not was_hiding else None
        if _is_raw(token):
            return self._rewritten(token)
        return None if was_hiding else token

    def _stop_hiding_without_end(self, kind: str) -> None:
        """An element with no end tag hides the rest of its paragraph or, as a block, of its section."""
        if self._hiding and self._hiding.key not in self._ends and self._hiding.holder.type == kind:
            self._hiding = None

    def _rewritten(self, token: Token) -> Token | None:
        pieces, done = [], 0
        for tag in _tags(token):
            if self._hiding:
                self._stop_hiding_at(tag)
            else:
                role = _role(tag, is_closed=tag.key in self._ends)
                if role is _Role.WORDS and token.type == "html_inline":
                    return building.text(token.content)
                pieces += [token.content[done : tag.match.start()], self._written(tag, role)]
            done = tag.match.end()
        if not self._hiding:
            pieces.append(token.content[done:])
        token.content = "".join(pieces)
        return token if token.content else None

    def _stop_hiding_at(self, tag: _Tag) -> None:
        end = self._hiding and self._ends.get(self._hiding.key)
        if end and end.key == tag.key:
            self._hiding = None

    def _written(self, tag: _Tag, role: _Role) -> str:
        if role is _Role.WORDS:
            return escape(tag.match[0])
        # An image takes the place of what the sanitiser will remove, and is then reported as left out.
        is_missed = tag.name in MEDIA and not tag.is_end and not _is_hidden(tag)
        stand_in = f'<img data-removed="{STAMP}{tag.name}">' if is_missed else ""
        if role is _Role.MARKUP:
            return stand_in + tag.match[0]
        if not tag.is_empty:
            self._hiding = tag
        return stand_in
