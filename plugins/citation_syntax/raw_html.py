"""Finding the markers between the tags of an `html_block`, which markdown-it leaves as one token."""

import re

from markdown_it.common.html_re import close_tag, open_tag
from markdown_it.token import Token
from markdown_it.utils import EnvType

from citation_syntax.grammar import read_stray
from citation_syntax.markers import marker_token, read_run
from citation_syntax.shields import VERBATIM_TAG


def scan_html(html: str, env: EnvType) -> tuple[list[Token], str]:
    """Return the marker tokens, and the closer of a comment or verbatim element that the block leaves open."""
    tokens, position, in_link = [], 0, False
    stops = re.compile(r"\\\[|<[!/a-zA-Z]|[\[【［\ue200]")
    env = {**env, "references": {}}  # Markdown's links do not work here
    tags = re.compile(f"{open_tag}|{close_tag}")
    while stop := stops.search(html, position):
        start, position = stop.span()
        markers, end = read_run(html, start, len(html), env)
        if not markers and (stray := read_stray(html, start, len(html))):
            markers, end = (stray,), start + len(stray.text)
        if markers:
            tokens.append(marker_token(html[start:end], markers, start, in_link))
            position = end
        elif closer := _closer(html, start):
            if not (found := re.compile(closer, re.I).search(html, position)):
                return tokens, closer
            position = found.end()
        elif tag := tags.match(html, start):
            position = tag.end()
            if anchor := re.match(r"(?i)<(/?)a[\s>]", tag[0]):
                in_link = not anchor[1] and "href" in tag[0]
    return tokens, ""


def _closer(html: str, start: int) -> str:
    if element := re.compile(VERBATIM_TAG).match(html, start):
        return "" if element[1] else f"</{element[2].lower()}>"
    return "-->" if html.startswith("<!--", start) else ""
