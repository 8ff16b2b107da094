"""Formatted text as styles make it: plain strings that each renderer escapes in its own way."""

from collections.abc import Iterable
from typing import NamedTuple

from citations.sources.identity import is_web_url


class Span(NamedTuple):
    text: str
    href: str = ""
    tags: tuple[str, ...] = ()  # any of em, strong, sup and sub, the outermost first


def link(text: str, url: str) -> Span:
    """Return the text as a link, or plain if the URL could do anything but open a page."""
    return Span(text, url if is_web_url(url) else "")


def plain(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)
