"""What a record must hold: the registry's required fields, and links that are well formed."""

import re
import reprlib
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import urlsplit

from citations.sources.identity import bare_doi, is_web_url
from citations.sources.readers.records import CSL_TYPES
from citations.sources.source import Format, Source
from citations.sources.values import text_of

_REQUIRED = {
    "id": (r"src_[0-9]{3,}", "src_ and three or more digits"),
    "tier": (r"[0-9]+", "a whole number"),
    "score": (r"-?[0-9]+(?:\.[0-9]+)?", "a number"),
    "type": (f"(?i:{'|'.join(CSL_TYPES)})", f"one of {', '.join(CSL_TYPES)}"),
    "title": (r".+", "text"),
    "year": (r"[0-9]{4}", "a year of four digits"),
}
_FILE = r"[^:]+\.\w{1,8}"
_HOST = r"[\w-]+(?:\.[\w-]+)*\.?|[0-9a-f]*:[0-9a-f:.]+"


def field_problems(record: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield each required field of a registry record that is missing or bad, with a sentence that says so."""
    for name, (pattern, expected) in _REQUIRED.items():
        value = record.get(name)
        if value is None or value == "":
            yield name, f"{name} is missing"
        elif not re.fullmatch(pattern, text_of(value)):
            yield name, f"{name} must be {expected}, not {reprlib.repr(value)}"
    if not text_of(record.get("url")) and not text_of(record.get("doi")):
        yield "url", "url or doi is missing"


def link_problems(source: Source) -> Iterator[str]:
    is_retrieved_file = source.format is Format.PLAIN and (source.local_path or re.fullmatch(_FILE, source.url))
    if source.url and not is_retrieved_file and not _is_well_formed(source.url):
        yield f"url {source.url!r} is not a well-formed web address"
    if source.doi and not bare_doi(source.doi):
        yield f"doi {source.doi!r} is not of the form 10.1234/suffix"


def _is_well_formed(url: str) -> bool:
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname or "", parts.port  # reading the port is what checks it
    except ValueError:
        return False
    if host.endswith("doi.org") and parts.path.startswith("/10.") and not bare_doi(url):
        return False
    return is_web_url(url) and bool(re.fullmatch(_HOST, host)) and not re.search(r"[\s\x00-\x1f]", url)
