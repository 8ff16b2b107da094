"""Reading the flat records of evidence files, registries and search results."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from citations.model import Place
from citations.sources.identity import bare_doi
from citations.sources.lazy_fields import LazyFields
from citations.sources.privacy import printable_text
from citations.sources.skipping import not_a_record, usable
from citations.sources.source import Format, Skipped, Source
from citations.sources.values import list_of, text_of

CSL_TYPES = {
    "journal": "article-journal",
    "trial": "webpage",
    "regulatory": "webpage",
    "patent": "patent",
    "report": "report",
    "disclosure": "report",
    "preprint": "article",
    "news": "webpage",
}
_QUOTATIONS = ("abstract", "snippet", "content", "text", "page_content")
_DATES = ("published_at", "year", "accessed_at")
_VENUE_VARIABLES = {"report": "publisher", "article": "publisher", "patent": "authority"}
_TRIAL_NUMBER = r"(?:NCT|ISRCTN|ACTRN|DRKS|ChiCTR|CTR|UMIN|jRCTs?)\d{8,}|\b20\d\d-\d{6}-\d\d(?:-\d\d)?\b"


def read_identified(record: Any, format: Format, place: Place) -> Source | Skipped:
    """Read a record that must have an id of its own."""
    if not isinstance(record, Mapping):
        return not_a_record(place, record)
    return usable(read_record(record, format, place))


def read_record(record: Mapping[str, Any], format: Format, place: Place) -> Source:
    fields = _respelled(record) if format is Format.PLAIN else record
    key, doi = text_of(fields.get("id")), text_of(fields.get("doi"))
    aliases = dict.fromkeys(map(text_of, list_of(fields.get("aliases"))))
    quotations = (text for name in _QUOTATIONS if name in fields for text in _statements(fields[name]))
    return Source(
        key,
        format,
        place,
        url=text_of(fields.get("url")),
        doi=bare_doi(doi) or doi,
        title=text_of(fields.get("title")),
        quality=text_of(fields.get("quality")),
        aliases=tuple(alias for alias in aliases if alias and alias != key),
        csl=_CslFields(fields),
        snippets=tuple(dict.fromkeys(quotations)),
        claims=tuple(_statements(fields["key_data"])) if "key_data" in fields else (),
        record=record,
    )


def _respelled(record: Mapping[str, Any]) -> Mapping[str, Any]:
    from citations.sources.readers.plain import respelled

    return respelled(record)


class _CslFields(LazyFields):
    def __init__(self, record: Mapping[str, Any]) -> None:
        self._record = dict(record)
        super().__init__(partial(_csl_fields, self._record))

    def __contains__(self, name: object) -> bool:
        # Merging asks every duplicate for its authors, and most have none.
        if name == "author" and not _authors(self._record):
            return False
        return super().__contains__(name)


def _authors(record: Mapping[str, Any]) -> list[Any]:
    return list_of(record.get("authors") or record.get("author"))


def _csl_fields(record: Mapping[str, Any]) -> dict[str, Any]:
    from citations.sources.dates import csl_date, year_of
    from citations.sources.names import read_names

    kind = text_of(record.get("type")).lower()
    csl_type = CSL_TYPES.get(kind, "")
    published, year, accessed = (csl_date(text_of(record.get(name))) for name in _DATES)
    if csl_type == "article-journal" and year and year_of(published) != year_of(year):
        # An article is cited by the year of its volume, though it may have been online the year before.
        published = year
    trial = re.search(_TRIAL_NUMBER, text_of(record.get("url"))) if kind == "trial" else None
    fields = {
        "type": csl_type,
        "author": read_names(_authors(record)),
        _VENUE_VARIABLES.get(csl_type, "container-title"): printable_text(text_of(record.get("venue"))),
        "volume": text_of(record.get("volume")),
        "issue": text_of(record.get("issue")),
        "page": text_of(record.get("pages")),
        "number": text_of(record.get("number")) or (trial and trial[0]),
        "issued": published or year,
        "accessed": accessed,
    }
    return {name: value for name, value in fields.items() if value}


def _statements(data: Any) -> Iterator[str]:
    """Yield each value of nested data after the names that lead to it, as in `survival: months: 18`."""
    waiting: list[tuple[str, Any]] = [("", data)]
    while waiting:
        names, value = waiting.pop()
        if isinstance(value, Mapping):
            waiting += reversed([(f"{names}{name}: ", inner) for name, inner in value.items()])
        elif isinstance(value, list):
            waiting += [(names, inner) for inner in reversed(value)]
        elif text := text_of(value):
            yield printable_text(names + text)
