"""What each marker means, and what is wrong with it if it means nothing."""

import re
from typing import NamedTuple

from citation_syntax import Kind, Marker
from citation_syntax.grammar import as_number, ends_of
from citations.document import Left
from citations.model import Code, Severity
from citations.sources.source import Source
from citations.transform.entries import YEARS
from citations.transform.scope import Scope, is_wide


class Problem(NamedTuple):
    code: Code
    severity: Severity
    message: str
    key: str | None = None


class Unlisted(NamedTuple):
    """Bare numbers that lead to no entry. What becomes of them depends on the finished bibliography."""

    items: tuple[str, ...]
    text: str
    link: str = ""


Item = Source | Left | Unlisted


class Meaning(NamedTuple):
    marker: Marker
    items: list[Item]
    problems: list[Problem]
    mentions: tuple[int, ...] = ()  # listed numbers that are left as they are


def resolve(marker: Marker, scope: Scope, in_math: bool, in_entry: bool) -> Meaning:
    meaning = Meaning(marker, [], [])
    if marker.kind is Kind.NUMBER:
        # With sources, a number in math may be a citation that an earlier run put there.
        is_mention = bool(scope.pool) if in_math else (in_entry or is_wide(marker))
        if is_mention:
            meaning = meaning._replace(mentions=tuple(n for item in marker.keys for n in scope.listed(item)))
        elif not in_math:
            _numbers(meaning, scope)
    elif marker.kind is Kind.FOREIGN:
        shown = re.sub("[\ue200-\ue202]", " ", marker.text).strip()
        message = f"{shown} is another vendor's citation token, and leads to no source"
        meaning.problems.append(Problem("foreign_marker", Severity.WARNING, message))
    elif marker.kind is Kind.WORD:
        _word(meaning, scope)
    elif marker.kind is Kind.BROKEN:
        if not in_math:
            _broken(meaning, scope)
    elif not in_math or any(map(scope.is_known, marker.keys)):
        _keys(meaning, scope)
    if not meaning.items:
        meaning.items.append(Left(marker.text))
    return meaning


def _keys(meaning: Meaning, scope: Scope) -> None:
    marker, keys = meaning.marker, meaning.marker.keys
    if len(keys) > 1 and scope.is_known(whole := marker.text.removesuffix(marker.link)[1:-1].strip("^ ")):
        keys = (whole,)
    elif marker.kind is Kind.REGISTRY and not scope.pool and not any(map(scope.is_known, keys)):
        return
    elif marker.tentative and not _is_meant(keys, scope):
        _broken(meaning, scope)
        return
    for key in keys:
        own = f"[{key}]" if marker.kind is Kind.REGISTRY and key[:4].lower() == "src_" else f"[^{key}]"
        (_given if scope.pool else _own)(meaning, scope, key, marker.text if len(keys) == 1 else own)
    if len(keys) > 1 and all(isinstance(item, Left) and item.is_orphan for item in meaning.items):
        meaning.items[:] = [Left(marker.text, is_orphan=True)]


def _is_meant(keys: tuple[str, ...], scope: Scope) -> bool:
    """Odd keys count if one is known or defined, unless the rest are words: `[^a, p. 12]` is broken, not a group."""
    if any(" " in key and not scope.is_known(key) for key in keys):
        return False
    return any(scope.is_known(key) or scope.defining(key) for key in keys)


def _word(meaning: Meaning, scope: Scope) -> None:
    key = meaning.marker.keys[0]
    entries = [entry for entry in scope.defining(key) if not entry.is_definition]
    if scope.pool and scope.pool.named(key) and ("_" in key or entries):
        _given(meaning, scope, key, meaning.marker.text)
    elif "_" in key or entries:
        sources = {entry.source for entry in scope.defining(key)}
        if len(sources) == 1 and (source := sources.pop()):
            meaning.items.append(source)


def _broken(meaning: Meaning, scope: Scope) -> None:
    # What follows a key without a space, a full stop or Chinese text, is no part of it.
    keys = meaning.marker.keys
    words = [*keys, keys[0].split()[0], *re.findall(r"^[A-Za-z0-9_.-]++(?![!-~])", keys[0])]
    if key := next((word for word in (word.rstrip(".-") for word in words) if scope.is_known(word)), None):
        message = f"{meaning.marker.text} is a broken marker; write [^{key}]"
        _block(meaning, meaning.marker.text, "malformed_marker", message, key)


