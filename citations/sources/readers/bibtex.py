"""Reading BibTeX and BibLaTeX, by way of CSL-JSON items."""

import logging
import re
from collections.abc import Iterator, Mapping
from typing import Any

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names
from bibtexparser.model import Block, Entry, ImplicitComment, ParsingFailedBlock, String

from citations.model import Place
from citations.sources.bibtex_terms import TYPES, field_names
from citations.sources.csl_terms import DATE_VARIABLES, NAME_VARIABLES, TEXT_VARIABLES
from citations.sources.dates import date_parts, iso_date
from citations.sources.latex import decode
from citations.sources.names import CJK, Name, is_organisation, read_names
from citations.sources.readers.csl_json import read_item
from citations.sources.readers.source_file import SourceFile
from citations.sources.rich_text import read_markup
from citations.sources.skipping import skipped_text, usable
from citations.sources.source import Format, Reading, Skipped

# Its warnings would go to standard error, and each is reported as a diagnostic anyway.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_CSL_TYPES = {name: csl_type for csl_type, names in TYPES.items() for name in names}
_SUBTYPES = {"magazine": "article-magazine", "newspaper": "article-newspaper"}
_INHERITED = ("booktitle", "editor", "publisher", "address", "location", "year", "month", "date", "series", "volume")
_LONGEST_STRING = 2000  # so that @string definitions which repeat each other cannot fill the memory
_VALUE_TOKEN = re.compile(r'\\.|[{}"#]|[^\\{}"#]+|\\', re.DOTALL)

Fields = dict[str, str]


def read(file: SourceFile) -> Reading:
    entries: list[tuple[Entry, Fields, Place]] = []
    broken: list[Skipped] = []
    strings: Fields = {}
    for block in map(_unwrapped, parse_string(re.sub(r"\r\n?", "\n", file.text), parse_stack=[]).blocks):
        place = Place(file.name, (block.start_line or 0) + 1)
        try:
            if isinstance(block, String):
                strings[block.key.lower()] = _string(block.value, strings)
            elif isinstance(block, Entry):
                entries.append((block, _fields(block, strings), place))
            else:
                broken += _failures(block, place)
        except ValueError as error:
            cause = f"the entry is not valid BibTeX ({error})"
            broken.append(skipped_text(place, cause, block.raw or "", getattr(block, "key", None)))
    parents = {entry.key.lower(): fields for entry, fields, _ in entries}
    items = ((_item(entry, _inherited(fields, parents) | fields), place) for entry, fields, place in entries)
    records = [usable(read_item(item, place, Format.BIBTEX)) for item, place in items]
    return Reading.of(sorted([*records, *broken], key=lambda record: record.place))


def _unwrapped(block: Block) -> Block:
    """The library sets aside an entry whose key or field repeats. Whether a repeated key matters is for the pool."""
    while isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
        block = block.ignore_error_block
    return block


def _failures(block: Block, place: Place) -> Iterator[Skipped]:
    if isinstance(block, ParsingFailedBlock):
        key = re.match(r"@\w*\s*[{(]\s*([^\s,=]+),", block.raw or "")
        cause = " ".join(getattr(block.error, "abort_reason", "").split())
        yield skipped_text(
            place, f"the entry is not valid BibTeX ({cause.rstrip('.')})", block.raw or "", key[1] if key else None
        )
    elif isinstance(block, ImplicitComment):
        for line, text in enumerate(block.comment.split("\n"), place.line):
            if text.lstrip().startswith("@"):
                yield skipped_text(
                    Place(place.file, line), "the entry is not valid BibTeX (no { follows its type)", text
                )


def _fields(entry: Entry, strings: Fields) -> Fields:
    # A comment between two fields arrives as the start of the second one's name.
    named = ((field.key.rpartition("\n")[2].strip().lower(), field.value) for field in reversed(entry.fields))
    return {name: value for name, raw in named if not name.startswith("%") and (value := _value(raw, strings).strip())}


def _string(raw: str, strings: Fields) -> str:
    if len(value := _value(raw, strings)) > _LONGEST_STRING:
        raise ValueError(f"a @string is longer than {_LONGEST_STRING} characters")
    return value


def _value(raw: str, strings: Fields) -> str:
    """Join the parts of `{text} # "text" # name`."""
    pieces: list[str] = []
    depth, quoted = 0, False
    for token in _VALUE_TOKEN.findall(raw):
        inside = depth > 0 or quoted
        depth += (token == "{") - (token == "}")
        quoted ^= token == '"' and depth == 0
        if inside and (depth > 0 or quoted):
            pieces.append(token)
        elif "=" in token:
            raise ValueError("a comma is missing between two fields")
        elif token.lstrip().startswith("%"):
            break
        elif token not in '{}"#':
            pieces.append(strings.get(token.strip().lower(), token.strip()))
    return "".join(pieces)


