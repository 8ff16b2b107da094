"""Reading the flat records of evidence files and registries."""

import re
from collections import UserDict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from citations.model import Place
from citations.sources.identity import bare_doi
from citations.sources.skipping import skipped_record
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
_VENUE_VARIABLES = {"report": "publisher", "article": "publisher", "patent": "authority"}
_TRIAL_NUMBER = r"(?:NCT|ISRCTN|ACTRN|DRKS|ChiCTR|CTR|UMIN|jRCTs?)\d{8,}|\b20\d\d-\d{6}-\d\d(?:-\d\d)?\b"


def read_identified(record: Any, place: Place, format: Format) -> Source | Skipped:
    """Read a record that must have an id of its own."""
    if not isinstance(record, Mapping):
        return skipped_record(place, "the record is not a JSON object", record)
    source = read_record(record, format, place)
    if not source.id:
        return skipped_record(place, "the record has no id", record)
    if not source.link:
        return skipped_record(place, f"{source.id} has neither a url nor a doi", record, source.id)
    return source


def read_record(record: Mapping[str, Any], format: Format, place: Place) -> Source:
    key, doi = text_of(record.get("id")), text_of(record.get("doi"))
    aliases = dict.fromkeys(map(text_of, list_of(record.get("aliases"))))
    return Source(
        key,
        format,
        place,
        url=text_of(record.get("url")),
        doi=bare_doi(doi) or doi,
        title=text_of(record.get("title")),
        quality=text_of(record.get("quality")),
        aliases=tuple(alias for alias in aliases if alias and alias != key),
        csl=_CslFields(record),
        snippets=tuple(_statements(record.get("abstract"))),
        claims=tuple(_statements(record.get("key_data"))),
        record=record,
    )


class _CslFields(UserDict[str, Any]):
    """Worked out on first use, since the default style prints no names or dates."""

    def __init__(self, record: Mapping[str, Any]) -> None:
        self._record = dict(record)

    @cached_property
    def data(self) -> dict[str, Any]:  # type: ignore[override]
        return _csl_fields(self._record)


def _csl_fields(record: Mapping[str, Any]) -> dict[str, Any]:
    from citations.sources.dates import date_parts
    from citations.sources.names import read_names

    kind = text_of(record.get("type")).lower()
    csl_type = CSL_TYPES.get(kind, "")
    published, year = (date_parts(text_of(record.get(name))) for name in ("published_at", "year"))
    if csl_type == "article-journal" and year and published[:1] != year[:1]:
        # An article is cited by the year of its volume, though it may have been online the year before.
        published = year
    trial = re.search(_TRIAL_NUMBER, text_of(record.get("url"))) if kind == "trial" else None
    fields = {
        "type": csl_type,
        "author": read_names(list_of(record.get("authors") or record.get("author"))),
        _VENUE_VARIABLES.get(csl_type, "container-title"): text_of(record.get("venue")),
        "volume": text_of(record.get("volume")),
        "issue": text_of(record.get("issue")),
        "page": text_of(record.get("pages")),
        "number": text_of(record.get("number")) or (trial and trial[0]),
        "issued": _date(published or year),
        "accessed": _date(date_parts(text_of(record.get("accessed_at")))),
    }
    return {name: value for name, value in fields.items() if value}


def _date(parts: list[int]) -> dict[str, Any]:
    return {"date-parts": [parts]} if parts else {}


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
            yield names + text
