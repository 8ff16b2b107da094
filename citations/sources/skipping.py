"""What could not be read, and the ids in it: a citation with one of them may mean a record that was skipped."""

import re
import reprlib
from typing import Any

from citations.model import Place
from citations.sources.source import Reading, Skipped, Source
from citations.sources.values import text_of

# "src_042" and "ng2020" are ids wherever they stand. "a", "report" and "3" are ids only where one is expected.
_ID_SHAPE = r"(?=.*[^\W\d_])(?=.*[\d_])"
# The ids that search APIs and retrievers make up. A model is shown the positions of such records.
ADDRESS_ID = r"(?i)[a-z]+://|[/~]|[a-z]:[/\\]"
HASH_ID = r"(?i)[0-9a-f]{8}(?:-?[0-9a-f]{4}){2,}[0-9a-f-]*"
_QUOTES = "\"'“”‘’"
_ID_FIELD = (
    rf"(?i)(?<![\w?&-])(?:id|ids|source_id|aliases|citation-key)[{_QUOTES}]?\s*[:：=]\s*"
    rf"(\[[^\[\]]*|\{{[^{{}}]*|[{_QUOTES}][^{_QUOTES}\n]*|[^\s,}}]*)"
)
_BIBTEX_KEY = r"(?m)(?:^|\s)@\w*[\s{(]+([^\s,={}]+)"


def skipped_text(place: Place, cause: str, text: str, key: str | None = None) -> Skipped:
    """Describe a line or an entry that does not parse."""
    return Skipped(place, cause, frozenset(_declared_ids(text) | _id_shaped_words(text)), key)


def skipped_file(place: Place, cause: str, text: str) -> Reading:
    """Describe a file that does not parse. If its records have no ids, each would have had its position."""
    declared = _declared_ids(text)
    has_positions = not any(map(_is_own_id, declared)) and re.search(r"\b(?:url|link|title|page_content)\b", text)
    length = text.count("{") if has_positions else 0
    ids = frozenset((*declared, *_id_shaped_words(text), *map(str, range(1, length + 1))))
    return Reading([], [Skipped(place, cause, ids)], positions=length)


def not_a_record(place: Place, value: Any) -> Skipped:
    return skipped_text(place, "the record is not a JSON object", text_of(value) or reprlib.repr(value))


def usable(source: Source) -> Source | Skipped:
    """Return the source, or the reason why it is none."""
    if not source.id:
        cause = "the record has no id"
    elif not (source.link or source.title or "container-title" in source.csl):
        cause = f"the record {source.id} needs a url, a doi or a title"
    else:
        return source
    return Skipped(source.place, cause, frozenset({source.id, *source.aliases} - {""}), source.id or None)


def _is_own_id(key: str) -> bool:
    return not (key in ("null", "None") or re.match(ADDRESS_ID, key) or re.fullmatch(HASH_ID, key))


def _declared_ids(text: str) -> set[str]:
    ids = set(re.findall(_BIBTEX_KEY, text))
    for value in re.findall(_ID_FIELD, text):
        ids.update(name.strip(f"[{{ \t\r\n{_QUOTES}") for name in value.split(","))
    return ids - {""}


def _id_shaped_words(text: str) -> set[str]:
    words = {word.rstrip("/:.+-") for word in re.findall(r"[\w/:.+-]+", text)}
    return {word for word in words if re.match(_ID_SHAPE, word)}
