"""Writing sources for reference managers. Only bibliographic fields and aliases go out."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from citations.sources.bibtex_terms import TYPES, field_names
from citations.sources.csl_terms import DATE_VARIABLES, NAME_VARIABLES, csl_item
from citations.sources.dates import iso_date
from citations.sources.latex import encode
from citations.sources.names import OTHERS, Name
from citations.sources.rich_text import markup_of
from citations.sources.source import Source


def export(sources: Sequence[Source], to: str) -> str:
    """Return the text of a file. `to` is "csl-json" or "bibtex"."""
    if to == "bibtex":
        return "\n".join(map(_bibtex_entry, sources))
    return json.dumps([_json_item(source) for source in sources], ensure_ascii=False, indent=2) + "\n"


def _json_item(source: Source) -> dict[str, Any]:
    item: dict[str, Any] = {"id": source.id}
    for name, value in csl_item(source).items():
        item[name] = markup_of(value) if isinstance(value, str) and name not in ("URL", "DOI") else value
    return item | ({"custom": {"aliases": list(source.aliases)}} if source.aliases else {})


def _bibtex_entry(source: Source) -> str:
    item = csl_item(source)
    csl_type = item.pop("type")
    fields = dict(_bibtex_fields(item, csl_type))
    if csl_type not in TYPES or csl_type == "document":
        fields["csltype"] = _key(csl_type)
    if source.aliases:
        fields["ids"] = ", ".join(map(_key, source.aliases))
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@{TYPES.get(csl_type, TYPES['document'])[0]}{{{_key(source.id)},\n{lines}}}\n"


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
