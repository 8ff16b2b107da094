"""Sources and citations as pandoc's syntax tree. It holds nothing else, so pandoc parses no text as Markdown."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from citations.sources.csl_terms import csl_item
from citations.sources.names import CJK
from citations.sources.rich_text import runs_of
from citations.sources.source import Source
from citations.styles.cite import Cite
from citations.styles.csl.files import CslStyle

Node = dict[str, Any]
Cluster = tuple[Cite, ...]

NODE_TYPES = {"em": "Emph", "strong": "Strong", "sup": "Superscript", "sub": "Subscript"}
_API_VERSION = [1, 23]  # of the syntax tree, since pandoc 3.0
# In a field, pandoc looks only for the spaces at its ends and for its last word. Fewer nodes save it much time.
_SPACE_THAT_COUNTS = r"(^ | $| (?=[^ ]+ ?$))"
_MODES = {"plain": "NormalCitation", "without_author": "SuppressAuthor", "in_text": "AuthorInText"}


def document(style: CslStyle, clusters: Sequence[Cluster], keys: Mapping[Source, str]) -> Node:
    """Each cluster is a paragraph."""
    references = [_reference(source, key) for source, key in keys.items()]
    meta = {"lang": _meta(style.locale), "references": {"t": "MetaList", "c": references}}
    sets_locators = style.mentions('variable="locator"')
    blocks = [_paragraph(cluster, keys, sets_locators) for cluster in clusters]
    return {"pandoc-api-version": _API_VERSION, "meta": meta, "blocks": blocks}


def _reference(source: Source, key: str) -> Node:
    item = {"title": source.id, **csl_item(source), "id": key}
    # Pandoc would read fields out of a note, which the reader has done already.
    item.pop("note", None)
    verbatim = {name: {"t": "MetaString", "c": item[name]} for name in ("URL", "DOI") if name in item}
    return {"t": "MetaMap", "c": {name: _meta(value) for name, value in item.items()} | verbatim}


def _meta(value: Any) -> Node:
    if isinstance(value, Mapping):
        # Only a date that can be read two ways has a `raw`, of which pandoc is not to pick one.
        return {"t": "MetaMap", "c": {name: _meta(part) for name, part in value.items() if name != "raw"}}
    if isinstance(value, list):
        return {"t": "MetaList", "c": [_meta(part) for part in value]}
    if isinstance(value, bool):
        return {"t": "MetaBool", "c": value}
    if isinstance(value, int):
        return {"t": "MetaString", "c": str(value)}
    return {"t": "MetaInlines", "c": [node for run in runs_of(value) for node in _inlines(*run)]}


def _words(text: str, gap: str = "( )") -> list[Node]:
    pieces = filter(None, re.split(gap, text))
    return [{"t": "Space"} if piece == " " else {"t": "Str", "c": piece} for piece in pieces]


def _inlines(text: str, formats: tuple[str, ...]) -> list[Node]:
    nodes = _words(text, _SPACE_THAT_COUNTS)
    for name in reversed(formats):
        kind = NODE_TYPES.get(name)
        nodes = [{"t": kind, "c": nodes} if kind else {"t": "Span", "c": [["", [name], []], nodes]}]
    return nodes


def _paragraph(cluster: Sequence[Cite], keys: Mapping[Source, str], sets_locators: bool) -> Node:
    citations = [
        {
            "citationId": keys[cite.source],
            "citationPrefix": _words(cite.prefix),
            "citationSuffix": _words(_after_key(cite, sets_locators)),
            "citationMode": {"t": _MODES[cite.mode]},
            "citationNoteNum": 0,
            "citationHash": 0,
        }
        for cite in cluster
    ]
    return {"t": "Para", "c": [{"t": "Cite", "c": [citations, []]}]}


def _after_key(cite: Cite, sets_locators: bool) -> str:
    """Return the locator and the suffix as pandoc reads them. After "{}" it finds no locator, and prints all."""
    suffix = f" {cite.suffix}" if cite.suffix[:1].isalnum() else cite.suffix
    if not cite.locator:
        return suffix and f"{{}}{suffix}"
    # Pandoc would print 第5页 as "p. 第5页".
    is_for_the_style = sets_locators and not re.search(CJK, cite.locator)
    return f"{'' if is_for_the_style else '{}'}, {cite.locator}{suffix}"
