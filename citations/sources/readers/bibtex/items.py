"""A BibTeX entry as a CSL-JSON item."""

import re
from collections.abc import Sequence
from typing import Any

from citations.sources.bibtex_terms import BOOK_KINDS, FOREIGN_TYPES, GENRES, SUBTYPES, TYPES, field_names
from citations.sources.csl_terms import BOOK_KIND, DATE_VARIABLES, NAME_VARIABLES
from citations.sources.dates import date_parts, iso_date
from citations.sources.latex.decoding import decode, plain_text
from citations.sources.readers.bibtex.entries import Entry, Fields
from citations.sources.readers.bibtex.people import read_people

_CSL_TYPES = {name: csl_type for csl_type, names in TYPES.items() for name in names} | FOREIGN_TYPES
_ARCHIVES = {
    "arxiv": "https://arxiv.org/abs/",
    "googlebooks": "https://books.google.com/books?id=",
    "hdl": "https://hdl.handle.net/",
    "jstor": "https://www.jstor.org/stable/",
    "pubmed": "https://pubmed.ncbi.nlm.nih.gov/",
}
_PARTS_OF_BOOKS = ("chapter", "entry-encyclopedia", "paper-conference")


def csl_item_of(entry: Entry, variables: Sequence[str]) -> dict[str, Any]:
    """Return the item with these of its variables."""
    fields = _implied(entry) | _with_roles(_with_whole_titles(entry.fields))
    if "issued" in variables:
        fields.setdefault("date", _date(fields))
    csl_type = _type(entry.type, fields)
    if csl_type in ("book", *_PARTS_OF_BOOKS):
        fields = _as_book(fields, is_part=csl_type in _PARTS_OF_BOOKS)
    item: dict[str, Any] = {}
    for variable in variables:
        if value := next((fields[name] for name in field_names(variable, csl_type) if name in fields), ""):
            item[variable] = _converted(variable, value)
    aliases = [alias.strip() for alias in fields.get("ids", "").split(",")]
    custom = {"aliases": aliases, BOOK_KIND: BOOK_KINDS.get(entry.type)}
    return {**item, "id": entry.key, "type": csl_type, "custom": custom}


def _implied(entry: Entry) -> Fields:
    """Return the fields that the entry spells in another way."""
    fields = entry.fields
    how_published = fields.get("howpublished", "")
    implied = {
        "author": fields.get("holder", ""),
        "type": entry.type if entry.type.endswith("thesis") and entry.type in GENRES else "",
        "url": _url_in(how_published) or _url_in(fields.get("note", "")) or _eprint_url(fields),
        "organization": "" if _url_in(how_published) else how_published,
    }
    return {name: value for name, value in implied.items() if value}


def _date(fields: Fields) -> str:
    year, month, day = (plain_text(fields.get(name, "")) for name in ("year", "month", "day"))
    if not month or not re.fullmatch(r"\d{4}", year):
        return year
    return iso_date(date_parts(f"{year}-{month}-{day}" if month.isdigit() else f"{month} {day} {year}"))


def _url_in(text: str) -> str:
    found = re.search(r"(?:^|\\url\{)(https?://[^\s{}]+)", text)
    return found[1] if found else ""


def _eprint_url(fields: Fields) -> str:
    archive = _ARCHIVES.get(fields.get("eprinttype", "").lower())
    return archive + fields["eprint"] if archive and "eprint" in fields else ""


def _with_whole_titles(fields: Fields) -> Fields:
    """CSL has no field for a subtitle."""
    whole = dict(fields)
    for level in ("", "book", "main", "journal"):
        title = f"{level}title"
        for addition, mark in ((f"{level}subtitle", ":"), (f"{level}titleaddon", ".")):
            if title in whole and addition in whole:
                has_mark = whole[title].rstrip("}").endswith(("?", "!", mark))
                whole[title] += f"{'' if has_mark else mark} {whole[addition]}"
    return whole


def _with_roles(fields: Fields) -> Fields:
    """`editortype = {director}` says that the editor is a director."""
    named = dict(fields)
    for name in ("editor", "editora", "editorb", "editorc"):
        role = fields.get(f"{name}type", "editor")
        if name in fields and role in NAME_VARIABLES and role not in named:
            named[role] = named.pop(name)
    return named


def _as_book(fields: Fields, is_part: bool) -> Fields:
    """In CSL a work of several volumes has the title, and the one volume a `volume-title`."""
    book = dict(fields)
    if "series" in book and "number" in book:
        book.setdefault("collection-number", book.pop("number"))
    if "maintitle" in book:
        own = "booktitle" if is_part else "title"
        book["volume-title"], book[own] = book.get(own, ""), book["maintitle"]
    return book


def _type(entry_type: str, fields: Fields) -> str:
    if named := fields.get("csltype") or SUBTYPES.get(fields.get("entrysubtype", "")):
        return named
    csl_type = _CSL_TYPES.get(entry_type, "document")
    if csl_type in ("document", "webpage") and "eprint" in fields:
        return "article"
    if entry_type == "inbook" and "booktitle" not in fields and "maintitle" not in fields:
        return "book"
    return "webpage" if csl_type == "document" and "url" in fields else csl_type


def _converted(variable: str, value: str) -> Any:
    if variable in NAME_VARIABLES:
        return read_people(value)
    if variable in DATE_VARIABLES:
        is_literal = re.match(r"\{\D", value)
        # A tilde is "about" at the end of a date, and a space anywhere else.
        return {"literal": plain_text(value)} if is_literal else {"raw": plain_text(re.sub("~$", "?", value))}
    if variable in ("URL", "DOI"):
        return re.sub(r"\\(?=[_%&#~$])|^\\url(?=\{)|[{}]", "", value)
    if variable == "note":
        return "\n".join(map(plain_text, value.split("\n")))
    if variable == "genre" and value in GENRES:
        return GENRES[value]
    if variable in ("page", "volume", "issue"):
        return decode(re.sub("--+", "-", value))
    return decode(value)
