"""Reading BibTeX and BibLaTeX, by way of CSL-JSON items."""

from functools import partial
from typing import Any

from citations.sources.csl_terms import DATE_VARIABLES, NAME_VARIABLES, TEXT_VARIABLES
from citations.sources.lazy_fields import LazyFields
from citations.sources.readers.bibtex.entries import Entry, parse_entries
from citations.sources.readers.bibtex.inheritance import Inheritance
from citations.sources.readers.bibtex.items import csl_item_of
from citations.sources.readers.csl_json import READ_AT_ONCE, other_fields, source_of
from citations.sources.readers.source_file import SourceFile
from citations.sources.skipping import usable
from citations.sources.source import Format, Reading, Skipped, Source

_NO_WORKS = ("xdata", "set")


def read(file: SourceFile) -> Reading:
    blocks = list(parse_entries(file.text, file.name))
    inheritance = Inheritance(block for block in blocks if isinstance(block, Entry))
    works = (block for block in blocks if isinstance(block, Skipped) or block.type not in _NO_WORKS)
    return Reading.of(work if isinstance(work, Skipped) else _source(work, inheritance) for work in works)


def _source(entry: Entry, inheritance: Inheritance) -> Source | Skipped:
    whole = entry._replace(fields=inheritance.fields_of(entry))
    others = LazyFields(partial(_other_fields, whole))
    return usable(source_of(csl_item_of(whole, READ_AT_ONCE), others, entry.place, Format.BIBTEX))


def _other_fields(entry: Entry) -> dict[str, Any]:
    return other_fields(csl_item_of(entry, (*NAME_VARIABLES, *DATE_VARIABLES, *TEXT_VARIABLES)))
