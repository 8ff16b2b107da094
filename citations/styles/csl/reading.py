"""The citations and entries in the syntax tree that pandoc returns."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from citations.sources.identity import doi_link, is_web_url
from citations.sources.source import Source
from citations.styles.csl.writing import NODE_TYPES, Node
from citations.styles.joining import merged
from citations.styles.spans import Span, link, plain

Entry = tuple[Source, str, list[Span]]  # a source, its label and its entry

_TAGS = {node_type: tag for tag, node_type in NODE_TYPES.items()}
_TEXT = {"Str", "Space", "SoftBreak", "LineBreak"}
_QUOTES = {"DoubleQuote": "“”", "SingleQuote": "‘’"}


def spans_of(inlines: list[Node]) -> list[Span]:
    return _tidy(_spans(inlines))


def entry_of(source: Source, inlines: list[Node]) -> Entry:
    label = ""
    if inlines and inlines[0]["t"] == "Span" and "csl-left-margin" in inlines[0]["c"][0][1]:
        label, inlines = plain(spans_of(inlines[:1])), inlines[1:]
    spans = spans_of(inlines) or [link(source.title or source.id, source.link)]
    # Pandoc makes a link of a DOI as it stands, and of any URL field by putting https:// before it.
    mended = {f"https://doi.org/{source.doi}": doi_link(source.doi)}
    if not is_web_url(source.url):
        mended[f"https://{source.url}"] = ""
    return source, label, merged(span._replace(href=mended.get(span.href, span.href)) for span in spans)


def _spans(inlines: list[Node], href: str = "", tags: tuple[str, ...] = ()) -> Iterator[Span]:
    for is_text, nodes in groupby(inlines, key=lambda node: node["t"] in _TEXT):
        if is_text:
            yield Span("".join([node.get("c", " ") for node in nodes]), href, tags)
        else:
            for node in nodes:
                yield from _inside(node, href, tags)


def _inside(node: Node, href: str, tags: tuple[str, ...]) -> Iterator[Span]:
    kind, content = node["t"], node.get("c", [])
    if kind == "Link":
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


def _tidy(spans: Iterable[Span]) -> list[Span]:
    """Drop the spaces that are doubled or at either end."""
    kept: list[Span] = []
    for span in spans:
        follows_space = not kept or kept[-1].text.endswith(" ")
        text = re.sub("  +", " ", span.text.lstrip(" ") if follows_space else span.text)
        if text:
            kept.append(Span(text, span.href, span.tags))
    if kept and kept[-1].text.endswith(" "):
        kept[-1] = kept[-1]._replace(text=kept[-1].text[:-1])
    return merged(span for span in kept if span.text)
