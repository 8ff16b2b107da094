"""When two links name one source."""

import re
from urllib.parse import unquote, urlsplit

_DOI = r"(?i)(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi\s*[:：]?\s*)?(10\.\d{4,9}(?:\.\d+)*/\S+)"
_ARXIV = r"/(?:abs|pdf|html)/(.+?)(?:v\d+)?(?:\.pdf)?"
_TRACKING = ("utm_", "gclid=", "fbclid=", "spm=")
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


def doi_of(url: str, doi: str = "") -> str:
    """Return the DOI in the form that is compared."""
    return (bare_doi(doi) or bare_doi(url)).lower()


def identities(url: str, doi: str = "") -> list[str]:
    """Return the keys under which a source is found, the strongest first."""
    keys = [f"doi:{found}"] if (found := doi_of(url, doi)) else []
    if url and (key := _url_identity(url)):
        keys.append(key)
    return keys


def _url_identity(url: str) -> str:
    try:
        parts = urlsplit("//" + url if url[:4].lower() == "www." else url)
        host, port = (parts.hostname or "").removeprefix("www."), parts.port
    except ValueError:
        return url
    if not host:
        # A placeholder such as "N/A" is shared by sources that have nothing else in common.
        return url if parts.scheme or "." in url else ""
    path = parts.path.rstrip("/")
    if host in ("arxiv.org", "export.arxiv.org") and (paper := re.fullmatch(_ARXIV, path)):
        return f"arxiv:{paper[1]}"
    scheme = "" if parts.scheme in ("http", "https") else parts.scheme
    query = "&".join(pair for pair in parts.query.split("&") if pair and not pair.lower().startswith(_TRACKING))
    route = parts.fragment if parts.fragment.startswith(("/", "!")) and parts.fragment != "/" else ""
    key = f"{scheme}//{host}:{'' if port in (None, 80, 443) else port}{path}?{query}#{route}"
    if "%" in key:
        key = re.sub(_UNRESERVED_OR_WIDE, lambda escapes: unquote(escapes[0], errors="surrogateescape"), key)
        key = re.sub(_ESCAPE, lambda escape: escape[0].upper(), key)
    return key
