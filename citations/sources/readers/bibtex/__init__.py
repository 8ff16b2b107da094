"""Reading BibTeX and BibLaTeX, by way of CSL-JSON items."""

from citations.sources.readers.bibtex.entries import Entry, parse_entries
from citations.sources.readers.bibtex.inheritance import Inheritance
from citations.sources.readers.bibtex.items import csl_item_of
from citations.sources.readers.csl_json import read_item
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
    item = csl_item_of(entry._replace(fields=inheritance.fields_of(entry)))
    return usable(read_item(item, entry.place, Format.BIBTEX))
