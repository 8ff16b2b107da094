"""Plain records, as search APIs and retrievers return them, under the field names of a registry record."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from citations.sources.identity import is_web_url
from citations.sources.privacy import file_name
from citations.sources.rich_text import without_entities
from citations.sources.values import list_of, text_of

_WRAPPERS = ("node", "kwargs")  # around LlamaIndex's scored nodes, and LangChain's serialised documents
_SPELLINGS = {
    "id": ("id", "id_", "node_id"),
    "url": ("url", "link", "href", "uri", "URL", "source_url", "sourceURL", "file_path", "file_name", "filename"),
    "title": ("title", "Title", "document_title", "name"),
    "venue": ("venue", "publisher", "site_name", "siteName"),
    "published_at": ("published_at", "published_date", "publishedDate", "datePublished", "date", "page_age"),
}
_PASSAGES = (
    *("snippet", "content", "text", "page_content", "pageContent"),
    *("description", "body", "highlights", "extra_snippets", "text_resource"),
)


def respelled(record: Mapping[str, Any]) -> dict[str, Any]:
    wrapped: Mapping[str, Any] = next((record[name] for name in _WRAPPERS if isinstance(record.get(name), Mapping)), {})
    fields = _with_metadata({**record, **wrapped})
    found = {name: _first_text(fields, spellings) for name, spellings in _SPELLINGS.items()}
    # LangChain's `source` is an address. That of a search for news is the name of a site.
    origin = text_of(fields.get("source"))
    is_address = re.search(r"[/\\]|\.[A-Za-z]\w{1,4}$", origin)
    url = found["url"] or (origin if is_address else "")
    stand_in = "" if is_web_url(url) else file_name(url) or origin
    title = without_entities(found["title"]) or stand_in
    others = {name: value for name, value in fields.items() if name not in _PASSAGES}
    return others | found | {"url": url, "title": title, "snippet": list(_passages(fields))}


def _with_metadata(record: Mapping[str, Any]) -> dict[str, Any]:
    """An id in the metadata is that of the whole document, which other passages share."""
    metadata = record.get("metadata")
    inherited = {**metadata, "id": None} if isinstance(metadata, Mapping) else {}
    return inherited | {name: value for name, value in record.items() if value is not None}


def _first_text(fields: Mapping[str, Any], names: tuple[str, ...]) -> str:
    return next(filter(None, (text_of(fields.get(name)) for name in names)), "")


def _passages(record: Mapping[str, Any]) -> Iterator[str]:
    """Search engines mark the words of the query in their snippets."""
    for name in _PASSAGES:
        for passage in list_of(record.get(name)):
            text = text_of(passage.get("text") if isinstance(passage, Mapping) else passage)
            yield without_entities(re.sub(r"</?(?:strong|b|em)>", "", text))
