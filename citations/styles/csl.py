"""Citations and entries in any CSL style, made by one run of pandoc's citeproc.

Pandoc gets a syntax tree that holds the sources and the citations alone, so it parses no text as Markdown.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from citations.pandoc import run_pandoc
from citations.sources.csl_terms import csl_item
from citations.sources.identity import is_web_url
from citations.sources.names import CJK
from citations.sources.rich_text import runs_of
from citations.sources.source import Source
from citations.styles.cite import Cite
from citations.styles.csl_files import load_style
from citations.styles.joining import merged
from citations.styles.spans import Span, link, plain

Node = dict[str, Any]

_API_VERSION = [1, 23]  # of the syntax tree, since pandoc 3.0
_LOCALES = {
    "zh": "zh-CN",
    "zh-Hant": "zh-TW",
    "en": "en-US",
    "ja": "ja-JP",
    "ko": "ko-KR",
    "de": "de-DE",
    "fr": "fr-FR",
    "es": "es-ES",
}
_TAGS = {"Emph": "em", "Strong": "strong", "Superscript": "sup", "Subscript": "sub"}
_NODE_TYPES = {tag: node_type for node_type, tag in _TAGS.items()}
_MODES = {"plain": "NormalCitation", "without_author": "SuppressAuthor", "in_text": "AuthorInText"}
_QUOTES = {"DoubleQuote": "“”", "SingleQuote": "‘’"}


class Formatted(NamedTuple):
    citations: list[list[Span]]  # one for each cluster
    entries: list[tuple[Source, str, list[Span]]]  # source, label and entry, in the style's own order


def format_with_csl(style: str, clusters: Sequence[Sequence[Cite]], lang: str) -> Formatted:
    """Format the clusters, which are in reading order. A style that prescribes a language overrules `lang`."""
    xml, locale = load_style(style)
    cited = dict.fromkeys(cite.source for cluster in clusters for cite in cluster)
    keys = {source: f"s{number}" for number, source in enumerate(cited)}
    meta = {
        "lang": _meta(locale or _LOCALES[lang]),
        "references": {"t": "MetaList", "c": [_reference(source, key) for source, key in keys.items()]},
    }
    sets_locators = b'variable="locator"' in xml
    paragraphs = [_paragraph(cluster, keys, sets_locators) for cluster in clusters]
    document = json.dumps({"pandoc-api-version": _API_VERSION, "meta": meta, "blocks": paragraphs}, ensure_ascii=False)
    with TemporaryDirectory() as folder:
        # A copy, since pandoc takes some file names for URLs.
        (path := Path(folder, "style.csl")).write_bytes(xml)
        arguments = ["--from=json", "--to=json", "--citeproc", f"--csl={path}"]
        blocks = json.loads(run_pandoc(arguments, document, f"the style {style}"))["blocks"]
    sources = {f"ref-{key}": source for source, key in keys.items()}
    divisions = [entry["c"] for bibliography in blocks[len(clusters) :] for entry in bibliography["c"][1]]
    printed = {sources[attributes[0]]: content[0]["c"] for attributes, content in divisions if content}
    # Some styles list no personal communications, yet every citation needs an entry to lead to.
    printed |= {source: [] for source in cited if source not in printed}
    return Formatted(
        [_tidy(list(_spans(block["c"]))) for block in blocks[: len(clusters)]],
        [_entry(source, inlines) for source, inlines in printed.items()],
    )


def _reference(source: Source, key: str) -> Node:
    item = {"title": source.id, **csl_item(source), "id": key}
    # Pandoc would read fields out of a note, which the reader has done already.
    item.pop("note", None)
    verbatim = {name: {"t": "MetaString", "c": item[name]} for name in ("URL", "DOI") if name in item}
    return {"t": "MetaMap", "c": {name: _meta(value) for name, value in item.items()} | verbatim}


def _meta(value: Any) -> Node:
    if isinstance(value, Mapping):
        return {"t": "MetaMap", "c": {name: _meta(part) for name, part in value.items()}}
    if isinstance(value, list):
        return {"t": "MetaList", "c": [_meta(part) for part in value]}
    if isinstance(value, bool):
        return {"t": "MetaBool", "c": value}
    if isinstance(value, int):
        return {"t": "MetaString", "c": str(value)}
    return {"t": "MetaInlines", "c": [node for run in runs_of(value) for node in _inlines(*run)]}


def _inlines(text: str, formats: tuple[str, ...]) -> list[Node]:
    nodes: list[Node] = [
        {"t": "Space"} if word == " " else {"t": "Str", "c": word} for word in re.findall("[^ ]+| ", text)
    ]
    for name in reversed(formats):
        kind = _NODE_TYPES.get(name)
        nodes = [{"t": kind, "c": nodes} if kind else {"t": "Span", "c": [["", [name], []], nodes]}]
    return nodes


def _paragraph(cluster: Sequence[Cite], keys: Mapping[Source, str], sets_locators: bool) -> Node:
    citations = [
        {
            "citationId": keys[cite.source],
            "citationPrefix": _inlines(cite.prefix, ()),
            "citationSuffix": _inlines(_after_key(cite, sets_locators), ()),
            "citationMode": {"t": _MODES[cite.mode]},
            "citationNoteNum": 0,
            "citationHash": 0,
        }
        for cite in dict.fromkeys(cluster)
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


def _entry(source: Source, inlines: list[Node]) -> tuple[Source, str, list[Span]]:
    label = ""
    if inlines and inlines[0]["t"] == "Span" and "csl-left-margin" in inlines[0]["c"][0][1]:
        label, inlines = plain(list(_spans(inlines[:1]))).strip(), inlines[1:]
    spans = _tidy(list(_spans(inlines))) or [link(source.title or source.id, source.link)]
    if not is_web_url(source.url):
        # Pandoc makes a link of any URL field, by putting https:// before it.
        spans = merged(span._replace(href="") if span.href == f"https://{source.url}" else span for span in spans)
    return source, label, spans


def _spans(inlines: list[Node], href: str = "", tags: tuple[str, ...] = ()) -> Iterator[Span]:
    for node in inlines:
        kind, content = node["t"], node.get("c", [])
        if kind == "Str":
            yield Span(content, href, tags)
        elif kind in ("Space", "SoftBreak", "LineBreak"):
            yield Span(" ", href, tags)
        elif kind == "Link":
            yield from _spans(content[1], link("", content[2][0]).href, tags)
        elif kind == "Quoted":
            opening, closing = (Span(mark, href, tags) for mark in _QUOTES[content[0]["t"]])
            yield from (opening, *_spans(content[1], href, tags), closing)
        elif kind in ("Span", "Cite"):
            # A style may set parts of an entry as lines of their own, and an entry here is one line.
            gap = [Span(" ")] if kind == "Span" and {"csl-block", "csl-indent"} & set(content[0][1]) else []
            yield from (*gap, *_spans(content[1], href, tags), *gap)
        elif kind in _TAGS:
            # Italics within italics are upright.
            others = tuple(tag for tag in tags if tag != _TAGS[kind])
            yield from _spans(content, href, others if _TAGS[kind] in tags else (*tags, _TAGS[kind]))
        elif kind in ("SmallCaps", "Underline"):
            yield from _spans(content, href, tags)


def _tidy(spans: list[Span]) -> list[Span]:
    """Drop the spaces that are doubled or at either end."""
    kept: list[Span] = []
    for span in spans:
        if span.text != " " or (kept and kept[-1].text != " "):
            kept.append(span)
    return merged(kept[:-1] if kept and kept[-1].text == " " else kept)