def _inherited(fields: Fields, parents: Mapping[str, Fields]) -> Fields:
    parent = parents.get(fields["crossref"].lower(), {}) if "crossref" in fields else {}
    container = {"booktitle": parent["title"]} if "title" in parent else {}
    return container | {name: parent[name] for name in _INHERITED if name in parent}


def _item(entry: Entry, fields: Fields) -> dict[str, Any]:
    fields = _completed(fields)
    csl_type = _type(entry.entry_type.lower(), fields)
    item: dict[str, Any] = {}
    for variable in (*NAME_VARIABLES, *DATE_VARIABLES, *TEXT_VARIABLES, "abstract"):
        if value := next((fields[name] for name in field_names(variable, csl_type) if name in fields), ""):
            item[variable] = _converted(variable, value)
    aliases = [alias.strip() for alias in fields.get("ids", "").split(",")]
    return {**item, "id": entry.key, "type": csl_type, "custom": {"aliases": aliases}}


def _completed(fields: Fields) -> Fields:
    """Add the fields that the entry spells in another way."""
    implied = {"author": fields.get("holder", ""), "date": _date(fields)}
    if fields.get("archiveprefix", fields.get("eprinttype", "")).lower() == "arxiv" and "eprint" in fields:
        implied["url"] = f"https://arxiv.org/abs/{fields['eprint']}"
    for name in ("note", "howpublished"):
        if url := re.search(r"(?:^|\\url\{)(https?://[^\s{}]+)", fields.get(name, "")):
            implied["url"] = url[1]
    if "title" in fields and "subtitle" in fields:
        fields = fields | {"title": f"{fields['title']}: {fields['subtitle']}"}
    return {name: value for name, value in implied.items() if value} | fields


def _date(fields: Fields) -> str:
    year, month, day = (_plain(fields.get(name, "")) for name in ("year", "month", "day"))
    if not month or not re.fullmatch(r"\d{4}", year):
        return year
    return iso_date(date_parts(f"{year}-{month}-{day}" if month.isdigit() else f"{month} {day} {year}"))


def _type(entry_type: str, fields: Fields) -> str:
    subtype = fields.get("entrysubtype", "")
    if named := fields.get("csltype") or _SUBTYPES.get(subtype):
        return named
    csl_type = _CSL_TYPES.get(entry_type, "document")
    if csl_type in ("document", "webpage") and "eprint" in fields:
        return "article"
    if entry_type == "inbook" and "booktitle" not in fields:
        return "book"
    return "webpage" if csl_type == "document" and "url" in fields else csl_type


def _converted(variable: str, value: str) -> Any:
    if variable in NAME_VARIABLES:
        written = split_multiple_persons_names(" ".join(value.split()))
        return [name for person in written for name in _names(person)]
    if variable in ("URL", "DOI"):
        return re.sub(r"\\(?=[_%&#~$])|^\\url(?=\{)|[{}]", "", value)
    if variable == "note":
        return "\n".join(map(_plain, value.split("\n")))
    if variable in ("page", "volume", "issue"):
        value = re.sub("--+", "-", value)
    if variable in DATE_VARIABLES:
        return {"literal" if re.match(r"\{\D", value) else "raw": _plain(value)}
    return decode(value)


def _names(written: str) -> list[Name]:
    """Names are split before they are decoded, since braces are what holds an organisation's name together."""
    whole = _plain(written)
    parts = parse_single_name_into_parts(written, strict=False)
    family, given, particle, suffix = (
        _plain(" ".join(words)) for words in (parts.last, parts.first, parts.von, parts.jr)
    )
    if written.startswith("{") and written.endswith("}") and not (given or particle):
        return [{"literal": whole}]
    cjk = bool(re.search(CJK, whole))
    if "," in whole:
        # CNKI separates authors with commas, as do many people.
        outside_bibtex_rules = whole.count(",") > 2 or (cjk and len(family) > 1 and len(given) > 1)
    else:
        # In "Doe JK" and "WANG Hai" the last word is not the family name.
        family_first = (family.isupper() and len(family) <= 3) or bool(re.match(r"[A-Z]{2,} ", whole))
        outside_bibtex_rules = cjk or not given or family_first or is_organisation(whole)
    if outside_bibtex_rules:
        return read_names([whole])
    return [{"family": family, "given": given, "non-dropping-particle": particle, "suffix": suffix}]


def _plain(latex: str) -> str:
    return str(read_markup(decode(latex))).replace("\u00a0", " ")
