"""The ids in what could not be read. A citation with one of them may mean the record that was skipped."""

import re
from collections.abc import Mapping
from typing import Any

from citations.model import Place
from citations.sources.source import Skipped
from citations.sources.values import list_of, text_of

# "src_042" and "ng2020" are ids wherever they stand. "a", "report" and "3" are ids only where one is expected.
_ID_SHAPE = r"(?=.*[^\W\d_])(?=.*[\d_])"
_QUOTES = "\"'“”‘’"
_ID_FIELD = (
    rf"(?i)(?<![\w?&-])(?:id|ids|source_id|aliases|citation-key)[{_QUOTES}]?\s*[:：=]\s*"
    rf"(\[[^\[\]]*|\{{[^{{}}]*|[{_QUOTES}][^{_QUOTES}\n]*|[^\s,}}]*)"
)
_BIBTEX_KEY = r"(?m)(?:^|\s)@\w*[\s{(]+([^\s,={}]+)"


def skipped_text(place: Place, cause: str, text: str, key: str | None = None) -> Skipped:
    """Describe a line or an entry that does not parse."""
    return Skipped(place, cause, frozenset(_declared_ids(text) | _id_shaped_words(text)), key)


def skipped_file(place: Place, cause: str, text: str) -> Skipped:
    """Describe a file that does not parse. If its records have no ids, each would have had its position."""
    declared = _declared_ids(text)
    has_positions = not declared and re.search(r"\b(?:url|link|title|page_content)\b", text)
    positions = map(str, range(1, text.count("{") + 1)) if has_positions else ()
    return Skipped(place, cause, frozenset((*declared, *_id_shaped_words(text), *positions)))


def skipped_record(place: Place, cause: str, record: Any, key: str = "") -> Skipped:
    """Describe a record that parses but is no source. `key` is the id that it would have had."""
    if not isinstance(record, Mapping):
        declared = _declared_ids(str(record)) | _id_shaped_words(str(record))
    else:
        declared = set(map(text_of, list_of(record.get("aliases"))))
    return Skipped(place, cause, frozenset({key, *declared} - {""}), key or None)


def _declared_ids(text: str) -> set[str]:
    ids = set(re.findall(_BIBTEX_KEY, text))
    for value in re.findall(_ID_FIELD, text):
        ids.update(name.strip(f"[{{ \t\r\n{_QUOTES}") for name in value.split(","))
    return ids - {""}


def _id_shaped_words(text: str) -> set[str]:
    words = {word.rstrip("/:.+-") for word in re.findall(r"[\w/:.+-]+", text)}
    return {word for word in words if re.match(_ID_SHAPE, word)}