def _given(meaning: Meaning, scope: Scope, key: str, written: str) -> None:
    assert scope.pool
    sources = scope.pool.named(key)
    if len(sources) == 1:
        meaning.items.append(sources[0])
    elif sources:
        meant = "; ".join(f"{r.link or r.title} in {r.place.file}" for r in scope.pool.records_named(key)[:10])
        _block(meaning, written, "ambiguous_key", f"{key} means more than one source: {meant}", key)
    elif len(claims := scope.pool.claimed(key)) > 1:
        files = ", ".join(claim.file for claim in scope.pool.claims_named(key))
        _block(meaning, written, "ambiguous_key", f"{key} means more than one claim, in {files}", key)
    elif claims and any(source for _, source in claims[0]):
        names = ", ".join(name for name, _ in claims[0])
        meaning.problems.append(Problem("claim_leak", Severity.WARNING, f"{key} is a claim id; cited {names}", key))
        for name, source in claims[0]:
            if source:
                meaning.items.append(source)
            else:
                _block(meaning, f"[^{name}]", "orphan_citation", f"no source has the id {name}, from {key}", name)
    elif scope.keep_footnotes and _is_defined(scope, key):
        meaning.items.append(_note(scope, key, written))
    else:
        _orphan(meaning, key, written, "is not the key of any source", is_claim=bool(claims))


def _own(meaning: Meaning, scope: Scope, key: str, written: str) -> None:
    entries = scope.defining(key)
    if scope.is_ambiguous(key):
        lines = ", ".join(str(entry.first + 1) for entry in entries[:10])
        _block(meaning, written, "ambiguous_key", f"{key} has differing definitions, on lines {lines}", key)
    elif entries and entries[0].source:
        meaning.items.append(entries[0].source)
    elif _is_defined(scope, key):
        meaning.items.append(_note(scope, key, written))
    else:
        is_listed = as_number(key) in scope.by_number
        advice = f"; write [{key}] to cite entry {key} of the list" if is_listed else ", and no sources were given"
        _orphan(meaning, key, written, f"has no definition{advice}", is_claim=False)


def _is_defined(scope: Scope, key: str) -> bool:
    return any(entry.is_definition for entry in scope.defining(key)) or key.casefold() in scope.nested_notes


def _note(scope: Scope, key: str, written: str) -> Left:
    if label := scope.renamed_notes.get(key.casefold()):
        return Left(f"[^{label}]", note=label)
    return Left(written, note=next((entry.key for entry in scope.defining(key)), key))


def _orphan(meaning: Meaning, key: str, written: str, cause: str, is_claim: bool) -> None:
    if is_claim or re.fullmatch(r"[dD]\d+\.[cC]\d+", key):
        message = f"{key} is a claim id, and no evidence file gives it a source"
        _block(meaning, written, "unresolved_claim", message, key)
    else:
        _block(meaning, written, "orphan_citation", f"{key} {cause}", key)


def _block(meaning: Meaning, written: str, code: Code, message: str, key: str) -> None:
    meaning.items.append(Left(written, is_orphan=True))
    meaning.problems.append(Problem(code, Severity.ERROR, message, key))


def _numbers(meaning: Meaning, scope: Scope) -> None:
    marker = meaning.marker
    listed = [scope.listed(item) for item in marker.keys]
    ends = [end for item, numbers in zip(marker.keys, listed, strict=True) if not numbers for end in ends_of(item)]
    if any(end == 0 or end in YEARS for end in ends) or (listed[0][:1] == [0] and len(listed) > 1):
        return
    if marker.locator and not listed[0]:
        return
    # An earlier run guarded its citations, and left this one as the link that a `[1]: url` makes it.
    label, chapter = marker.text[1:-1], scope.chapter
    is_link = label in chapter.env.get("references", ()) and f"[{label}\\]" in chapter.source.text
    if is_link or not any(listed):
        meaning.items.append(Unlisted(marker.keys, marker.text, marker.link))
        return
    for item, numbers in zip(marker.keys, listed, strict=True):
        if not numbers:
            meaning.items.append(Unlisted((item,), f"[{item}]"))
        for number in numbers:
            entry = scope.by_number[number][0]
            if entry.source:
                meaning.items.append(entry.source)
            else:
                message = f"[{number}] cites the entry on line {entry.first + 1}, which names none of the sources"
                _block(meaning, f"[^{number}]{marker.link}", "orphan_citation", message, str(number))
    if marker.locator:
        meaning.items.append(Left(f" ({marker.locator})"))
