"""The table of readers. A reader is a module of this package with a function `read(SourceFile) -> Reading`."""

from collections.abc import Callable
from importlib import import_module

from citations.sources.readers.source_file import SourceFile
from citations.sources.source import Reading

# Where a list of records stands: at the top, or where a search API puts it in its response.
RECORD_LISTS = ((), ("results",), ("search_results",), ("organic",), ("organic_results",), ("web", "results"))

# The first row that accepts a file reads it. A reader is imported when a file needs it.
READERS: dict[str, Callable[[SourceFile], bool]] = {
    "registry": lambda file: file.has_suffix(".jsonl", ".ndjson"),
    "bibtex": lambda file: file.has_suffix(".bib", ".bibtex"),
    "evidence": lambda file: file.has_array("sources"),
    "record_lists": lambda file: any(file.has_array(*members) for members in RECORD_LISTS),
}


def reader_for(file: SourceFile) -> Callable[[SourceFile], Reading] | None:
    """Raises `JsonError` for a file that is none of the formats with a suffix of their own, and is not JSON."""
    name = next((name for name, accepts in READERS.items() if accepts(file)), None)
    return import_module(f"{__name__}.{name}").read if name else None
