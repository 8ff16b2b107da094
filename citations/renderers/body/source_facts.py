"""What is said of a source besides its title."""

import re

from citations.renderers.body.phrases import QUALITIES, Words
from citations.sources.dates import iso_date
from citations.sources.identity import is_web_url
from citations.sources.source import Source
from citations.sources.values import text_of

_HOST = re.compile(r"\w+://(?:[^/?#]*@)?(?:www\.)?([^/?#]*)")


def site_of(url: str) -> str:
    host = _HOST.match(url)
    return host[1] if host and is_web_url(url) else ""


def venue_of(source: Source) -> str:
    return text_of(source.csl.get("container-title") or source.csl.get("publisher"))


def date_of(source: Source) -> str:
    match source.csl.get("issued"):
        case {"date-parts": [list(parts), *_]} if all(isinstance(part, int | str) for part in parts):
            return iso_date(parts)
        case {"literal": text} | {"raw": text}:
            return text_of(text)
    return ""


def quality_of(source: Source, words: Words) -> str:
    if source.quality:
        return dict(zip(QUALITIES, words.qualities, strict=True)).get(source.quality.lower(), source.quality)
    tier = text_of(source.record.get("tier"))
    return words.tier.format(tier) if tier.isdecimal() else tier
