"""Writing sources for reference managers. Only bibliographic fields and aliases go out."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from citations.sources.bibtex_terms import SUBTYPES, TYPES, field_names
from citations.sources.csl_terms import BOOK_KIND, DATE_VARIABLES, NAME_VARIABLES, csl_item
from citations.sources.dates import iso_date
from citations.sources.latex.encoding import encode
from citations.sources.names import OTHERS, Name
from citations.sources.rich_text import markup_of
from citations.sources.source import Source

_SUBTYPE_NAMES = {csl_type: name for name, csl_type in SUBTYPES.items()}


def export(sources: Sequence[Source], to: str) -> str:
    """Return the text of a file. `to` is "csl-json" or "bibtex"."""
    if to == "bibtex":
        return "\n".join(map(_bibtex_entry, sources))
    return json.dumps([_json_item(source) for source in sources], ensure_ascii=False, indent=2) + "\n"


def _json_item(source: Source) -> dict[str, Any]:
    item: dict[str, Any] = {"id": source.id}
    for name, value in csl_item(source).items():
        item[name] = markup_of(value) if isinstance(value, str) and name not in ("URL", "DOI") else value
    ours = {"aliases": list(source.aliases), BOOK_KIND: item.pop(BOOK_KIND, "")}
    if custom := {name: value for name, value in ours.items() if value}:
        item["custom"] = custom
    return item


def _bibtex_entry(source: Source) -> str:
    item = csl_item(source)
    csl_type = item.pop("type")
    entry_type, type_fields = _entry_type(csl_type, item.pop(BOOK_KIND, ""), is_online=bool(source.link))
    fields = dict(_bibtex_fields(item, csl_type)) | type_fields
    if source.aliases:
        fields["ids"] = ", ".join(map(_key, source.aliases))
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@{entry_type}{{{_key(source.id)},\n{lines}}}\n"


def _entry_type(csl_type: str, book_kind: str, is_online: bool) -> tuple[str, dict[str, str]]:
    """Return a type that biblatex has, and the fields that say what it leaves unsaid."""
    if csl_type in _SUBTYPE_NAMES:
        return "article", {"entrysubtype": _SUBTYPE_NAMES[csl_type]}
    if csl_type in TYPES and csl_type != "document":
        return book_kind or TYPES[csl_type][0], {}
    return "online" if is_online and csl_type == "article" else "misc", {"csltype": _key(csl_type)}


def _bibtex_fields(item: dict[str, Any], csl_type: str) -> Iterator[tuple[str, str]]:
    for variable, value in item.items():
        name = field_names(variable, csl_type)[0]
        if variable in NAME_VARIABLES:
            yield name, " and ".join(map(_name, value))
        elif variable in DATE_VARIABLES:
            yield name, _date(value)
        elif variable in ("URL", "DOI"):
            yield name, re.sub(r"[{}\\]", lambda character: quote(character[0]), value)
        else:
            yield name, encode(value)
    # BibTeX proper reads no `date`.
    if parts := item.get("issued", {}).get("date-parts"):
        yield "year", str(parts[0][0])


def _key(key: str) -> str:
    return re.sub(r'[\s,{}"=\\@]', "_", key)


def _date(date: dict[str, Any]) -> str:
    if "literal" in date:
        return f"{{{encode(date['literal'])}}}"
    if "raw" in date:
        return encode(date["raw"])
    ends = ("" if end == [0] else iso_date(end) for end in date["date-parts"])
    return "/".join(ends) + ("?" if "circa" in date else "")


def _name(name: Name) -> str:
    if "literal" in name:
        return "others" if name == OTHERS else f"{{{encode(name['literal'])}}}"
    family, given = (
        _name_part(" ".join(name[part] for part in parts if part in name))
        for parts in (("non-dropping-particle", "family"), ("given", "dropping-particle"))
    )
    suffix = [_name_part(name["suffix"])] if "suffix" in name else []
    return ", ".join([family, *suffix, given or "{}"])


def _name_part(text: str) -> str:
    return f"{{{encode(text)}}}" if re.search(r"(?i),|\band\b", text) else encode(text)
