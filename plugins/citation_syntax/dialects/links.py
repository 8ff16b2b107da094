"""A parenthesis that holds only links: `([Title](url))`, `([A](url); [B](url))`, `([site][1])`."""

import re

from markdown_it.common.utils import normalizeReference, unescapeAll
from markdown_it.utils import EnvType

from citation_syntax.brackets import WEB_LINK
from citation_syntax.marker import Detail, Kind, Marker, url_in

OPENERS = ("([", "（[")
# Whatever could open code, a tag or another marker leaves the link to Markdown.
_TEXT = r"(?:[^][\\`<]++|\\.|<(?![A-Za-z!/?])|\[(?!\^|src\\?_)[^][`<]*+])*+"
_LINK = rf"\[(?P<text>{_TEXT})](?:(?P<link>{WEB_LINK})|\[(?P<label>[^][\n]+)])"
_BETWEEN = r"\s*[;,；，、]?\s*(?=\[)"
# A number belongs to another dialect, and an issue, a commit or a person to a changelog.
_NO_TITLE = r"\\?[\[(【]?\d{1,4}\\?[])】]?|\^.*|src\\?_.*|[\w./-]*\\?[#!]\d+|[0-9a-f]{7,40}|@[\w-]+"


def read(text: str, start: int, end: int, env: EnvType) -> Marker | None:
    """Parentheses with only a space between them are one marker, as they are one citation to a reader."""
    links, stop = _parenthesis(text, start, end, env)
    while links and text.startswith(" ([", stop):
        more, after = _parenthesis(text, stop + 1, end, env)
        if not more:
            break
        links += more
        stop = after
    if not links:
        return None
    urls, details = zip(*links, strict=True)
    return Marker(text[start:stop], Kind.LINK, urls, True, dialect="links", details=details)


def _parenthesis(text: str, start: int, end: int, env: EnvType) -> tuple[list[tuple[str, Detail]], int]:
    links = []
    position = start + 1
    while (found := re.compile(_LINK).match(text, position, end)) and (link := _link(found, env)):
        links.append(link)
        if text.startswith((")", "）"), found.end(), end):
            return links, found.end() + 1
        between = re.compile(_BETWEEN).match(text, found.end(), end)
        if not between:
            break
        position = between.end()
    return [], start


def _link(found: re.Match[str], env: EnvType) -> tuple[str, Detail] | None:
    title = " ".join(unescapeAll(found["text"]).split())
    if re.fullmatch(_NO_TITLE, found["text"]):
        return None
    if found["link"]:
        return url_in(found["link"]), Detail(title=title, written=found[0])
    label = normalizeReference(found["label"])
    definition = env.get("references", {}).get(label)
    if not definition or not definition["href"].startswith(("http://", "https://")):
        return None
    return definition["href"], Detail(title=definition["title"] or title, written=found[0], label=label)
