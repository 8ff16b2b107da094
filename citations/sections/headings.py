"""The headings of the finished report: their anchors, and how a table of contents shows them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from markdown_it.token import Token

from citation_syntax.headings import Slugger, visible_text
from citations.edits import Cited, Edits, Insertion, Left, Part, Relabel, Replacement, Words, laid_out
from citations.escaping import escape
from citations.parsing.document import Block, Chapter
from citations.parsing.inline_parsers import full_parser
from citations.styles.spans import Span, plain

_MARKUP = re.compile(r"[*_~\[\\<`$\n]|&#?\w+;")
# A citation is parsed as this comment with its text inside: part of the anchor, and no part of the entry.
_CITATION = "<!--\0"
_WITHOUT_HEADINGS = ("paragraph_open", "table_open", "fence")


class Heading(NamedTuple):
    chapter: Chapter
    line: int
    opener: Token | None  # the writer's; a generated heading has none
    tag: str
    spans: Sequence[Span]  # without citations and links
    text: str  # as GitHub shows it
    anchor: str = ""
    is_own: bool = False  # the writer's, shown, and not inside a quote or a list
    css: str = ""


def finished_headings(chapters: Sequence[Chapter], edits: Sequence[Edits]) -> list[Heading]:
    return with_anchors(read_headings(chapters, edits))


def read_headings(chapters: Sequence[Chapter], edits: Sequence[Edits]) -> list[Heading]:
    """Return the headings, which have no anchors yet."""
    notes = _FootnoteNumbers(edits)
    return [found for chapter, own in zip(chapters, edits, strict=True) for found in _read_chapter(chapter, own, notes)]


def with_heading(headings: Sequence[Heading], chapters: Sequence[Chapter], added: Heading) -> list[Heading]:
    order = {chapter: position for position, chapter in enumerate(chapters)}
    return sorted([*headings, added], key=lambda h: (order[h.chapter], h.line, h.opener is not None))


def with_anchors(headings: Sequence[Heading]) -> list[Heading]:
    slugger = Slugger()
    anchored = []
    for heading in headings:
        slug = slugger.slug(heading.text)
        chosen = heading.opener.attrs if heading.opener else {}  # a host may let the writer choose the id
        anchored.append(heading._replace(anchor=str(chosen.get("id", slug))))
    return anchored


def _read_chapter(chapter: Chapter, edits: Edits, notes: "_FootnoteNumbers") -> Iterator[Heading]:
    replacements: dict[int, list[Replacement]] = {}
    for replacement in edits.replacements:
        if replacement.occurrence.leaf.is_heading:
            replacements.setdefault(id(replacement.occurrence.leaf.token), []).append(replacement)
    for part in laid_out(chapter, edits):
        if isinstance(part, Insertion):
            for node in (node for node in part.nodes if node.kind == "heading"):
                spans = node.lines[0].spans
                yield Heading(chapter, part.first, None, "h2", spans, plain(spans), css=node.css)
        elif part.kind not in _WITHOUT_HEADINGS and part.first not in edits.deletions:
            yield from _read_block(chapter, part, replacements, notes)


def _read_block(
    chapter: Chapter, block: Block, replacements: Mapping[int, Sequence[Replacement]], notes: "_FootnoteNumbers"
) -> Iterator[Heading]:
    is_own = block.heading_level > 0 and not chapter.hides(chapter.source.starts[block.first])
    for opener, inline in pairwise(block.tokens):
        if opener.type == "heading_open":
            spans, text = _as_shown(_finished(inline.content, replacements.get(id(inline), ()), notes), chapter)
            yield Heading(chapter, block.first, opener, opener.tag, spans, text, is_own=is_own)


def _finished(content: str, replacements: Sequence[Replacement], notes: "_FootnoteNumbers") -> str:
    pieces, done = [], 0
    for run, parts in replacements:
        if not any(isinstance(part, Relabel) for part in parts):
            pieces += [content[done : run.offset], *(_written(part, notes) for part in parts)]
            done = run.offset + len(run.text)
    return "".join(pieces) + content[done:]


def _written(part: Part, notes: "_FootnoteNumbers") -> str:
    if isinstance(part, Words):
        return escape(part.text)
    if isinstance(part, Left) and not (part.fault or part.note or part.may_cite):
        return part.text
    return f"{_CITATION}{notes.shown(part).replace('-->', '--')} -->"


def _as_shown(markdown: str, chapter: Chapter) -> tuple[list[Span], str]:
    """Return a heading as its entry shows it, and the text from which its anchor is made."""
    if markdown.strip(" ") and not _MARKUP.search(markdown):
        return [Span(markdown.strip(" "))], markdown
    children = _parsed(markdown, chapter)
    return _spans(children), "".join(_citation_in(token) or visible_text([token]) for token in children)


def _parsed(markdown: str, chapter: Chapter) -> list[Token]:
    md = full_parser()
    tokens = md.inline.parse(markdown, md, {"references": chapter.env.get("references", {})}, [])
    for token in tokens:
        if token.type != "html_inline":  # a formula takes the comment in, and shows the citation
            token.content = re.sub(f"{_CITATION}(.*?) -->", r"\1", token.content)
    return tokens


def _citation_in(token: Token) -> str:
    is_citation = token.content.startswith(_CITATION)
    return token.content[len(_CITATION) : -len(" -->")] if is_citation else ""


def _spans(children: Sequence[Token]) -> list[Span]:
    spans: list[Span] = []
    depths: Counter[str] = Counter()  # of each kind of emphasis
    for token in children:
        tags = tuple(+depths)
        if _citation_in(token):
            spans[-1:] = _without_end_space(spans[-1:])
        elif token.tag in ("em", "strong", "s"):
            depths[token.tag] += token.nesting
        elif _is_line_break(token):
            spans.append(Span(" ", tags=tags))
        elif token.content and token.type not in ("html_inline", "image"):
            own_tag = (token.tag,) if token.tag in ("code", "math") else ()
            spans.append(Span(token.content, tags=tags + own_tag))
    spans[:1] = [span._replace(text=span.text.lstrip(" ")) for span in spans[:1]]
    spans[-1:] = _without_end_space(spans[-1:])
    return [span for span in spans if span.text]


def _without_end_space(spans: Sequence[Span]) -> list[Span]:
    return [span._replace(text=span.text.rstrip(" ")) for span in spans]


def _is_line_break(token: Token) -> bool:
    is_break_tag = token.type == "html_inline" and token.content.lower().startswith("<br")
    return is_break_tag or token.type in ("softbreak", "hardbreak")


class _FootnoteNumbers:
    """GitHub shows a footnote as a number of its own counting, which becomes part of a heading's anchor."""

    def __init__(self, edits: Sequence[Edits]) -> None:
        self._edits = edits

    def shown(self, part: Part) -> str:
        if label := _footnote_label(part):
            return str(self._numbers[label])
        return plain(part.spans) if isinstance(part, Cited) else re.sub(r"(?<=])\((?:#|http).*", "", part.text)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        parts = (part for own in self._edits for replacement in own.replacements for part in replacement.parts)
        labels = dict.fromkeys(filter(None, map(_footnote_label, parts)))
        return {label: number for number, label in enumerate(labels, 1)}


def _footnote_label(part: Part) -> str:
    if isinstance(part, Cited):
        return plain(part.spans) if plain(part.spans).startswith("[^") else ""
    return part.note.casefold() if isinstance(part, Left) else ""
