"""Reading CSL-JSON items.

Whatever a file holds, `Source.csl` gets only three shapes: a list of names, a date, or one line of text.
"""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from citations.model import Place
from citations.sources.csl_terms import BOOK_KIND, DATE_VARIABLES, NAME_VARIABLES, TEXT_VARIABLES
from citations.sources.dates import csl_date, date_parts, two_readings, valid_parts
from citations.sources.identity import bare_doi
from citations.sources.lazy_fields import LazyFields
from citations.sources.names import read_names
from citations.sources.privacy import printable_text
from citations.sources.rich_text import read_markup, without_entities
from citations.sources.source import Format, Source
from citations.sources.values import list_of, text_of

_VARIABLES = {*NAME_VARIABLES, *DATE_VARIABLES, *TEXT_VARIABLES}
_OF_THE_SOURCE = ("URL", "DOI", "title")
_NAMING = (*_OF_THE_SOURCE, "url", "doi", "note")  # a note may hold any of them
READ_AT_ONCE = (*_OF_THE_SOURCE, "note", "abstract")
_RANGE_DASH = r"(?<=\d)(?:/|--?|[–—])(?=\d{4}(?![\d./]))|(?<=\d)/(?=-\d{4})"
_CROSSREF_TYPES = {
    "journal-article": "article-journal",
    "proceedings-article": "paper-conference",
    "book-chapter": "chapter",
    "posted-content": "article",
}
_OTHER_SPELLINGS = {
    "event": "event-title",
    "journalAbbreviation": "container-title-short",
    "shortTitle": "title-short",
    "url": "URL",
    "doi": "DOI",
}


def read_item(item: Mapping[str, Any], place: Place) -> Source:
    return source_of(item, LazyFields(partial(other_fields, dict(item))), place, Format.CSL_JSON)


def source_of(item: Mapping[str, Any], others: LazyFields, place: Place, format: Format) -> Source:
    """Of the item's variables, only those of `READ_AT_ONCE` are needed."""
    key = text_of(item.get("id"))
    fields = _fields({name: value for name, value in item.items() if name in _NAMING})
    aliases = list_of(_custom(item).get("aliases"))
    if "/" in key:
        # Zotero's own id is a URL, which no marker can hold.
        aliases.append(item.get("citation-key"))
    url, doi, title = (fields.get(name, "") for name in _OF_THE_SOURCE)
    return Source(
        key,
        format,
        place,
        url=url,
        doi=bare_doi(doi) or doi,
        title=title,
        aliases=tuple(alias for alias in dict.fromkeys(map(text_of, aliases)) if alias and alias != key),
        csl=others,
        snippets=tuple(filter(None, [read_markup(text_of(item.get("abstract")))])),
        record=item if format is Format.CSL_JSON else {},
    )


def other_fields(item: Mapping[str, Any]) -> dict[str, Any]:
    """Return what `Source.csl` holds."""
    fields = {name: value for name, value in _fields(item).items() if name not in _OF_THE_SOURCE}
    if _custom(item).get(BOOK_KIND) in ("proceedings", "collection"):
        fields[BOOK_KIND] = _custom(item)[BOOK_KIND]
    return fields


def _custom(item: Mapping[str, Any]) -> Mapping[str, Any]:
    return item["custom"] if isinstance(item.get("custom"), Mapping) else {}


def _fields(item: Mapping[str, Any]) -> dict[str, Any]:
    fields = _normalised({_OTHER_SPELLINGS.get(name, name): value for name, value in item.items() if value})
    if not isinstance(note := item.get("note"), str):
        return fields
    fields.pop("note", None)
    for name, value in _normalised(_note_fields(note)).items():
        overrules = name == "type" or (name in DATE_VARIABLES and "date-parts" in value)
        if overrules or name not in fields:
            fields[name] = value
    return fields


def _note_fields(note: str) -> dict[str, Any]:
    """Read the `page: 29` lines that stand in for fields which Zotero lacks. Past the first line, prose ends them."""
    fields: dict[str, Any] = {}
    rest: list[str] = []
    lines = re.sub(r"\{:([^{}]+)\}", r"\n\1\n", note).strip().splitlines()
    for number, line in enumerate(lines):
        match = re.fullmatch(r"([-_a-z]+|[A-Z]+):([^}]+)", line)
        if number and line.strip() and not match:
            rest += lines[number:]
            break
        if not match or match[1] not in _VARIABLES:
            rest.append(line)
        elif match[1] in NAME_VARIABLES:
            family, bars, given = match[2].partition("||")
            fields.setdefault(match[1], []).append({"family": family, "given": given} if bars else {"literal": family})
        else:
            fields.setdefault(match[1], match[2])
    return {"note": "\n".join(rest), **fields}


def _normalised(item: Mapping[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in item.items():
        if name in NAME_VARIABLES:
            fields[name] = read_names(map(_name_without_entities, list_of(value)))
        elif name in DATE_VARIABLES:
            fields[name] = _date(value)
        elif name in _VARIABLES:
            fields[name] = _text(name, value)
    return {name: value for name, value in fields.items() if value}


def _name_without_entities(name: Any) -> Any:
    if isinstance(name, Mapping):
        return {part: without_entities(text) for part, text in name.items() if isinstance(text, str)}
    return without_entities(name) if isinstance(name, str) else name


def _text(variable: str, value: Any) -> str:
    text = text_of(next(iter(list_of(value)), None))  # Crossref puts titles in arrays
    if variable in ("URL", "DOI"):
        return without_entities(text)
    if variable == "type":
        return _CROSSREF_TYPES.get(text, text)
    if variable in ("number", "page", "volume", "issue"):
        text = text.replace("\\-", "-")  # how Zotero writes a hyphen that marks no range
    return read_markup(printable_text(text))


def _date(value: Any) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        value = {"date-parts" if isinstance(value, list) else "raw": value}
    if literal := text_of(value.get("literal")):
        return {"literal": literal}
    raw = text_of(value.get("raw"))
    ends = _given_ends(list_of(value.get("date-parts"))) or _written_ends(raw)
    if not ends:
        return {"literal": raw} if raw else {}
    if two_readings(raw) and len(ends[0]) == 1:
        return csl_date(raw)
    is_uncertain = value.get("circa") or re.search(r"^c(?:a|irca)?\.? ?\d|[~?%]$", raw)
    return {"date-parts": ends, "circa": True} if is_uncertain else {"date-parts": ends}


def _given_ends(parts: list[Any]) -> list[list[int]]:
    """Return a date, or both ends of a range. An end of 0 is how CSL leaves a range open."""
    is_nested = bool(parts) and isinstance(parts[0], list)
    ends = [_numbers(end) for end in (parts[:2] if is_nested else [parts])]
    return [end or [0] for end in ends] if ends[0] else []


def _written_ends(raw: str) -> list[list[int]]:
    ends = [date_parts(end) for end in re.split(_RANGE_DASH, raw, maxsplit=1)]
    if all(ends):
        return ends
    return [parts] if (parts := date_parts(raw)) else []


def _numbers(parts: Any) -> list[int]:
    texts = map(text_of, list_of(parts)[:3])
    numbers = [int(text) if re.fullmatch(r"-?\d{1,4}", text) else 0 for text in texts]
    return numbers[:1] if numbers and numbers[0] < 0 else valid_parts(numbers)
