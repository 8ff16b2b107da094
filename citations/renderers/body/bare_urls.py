"""Making links of bare URLs."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from linkify_it import LinkifyIt
from markdown_it.common.normalize_url import normalizeLink
from markdown_it.token import Token

from citations.renderers.body import building

# linkify wants a space on each side of a URL, and Chinese has none. So it is shown only what could be one.
_CANDIDATE = r"(?i)(?<![A-Za-z0-9./@])(?:https?://|www\.)[^\s“”‘’…—\u3000-\u303f\uff00-\uffef]{1,2048}"
_SENTENCE_GOES_ON = r"(?<=[A-Za-z])[^\0-\u2e7f]"
_NO_LINKS_INSIDE = re.compile(r"<(/?)(?:a|code)[\s>]", re.I)


def with_links(children: Sequence[Token]) -> Iterator[Token]:
    in_link = False
    for token in children:
        if token.type == "text" and not in_link and ("://" in token.content or "www." in token.content):
            yield from _linked(token.content)
            continue
        if token.tag == "a":
            in_link = token.nesting > 0
        elif token.type == "html_inline" and (tag := _NO_LINKS_INSIDE.match(token.content)):
            in_link = not tag[1]
        yield token


def _linked(text: str) -> Iterator[Token]:
    done = 0
    for candidate in re.finditer(_CANDIDATE, text):
        written = re.split(_SENTENCE_GOES_ON, candidate[0], maxsplit=1)[0]
        scheme = "https://" if written.lower().startswith("www.") else ""
        if found := _linkify().match_at_start(scheme + written):
            url = found.raw.removeprefix(scheme)
            yield building.text(text[done : candidate.start()])
            yield from building.link(normalizeLink(found.raw), url)
            done = candidate.start() + len(url)
    yield building.text(text[done:])


@cache
def _linkify() -> LinkifyIt:
    return LinkifyIt()
