"""The headings of the finished report: their anchors, and how a table of contents shows them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from citation_syntax.headings import Slugger
from citations.document import GENERATED, Block, Chapter, Cited, Left, Site
from citations.parsers import inline_parser
from citations.styles.spans import Span, plain

_MARKUP = re.compile(r"[*_~\[\\<`$【［\n]|&#?\w+;")


class Heading:
    def __init__(self, chapter: Chapter, block: Block, token: Token, spans: list[Span], text: str) -> None:
        self.chapter, self.block, self.token = chapter, block, token
        self.spans = spans  # without citations and links
        self.text = text  # as GitHub shows it
        self.anchor = ""

    @property
    def is_own(self) -> bool:
        """The writer's, and not inside a quote or a list."""
        return self.block.heading_level > 0


def read_headings(chapters: Sequence[Chapter]) -> list[Heading]:
    headings, notes = [], _FootnoteNumbers(chapters)
    for chapter in chapters:
        for block in chapter.blocks:
            if block.is_removed or block.kind in ("paragraph_open", "table_open"):
                continue
            sites = None
            for token, inline in pairwise(block.tokens):
                if token.type != "heading_open":
                    continue
                if block.kind == GENERATED:
                    spans = list(inline.meta["line"].spans)
                    text = plain(spans)
                else:
                    sites = sites or {(id(s.holder), s.token.meta["offset"]): s for s in block.sites or ()}
                    spans, text = _read(chapter, inline, sites, notes)
                headings.append(Heading(chapter, block, token, spans, text))
    return headings


def with_anchors(headings: list[Heading]) -> list[Heading]:
    slugger = Slugger()
    for heading in headings:
        # A host may let the writer choose the id.
        heading.anchor = str(heading.token.attrs.get("id") or slugger.slug(heading.text))
    return headings


class _FootnoteNumbers:
    """GitHub shows a footnote as a number of its own counting, which becomes part of a heading's anchor."""

    def __init__(self, chapters: Sequence[Chapter]) -> None:
        parts = (part for c in chapters for block in c.blocks for site in block.sites or () for part in site.parts)
        self._labels: Iterator[str] = filter(None, map(self._label, parts))
        self._numbers: dict[str, int] = {}

    @staticmethod
    def _label(part: Cited | Left) -> str:
        if isinstance(part, Left):
            return part.note.casefold()
        return plain(part.spans) if part.spans and part.spans[0].text.startswith("[^") else ""

    def shown(self, part: Cited | Left) -> str:
        if not (wanted := self._label(part)):
            return plain(part.spans) if isinstance(part, Cited) else re.sub(r"(?<=])\((?:#|http).*", "", part.text)
        while wanted not in self._numbers:
            self._numbers.setdefault(next(self._labels, wanted), len(self._numbers) + 1)
        return str(self._numbers[wanted])


def _read(
    chapter: Chapter, inline: Token, sites: dict[tuple[int, int], Site], notes: _FootnoteNumbers
) -> tuple[list[Span], str]:
    """Return the heading as its entry shows it, and the text from which GitHub makes its anchor."""
    if not _MARKUP.search(inline.content):
        return [Span(inline.content)], inline.content
    children = inline.children
    if chapter.parsers.is_narrow or not children:
        md = inline_parser() if chapter.parsers.is_narrow else chapter.parsers.inline
        children = md.inline.parse(inline.content, md, {**chapter.env, "footnotes": {}}, [])
    spans: list[Span] = []
    tags: tuple[str, ...] = ()
    text = ""
    for token in children:
        site = sites.get((id(inline), token.meta.get("offset", -1)))
        if site and site.parts:
            text += "".join(map(notes.shown, site.parts))
            prose = [part for part in site.parts if isinstance(part, Left) and not part.is_orphan and not part.note]
            if not prose and spans:
                spans[-1] = spans[-1]._replace(text=spans[-1].text.rstrip(" "))
            spans += [Span(unescapeAll(notes.shown(part)), tags=tags) for part in prose]
        elif token.tag in ("em", "strong", "s"):
            tags = (*tags, token.tag) if token.nesting > 0 else tags[:-1]
        elif token.type in ("softbreak", "hardbreak") or token.content.lower().startswith("<br"):
            spans.append(Span(" ", tags=tags))
        elif token.content and token.type not in ("html_inline", "image"):
            text += token.content
            kind = ("code",) if token.type == "code_inline" else ("math",) if token.tag == "math" else ()
            spans.append(Span(token.content, tags=tags + kind))
    if spans:
        spans[0] = spans[0]._replace(text=spans[0].text.lstrip(" "))
        spans[-1] = spans[-1]._replace(text=spans[-1].text.rstrip(" "))
    return [span for span in spans if span.text], text
