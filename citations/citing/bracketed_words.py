"""Resolving words in brackets: `[semi_2024]`, `[S1, S2]` and `[see 2]`. Any other is prose."""

import re

from citation_syntax import Marker
from citation_syntax.dialects import loose_keys
from citation_syntax.marker import Detail
from citations.citing.keyed import CLAIM_ID, resolve_key
from citations.citing.meanings import Found, Meaning, Scope, Stray, blocked, found
from citations.references.reference_list import is_prose_number
from citations.sources.pool import Pool

_SERIAL = r"(.*\D)[0-9]{1,3}"


def resolve_word(marker: Marker, scope: Scope) -> Meaning:
    if whole := _one_word(marker.keys[0], marker.text, scope):
        return whole
    words = re.split(r"\s*[,;，；、]\s*", marker.keys[0])
    meanings = [_one_word(word, f"[{word}]", scope) for word in words] if len(words) > 1 else []
    if any(meanings):
        return [item for word, meaning in zip(words, meanings, strict=True) for item in meaning or _orphan(word)]
    return _unlisted_numbers(marker, scope)


def _one_word(word: str, written: str, scope: Scope) -> Meaning:
    """It cites if it labels an entry, or is a known key with a `_`."""
    given = scope.lookup.given
    return _among_sources(word, written, scope, given) if given else _among_entries(word, written, scope)


def _among_sources(word: str, written: str, scope: Scope, given: Pool) -> Meaning:
    is_label = scope.decision.keys.labels_entry(word)
    if given.named(word):
        return resolve_key(word, written, Detail(), scope) if is_label or "_" in word else []
    if is_label:
        return _named_by_entry(word, scope)
    if re.fullmatch(CLAIM_ID, word) and not scope.in_entry:
        message = f"{written} is a claim id outside a marker. Cite a source's id in its place"
        return [blocked("malformed_marker", written, word, message)]
    return _orphan(word) if _continues_series(word, scope) else []


def _among_entries(word: str, written: str, scope: Scope) -> Meaning:
    if scope.decision.keys.labels_entry(word):
        return resolve_key(word, written, Detail(), scope)
    defined = resolve_key(word, written, Detail(), scope) if "_" in word else []
    if defined and isinstance(defined[0], Found):
        return defined
    return _orphan(word) if _continues_series(word, scope) else []


def _named_by_entry(word: str, scope: Scope) -> Meaning:
    entries = scope.decision.keys.entries(word)
    sources = {scope.lookup.by_entry.get(entry) for entry in entries}
    if len(sources) == 1 and (source := sources.pop()):
        return [found(source, Detail())]
    message = f"[{word}] cites the entry on line {entries[0].place.line}, which does not name one of the sources"
    message += ". Give that entry the URL or DOI of one, or add its work to the sources"
    return [blocked("orphan_citation", f"[^{word}]", word, message)]


def _continues_series(word: str, scope: Scope) -> bool:
    """Where `[S1]` or `[doc_1]` cites, `[S7]` or `[doc_7]` is meant to."""
    serial = re.fullmatch(_SERIAL, word) if word[-1:].isdigit() and not scope.in_entry else None
    if not serial:
        return False
    firsts = (serial[1] + number for number in ("1", "2", "01", "001"))
    return any(scope.decision.keys.labels_entry(first) or ("_" in first and scope.knows(first)) for first in firsts)


def _orphan(word: str) -> Meaning:
    message = f"{word} is not the key of any source or entry, and is written [^{word}]"
    return [blocked("orphan_citation", f"[^{word}]", word, message)]


def _unlisted_numbers(marker: Marker, scope: Scope) -> Meaning:
    """`[see 2]` and `〔2〕` can only be citations. With an entry they are a doubt, and without one they are strays."""
    items = loose_keys.numbers_of(marker)
    is_prose = not items or scope.in_entry or is_prose_number(marker._replace(keys=items))
    if is_prose or scope.decision.number_index.touched(items):
        return []
    return [Stray(marker, items, marker.text)]
