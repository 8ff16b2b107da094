r"""A number that is a link to its page: `[\[1\]](url)` from ChatGPT's Word file, `[(3)](url)`, `[[3]](url)`."""

import re

from markdown_it.utils import EnvType

from citation_syntax.brackets import WEB_LINK
from citation_syntax.marker import Detail, Kind, Marker

OPENERS = ("[\\[", "[(", "[[", "[【", "[oai_citation", *(f"[{digit}" for digit in "123456789"))
_NUMBER = r"[0-9]{1,4}"
# Word joins neighbouring numbers that have one link, so the first stands for them all.
_LINKED = (
    rf"\[(?:\\\[({_NUMBER})\\](?:\\\[{_NUMBER}\\])*+|\[({_NUMBER})]|\(({_NUMBER})\)|【({_NUMBER})】|({_NUMBER})"
    rf"|oai_citation:({_NUMBER})‡(?P<site>[^][`\n]*))](?P<link>{WEB_LINK})"
)


def read(text: str, start: int, end: int, env: EnvType) -> Marker | None:
    found = re.compile(_LINKED).match(text, start, end)
    if not found:
        return None
    number = next(filter(None, found.groups()))
    details = (Detail(title=found["site"]),) if found["site"] else ()
    return Marker(found[0], Kind.NUMBER, (number,), True, found["link"], "linked", details)


def is_bare(marker: Marker) -> bool:
    """`[3](url)` is also how anyone links to an issue or a page number."""
    return marker.text[1].isdigit()
