"""The words of an entry that a report brought itself."""

import re

from citations.sources.identity import identities

_URL = r"(?i)https?://[^\s<>\]]+"


def wording(text: str) -> str:
    """Return what merging must not lose: the words, and every link but the one that identifies the entry."""
    urls = (url.rstrip(").,;").replace("\\", "") for url in re.findall(_URL, text))
    links = dict.fromkeys(key for url in urls for key in identities(url)[:1])
    words = re.findall(r"[^\W_]+", re.sub(_URL, " ", text).casefold())
    return "".join(f" {word} " for word in [*words, *list(links)[1:]])
