"""Resolving markers that name a key."""

import re
from collections.abc import Sequence

from markdown_it.common.utils import unescapeAll

from citation_syntax import Kind, Marker
from citation_syntax.brackets import as_number, web_link_at
from citation_syntax.dialects import pandoc
from citation_syntax.marker import Detail, url_in
from citations.citing.meanings import Found, Item, Meaning, Problem, Scope, blocked, found
from citations.edits import Left
from citations.model import Severity
from citations.parsing.scanning import Occurrence
from citations.references.entry import page_of, without_login
from citations.sources.pool import Pool
from citations.sources.source import Source

CLAIM_ID = r"[dD]\d+\.[cC]\d+"
_LINK_TAG = r"""href=["'](https?://[^"'<>]*)["'][^<>]*>\Z"""
_MOST_NAMED = 10


def resolve_keys(marker: Marker, scope: Scope) -> Meaning:
    whole = marker.text.removesuffix(marker.link)[1:-1].strip("^ ") if len(marker.keys) > 1 else ""
    if whole and scope.knows(whole):
        marker = marker._replace(keys=(whole,), details=())
    if not _is_meant(marker, scope):
        return []
    items = [item for index in range(len(marker.keys)) for item in _one_key(marker, index, scope)]
    return _with_link_checked(marker, items, scope) if marker.link else items


def _is_meant(marker: Marker, scope: Scope) -> bool:
    if any(scope.knows(key) or scope.decision.keys.is_note(key) for key in marker.keys):
        return True
    if marker.kind is Kind.PANDOC:
        return pandoc.could_cite(marker, scope.decision.chapter.env)
    if marker.kind is Kind.REGISTRY and not scope.lookup.given:
        # Alone such a report gets `no_citations`. Beside other sources its markers would pass for citations.
        return bool(scope.lookup.by_entry or scope.lookup.by_page) and marker.keys[0][4:].isdigit()
    return marker.keys[0][0].isalnum()


def resolve_broken(marker: Marker, scope: Scope) -> Meaning:
    written = marker.keys[0]
    # What follows a key without a space, a full stop or Chinese text, is no part of it.
    words = (word.rstrip(".-") for word in [written, *re.findall(r"^[A-Za-z0-9_.-]+", written)])
    known = next(filter(scope.knows, words), "")
    is_meant = bool(known) or _looks_like_source(marker, scope.lookup.given)
    if not is_meant or scope.in_entry:
        return []
    key = known or written
    spelling = f"[{key}]" if key.startswith("src_") and "^" not in marker.text else f"[^{key}]"
    advice = f"write {spelling}" if known else f"write a source's key in its place, as no source has the key {key}"
    return [blocked("malformed_marker", marker.text, key, f"{marker.text} is a broken marker; {advice}")]


def _looks_like_source(broken: Marker, given: Pool | None) -> bool:
    """Tell whether a broken marker with an unknown key was meant to cite one of the given sources."""
    if not given:
        return False
    is_introduced = ":" in broken.text and "_" in broken.keys[0]  # [cite: ng_2024]
    if broken.text.startswith("\\cite") or (is_introduced and not broken.keys[0].startswith("src_")):
        return True
    if "^" not in broken.text:
        return broken.keys[0].startswith("src_") and any(key.startswith("src_") for key in given.keys)
    return broken.text[0] in "[【［" and broken.keys[0][0].isalnum()


def _one_key(marker: Marker, index: int, scope: Scope) -> Meaning:
    key, detail = marker.keys[index], marker.detail(index)
    written = marker.text if len(marker.keys) == 1 else detail.written or _spelling(marker, key, detail)
    return resolve_key(key, written, detail, scope)


def resolve_key(key: str, written: str, detail: Detail, scope: Scope) -> Meaning:
    given = scope.lookup.given
    return _given(key, written, detail, scope, given) if given else _own(key, written, detail, scope)


def _spelling(marker: Marker, key: str, detail: Detail) -> str:
    caret = "" if marker.kind is Kind.REGISTRY and key[:4].lower() == "src_" else "^"
    return f"[{caret}{key}, {detail.locator}]" if detail.locator else f"[{caret}{key}]"


def _given(key: str, written: str, detail: Detail, scope: Scope, pool: Pool) -> Meaning:
    sources = pool.named(key)
    if len(sources) > 1:
        meant = "; ".join(f"{r.link or r.title} in {r.place.file}" for r in pool.records_named(key)[:_MOST_NAMED])
        return [blocked("ambiguous_key", written, key, f"{key} is the id of several sources: {meant}. Rename one")]
    if skipped := pool.skipped_at(key):
        message = f"{key} may mean a record that could not be read, at {skipped[0].file}:{skipped[0].line}. Repair that"
        return [blocked("ambiguous_key" if sources else "orphan_citation", written, key, message)]
    if scope.decision.keys.contradicts(key, pool):
        message = f"{key} is the id of {sources[0].link}, but the draft defines it as another page. Correct one of them"
        return [blocked("ambiguous_key", written, key, message)]
    if sources:
        return [found(sources[0], detail)]
    if pool.claims_named(key) or re.fullmatch(CLAIM_ID, key):
        return _claim(key, written, detail, pool)
    if scope.settings.keep_footnotes and scope.decision.keys.is_note(key):
        return [_note(key, written, scope)]
    return [blocked("orphan_citation", written, key, f"{key} is not the key of any source")]


