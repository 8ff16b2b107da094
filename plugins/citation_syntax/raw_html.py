"""Reading an `html_block`, which markdown-it leaves as one token."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it.common.html_re import close_tag, open_tag
from markdown_it.token import Token
from markdown_it.utils import EnvType

from citation_syntax.context import READER
from citation_syntax.dialects import Reader
from citation_syntax.elements import closing_tag_end, concealing_element
from citation_syntax.marker import Kind
from citation_syntax.markers import marker_token

COMMENT = "!--"


class Markup(NamedTuple):
    """A tag, a comment, or a whole element whose text is no prose."""

    start: int
    end: int
    left_open: str = ""  # the element's name, or COMMENT, if the block ends before it does


def markup_in(html: str) -> Iterator[Markup]:
    paired: dict[str, dict[int, int]] = {}
    tags = re.compile(f"{open_tag}|{close_tag}")
    position = 0
    while (start := html.find("<", position)) >= 0:
        position = start + 1
        name = COMMENT if html.startswith("<!--", start) else concealing_element(html, start)
        if name:
            position = end_of(name, html, start, paired)
            if not position:
                yield Markup(start, len(html), name)
                return
            yield Markup(start, position)
        elif tag := tags.match(html, start):
            position = tag.end()
            yield Markup(start, position)


def end_of(name: str, text: str, start: int, paired: dict[str, dict[int, int]]) -> int:
    """Return where the comment or element that opens at `start` ends, or 0."""
    if name != COMMENT:
        return closing_tag_end(text, name, start, paired)
    closer = text.find("-->", start + 2)
    return closer + 3 if closer >= 0 else 0


def scan_html(html: str, env: EnvType) -> list[Token]:
    """Return a token for each run of markers between the tags. One may begin with a tag, as `<sup>3</sup>` does."""
    env = {READER: env[READER]}  # Markdown's link definitions do not work here
    reader: Reader = env[READER]
    tokens: list[Token] = []
    position, in_link = 0, False
    for markup in [*markup_in(html), Markup(len(html), len(html))]:
        while (opener := reader.search(html, position, markup.start + 20)) and opener.start() <= markup.start:
            start = opener.start()
            markers, end = reader.read_run(html, start, len(html), env)
            position = max(end, start + 1)
            is_escaped = html[start - 1 : start] == "\\"
            if markers and not is_escaped and all(marker.kind is not Kind.LINK for marker in markers):
                tokens.append(marker_token(html[start:end], markers, start, in_link, False))
        if position <= markup.start + 1 and (anchor := re.compile(r"(?i)<(/?)a[\s>]").match(html, markup.start)):
            in_link = not anchor[1] and "href" in html[markup.start : markup.end]
        position = max(position, markup.end)
    return tokens
