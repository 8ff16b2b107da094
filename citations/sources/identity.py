"""When two links name one source."""

import re
from functools import lru_cache
from urllib.parse import quote, unquote, urlsplit

from citations.sources.privacy import without_password

_DOI = r"(?i)(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi\s*[:：]?\s*)?(10\.\d{4,9}(?:\.\d+)*/\S+)"
_ARXIV = r"/(?:abs|pdf|html)/(.+?)(?:v\d+)?(?:\.pdf)?"
_ARXIV_DOI = "10.48550/arxiv."
_TRACKING = ("utm_", "gclid=", "fbclid=", "spm=", "srsltid=")
_UNRESERVED_OR_WIDE = r"(?:%(?!2[356bBfF]|3[dDfF])[0-9a-fA-F]{2})+"
_ESCAPE = r"%[0-9a-fA-F]{2}"


def is_web_url(url: str) -> bool:
    """Only these become live links."""
    return url[:8].lower().startswith(("http://", "https://", "ftp://"))


def bare_doi(text: str) -> str:
    """Return the DOI that the text is, without a `doi:` or a resolver before it, or "" if it is none."""
    if "10." not in text:
        return ""
    if "doi.org/" in text.lower():
        text = unquote(re.split(r"[?#]", text)[0]).rstrip("/")
    match = re.fullmatch(_DOI, text.strip())
    return match[1] if match else ""


def doi_link(doi: str) -> str:
    """A DOI may hold "#", "?" and "<", which mean something else in a URL."""
    return "https://doi.org/" + quote(doi, safe="/:;,()@!*'+=&$", errors="replace")


def doi_of(url: str, doi: str = "") -> str:
    """Return the DOI in the form that is compared."""
    found = (bare_doi(doi) or bare_doi(url)).lower()
    return re.sub(r"v\d+$", "", found) if found.startswith(_ARXIV_DOI) else found


def without_tracking(url: str) -> str:
    address, hash_sign, fragment = url.partition("#")
    page, _, query = address.partition("?")
    kept = "&".join(pair for pair in query.split("&") if not pair.lower().startswith(_TRACKING))
    return url if kept == query else page + (kept and f"?{kept}") + hash_sign + fragment


def identities(url: str, doi: str = "") -> list[str]:
    """Return the keys under which a source is found, the strongest first."""
    keys = (_doi_identity(doi_of(url, doi)), _url_identity(without_password(url)))
    return list(dict.fromkeys(filter(None, keys)))


def _doi_identity(doi: str) -> str:
    if doi.startswith(_ARXIV_DOI):
        return f"arxiv:{doi.removeprefix(_ARXIV_DOI)}"
    return doi and f"doi:{doi}"


@lru_cache(maxsize=4096)  # a report links to each page many times, and several passes ask
def _url_identity(url: str) -> str:
    try:
        parts = urlsplit("//" + url if url[:4].lower() == "www." else url)
        host, port = (parts.hostname or "").removeprefix("www."), parts.port
    except ValueError:
        return url
    if not host:
        # A placeholder such as "N/A" or "https://" is shared by sources that have nothing else in common.
        is_placeholder = not parts.path.strip("/.") or not (parts.scheme or "." in url)
        return "" if is_placeholder else url
    path = parts.path.rstrip("/")
    if host in ("arxiv.org", "export.arxiv.org") and (paper := re.fullmatch(_ARXIV, path)):
        return f"arxiv:{paper[1].lower()}"
    scheme = "" if parts.scheme in ("http", "https") else parts.scheme
    own_port = "" if port in (None, 80, 443) else port
    query = "&".join(pair for pair in parts.query.split("&") if pair and not pair.lower().startswith(_TRACKING))
    return _with_plain_escapes(f"{scheme}//{host}:{own_port}{path}?{query}#{_route_or_page(parts.fragment)}")


def _route_or_page(fragment: str) -> str:
    """Any other fragment is a place within one source."""
    if fragment.startswith(("/", "!")):
        return "" if fragment == "/" else fragment
    return next((part for part in fragment.lower().split("&") if part.startswith("page=")), "")


def _with_plain_escapes(url: str) -> str:
    if "%" not in url:
        return url
    url = re.sub(_UNRESERVED_OR_WIDE, lambda escapes: unquote(escapes[0], errors="surrogateescape"), url)
    return re.sub(_ESCAPE, lambda escape: escape[0].upper(), url)