def _claim(key: str, written: str, detail: Detail, pool: Pool) -> Meaning:
    readings = pool.claimed(key)
    if len(readings) > 1:
        files = ", ".join(claim.file for claim in pool.claims_named(key))
        return [blocked("ambiguous_key", written, key, f"{key} means several claims, in {files}. Cite a source's id")]
    if not readings or not any(source for _, source in readings[0]):
        message = f"{key} is a claim id, and no evidence file gives it a source. Cite a source's id in its place"
        return [blocked("unresolved_claim", written, key, message)]
    names = ", ".join(name for name, _ in readings[0])
    items: list[Item] = [Problem("claim_leak", Severity.WARNING, f"{key} is a claim id; cited {names}", key)]
    for name, source in readings[0]:
        orphan = blocked("orphan_citation", f"[^{name}]", name, f"no source has the id {name}, from {key}")
        items.append(found(source, detail) if source else orphan)
    return items


def _own(key: str, written: str, detail: Detail, scope: Scope) -> Meaning:
    keys = scope.decision.keys
    entries = keys.entries(key)
    if keys.is_ambiguous(key):
        lines = ", ".join(str(entry.lines.start + 1) for entry in entries[:_MOST_NAMED])
        message = f"{key} has differing definitions, on lines {lines}. Remove or rename all but one"
        return [blocked("ambiguous_key", written, key, message)]
    if entries and (source := scope.lookup.by_entry.get(entries[0])):
        return [found(source, detail)]
    if keys.is_note(key):
        return [_note(key, written, scope)]
    return [_undefined(key, written, scope)]


def _undefined(key: str, written: str, scope: Scope) -> Problem:
    is_listed = as_number(key) is not None and bool(scope.decision.number_index.touched([key]))
    advice = f"; write [{key}] to cite entry {key} of the list" if is_listed else ", and no sources were given (-s)"
    if re.fullmatch(CLAIM_ID, key):
        return blocked("unresolved_claim", written, key, f"{key} is a claim id{advice}")
    return blocked("orphan_citation", written, key, f"{key} has no definition{advice}")


def _note(key: str, written: str, scope: Scope) -> Left:
    if label := scope.renamed_notes.get(key.casefold()):
        return Left(f"[^{label}]", note=label)
    return Left(written, note=next((entry.key for entry in scope.decision.keys.entries(key)), key))


def _with_link_checked(marker: Marker, items: Meaning, scope: Scope) -> Meaning:
    """A link under a trusted number must lead to that number's source."""
    cited = [item.cite.source for item in items if isinstance(item, Found)]
    if not cited:
        return items
    if not _may_link_to(marker, cited, scope):
        return [link_mismatch(marker, cited[0].link)]
    link = without_login(marker.url)
    linked = next((source for source in scope.lookup.by_url(marker.url) if source in cited), cited[-1])
    return [_with_link(item, linked, link) for item in items]


def with_outer_link_checked(marker: Marker, run: Occurrence, items: Meaning, scope: Scope) -> Meaning:
    """`[[^a]](url)` shows nothing but the number, so its link is as trusted as that of `[^a](url)`."""
    cited = [item.cite.source for item in items if isinstance(item, Found)]
    url = _link_around(run) if cited and marker.kind is not Kind.NUMBER else ""
    linked = marker._replace(link=f"({url})")
    return [link_mismatch(linked, cited[0].link)] if url and not _may_link_to(linked, cited, scope) else items


def _link_around(run: Occurrence) -> str:
    """Return the address of the web link whose whole text the run is."""
    content, start, end = run.leaf.token.content, run.offset, run.offset + len(run.text)
    if run.before.endswith("[") and run.after.startswith("]") and not run.in_image:
        return url_in(web_link_at(content, end + 1, len(content)))
    tag = re.compile(_LINK_TAG).search(content, max(0, start - 2000), start) if run.after.startswith("</a>") else None
    return unescapeAll(tag[1]) if tag else ""


def _may_link_to(marker: Marker, cited: Sequence[Source], scope: Scope) -> bool:
    is_its_page = not set(cited).isdisjoint(scope.lookup.by_url(marker.url))
    if is_its_page or scope.lookup.given:
        return is_its_page
    entries = (entry for key in marker.keys for entry in scope.decision.keys.entries(key))
    pages = {page_of(link) for entry in entries for link in entry.links}
    return not pages or page_of(marker.url) in pages


def _with_link(item: Item, source: Source, link: str) -> Item:
    return item._replace(link=link) if isinstance(item, Found) and item.cite.source is source else item


def link_mismatch(marker: Marker, page: str) -> Problem:
    instead = f"its source is at {page}" if page else "that is not the page of its source"
    message = f"{marker.text.removesuffix(marker.link)} links to {marker.url}, but {instead}. Remove the link"
    return blocked("link_mismatch", marker.text, marker.keys[0], message)
