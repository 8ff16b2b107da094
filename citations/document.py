"""A parsed chapter: its top-level blocks, and the runs of markers in them."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType

from citation_syntax import Marker
from citation_syntax.grammar import could_hold_marker
from citation_syntax.markers import marker_tokens
from citations.model import CitationsError, Place
from citations.parsers import MAX_DEPTH
from citations.positions import InputText, Stretches, offset_in_input
from citations.sources.source import Source
from citations.styles.spans import Span


class Parsers(NamedTuple):
    blocks: MarkdownIt
    inline: MarkdownIt
    is_narrow: bool = False  # inline tokens lack text and emphasis


class Cited(NamedTuple):
    """A finished citation."""

    spans: list[Span]  # a span that stands for one source has that source's anchor as its href
    sources: tuple[Source, ...]
    link: str = ""  # the writer's own "(https://…)"


class Left(NamedTuple):
    """Brackets that are no citation, as Markdown."""

    text: str
    is_orphan: bool = False
    note: str = ""  # the label of the footnote that they refer to


class Site:
    """A run of markers where it stands. The visitor fills in `parts`, or leaves it empty if nothing changes."""

    __slots__ = ("end", "holder", "markers", "parts", "start", "stretches", "token")

    def __init__(self, token: Token, holder: Token, stretches: Stretches, start: int, end: int) -> None:
        self.token, self.holder, self.stretches, self.start, self.end = token, holder, stretches, start, end
        self.markers: tuple[Marker, ...] = token.meta["markers"]
        self.parts: tuple[Cited | Left, ...] = ()


class Block:
    """A top-level block, on lines `first` up to `end`. A generated one stands before line `first` and has none."""

    __slots__ = ("end", "first", "is_removed", "kind", "sites", "tokens")

    def __init__(self, kind: str, first: int, end: int, tokens: list[Token]) -> None:
        self.kind, self.first, self.end, self.tokens = kind, first, end, tokens
        self.is_removed = False
        self.sites: list[Site] | None = None

    @property
    def heading_level(self) -> int:
        return int(self.tokens[0].tag[1]) if self.kind == "heading_open" else 0

    @property
    def could_be_label(self) -> bool:
        """It is a heading, or a line of its own."""
        return self.kind == "heading_open" or (self.kind == "paragraph_open" and self.end == self.first + 1)

    @property
    def last_leaf(self) -> Token | None:
        return next((token for token in reversed(self.tokens) if token.nesting == 0), None)


GENERATED = "generated"
LINK_DEFINITIONS = "link_definitions"
DEFINITION = "footnote_reference_open"
LISTS = ("bullet_list_open", "ordered_list_open")
_SCANNED = {"inline", "html_block", "heading_open", "table_open", "table_close", DEFINITION}


class Chapter:
    """One input file, or a passage of Markdown that goes into a generated section."""

    def __init__(self, source: InputText, parsers: Parsers, env: EnvType, tokens: list[Token] | None = None) -> None:
        self.source, self.parsers, self.env = source, parsers, env
        self.place: Callable[[int], Place] = source.place
        self._tokens = tokens
        self._verbatim = range(0)

    def passage(self, text: str, place: Callable[[int], Place]) -> "Chapter":
        passage = Chapter(InputText(text, self.source.file), self.parsers, self.env)
        passage.place = place
        return passage

    @cached_property
    def blocks(self) -> list[Block]:
        tokens = self._parse(self.source.text) if self._tokens is None else self._tokens
        return self._group(tokens, 0, len(self.source.lines))

    @property
    def is_parsed(self) -> bool:
        return "blocks" in vars(self)

    def unclosed(self, block: Block) -> str:
        """Return the line that would close the block, if it is a fence or raw HTML that runs to the end."""
        last = block.last_leaf
        if last and last.type == "fence" and last is block.tokens[0] and last.map:
            content_lines = last.content.count("\n") + (last.content[-1:] not in ("", "\n"))
            return last.markup if last.map[1] - last.map[0] == content_lines + 1 else ""
        if not last or last.type != "html_block":
            return ""
        html = last.content.lstrip()
        for opener, closer in (("<?", "?>"), ("<![CDATA[", "]]>"), ("<!", ">")):
            if html.startswith(opener) and not html.startswith("<!--"):
                return "" if closer in html or last.level else closer
        closer = str(last.meta.get("closer", ""))
        return "<!-- -->" if closer == "-->" and last.level else closer

    def _parse(self, text: str) -> list[Token]:
        tokens: list[Token] = []
        try:
            self.parsers.blocks.block.parse(text, self.parsers.blocks, self.env, tokens)
        except CitationsError as error:
            raise CitationsError(f"{self.source.file}: {error}") from error
        if max(map(attrgetter("level"), tokens), default=0) > MAX_DEPTH:
            self._check_depth(tokens)
        return tokens

    def _check_depth(self, tokens: list[Token]) -> None:
        depth = 0
        for token in tokens:
            if token.type.startswith(("blockquote_", "list_item_", "admonition_o", "admonition_c", "footnote_")):
                depth += token.nesting
            if depth > MAX_DEPTH:
                line = (token.map or [0])[0] + 1
                raise CitationsError(f"{self.source.file}: line {line}: blocks are nested more than {MAX_DEPTH} deep")

    def _group(self, tokens: list[Token], first: int, end: int) -> list[Block]:
        blocks, lines, done = [], self.source.lines, first
        openers = [
            n for n, token in enumerate(tokens) if not token.level and token.nesting >= 0 and (token.map or not n)
        ]
        for start, stop in pairwise([*openers, len(tokens)]):
            top, bottom = tokens[start].map or (done, done)
            if top > done and "references" in self.env:
                blocks += self._link_definitions(done, top)
            done = bottom
            while bottom > top + 1 and not lines[bottom - 1].strip(" \t"):
                bottom -= 1
            blocks.append(Block(tokens[start].type, top, bottom, tokens[start:stop]))
        return blocks + self._link_definitions(done, end)

    def _link_definitions(self, first: int, end: int) -> list[Block]:
        """They have no tokens, so they are what stands between the blocks that do."""
        used = [line for line in range(first, end) if not self.source.is_blank(line)]
        return [Block(LINK_DEFINITIONS, used[0], used[-1] + 1, [])] if used else []

    def prose(self, blocks: Iterable[Block]) -> Iterator[str]:
        """Yield the Markdown of those blocks that hold running text."""
        running = (b for b in blocks if b.kind.endswith("_open") and b.kind != DEFINITION and not b.is_removed)
        return (self.source.between(block.first, block.end) for block in running)

    def index_at(self, line: int) -> int:
        """Return the index of the last block that begins on or before the line."""
        return bisect_right(self.blocks, line, key=lambda block: block.first) - 1

    def split(self, line: int) -> None:
        """Make sure that a block begins at this line, by parsing the two halves of the one that holds it."""
        index = self.index_at(line)
        block = self.blocks[index]
        if block.first < line < block.end:
            self.blocks[index : index + 1] = self._reparse(block.first, line) + self._reparse(line, block.end)

    def _reparse(self, first: int, end: int) -> list[Block]:
        tokens = self._parse(self.source.between(first, end))
        for token in tokens:
            token.map = token.map and [token.map[0] + first, token.map[1] + first]
        return self._group(tokens, first, end)

    def insert(self, line: int, tokens: list[Token]) -> Block:
        """Put generated tokens before the line, after any that were put there earlier."""
        index = bisect_right(self.blocks, (line, line), key=lambda block: (block.first, block.end))
        self.blocks.insert(index, Block(GENERATED, line, line, tokens))
        return self.blocks[index]

    def sites(self, block: Block) -> list[Site]:
        if block.sites is None:
            block.sites = [] if block.kind in (GENERATED, "fence") else self._scan(block.tokens)
        return block.sites

    def all_sites(self) -> list[Site]:
        """For a passage, which is parsed only if it could hold a marker."""
        blocks = self.blocks if could_hold_marker(self.source.text) else []
        return [site for block in blocks for site in self.sites(block)]

    def _scan(self, tokens: list[Token]) -> list[Site]:
        sites: list[Site] = []
        source, md, after, in_table, kind = self.source, self.parsers.inline, 0, False, ""
        for token in [token for token in tokens if token.type in _SCANNED]:
            previous, kind = kind, token.type
            if kind == "inline":
                holds_marker = could_hold_marker(token.content)
                if holds_marker or (in_table and "[" in token.content):
                    token.meta["cell"], token.meta["heading"] = in_table, previous == "heading_open"
                    stretches, after = source.locate(token, after)
                if holds_marker:
                    token.children = md.inline.parse(token.content, md, self.env, [])
                    self._add(sites, token, stretches, self._marker_tokens(token))
            elif kind == "html_block":
                self._scan_html(sites, token, after)
            elif kind in ("table_open", "table_close"):
                in_table = kind == "table_open"
            elif kind == DEFINITION and token.map:
                after = source.text.find("]:", max(after, source.starts[token.map[0]])) + 2
        return sites

    def _marker_tokens(self, inline: Token) -> Iterator[Token]:
        if self.parsers.is_narrow or "^[" not in inline.content:
            return marker_tokens(inline.children or [])
        # A host's `^[inline note]` keeps its tokens in `env`, with offsets of their own.
        tokens, notes = list(marker_tokens(inline.children or [])), self.env.get("footnotes", {}).get("list", {})
        for note in (notes[token.meta["id"]] for token in inline.children or [] if token.type == "footnote_ref"):
            for token in marker_tokens(note.get("tokens", [])):
                token.meta["offset"] += inline.content.find(f"^[{note['content']}]") + 2
                tokens.append(token)
        return iter(sorted(tokens, key=lambda token: token.meta["offset"]))

    def _scan_html(self, sites: list[Site], token: Token, after: int) -> None:
        from citation_syntax.raw_html import scan_html

        markers, closer = scan_html(token.content, self.env)
        if markers:
            self._add(sites, token, self.source.locate(token, after)[0], iter(markers))
        token.meta["closer"] = closer
        if closer and token.map and (start := self.source.starts[token.map[1]]) not in self._verbatim:
            # A blank line ends the token, but not the `<pre>` or the comment in it.
            ending = re.compile(f"({closer})|{'<!--' if closer == '-->' else '<' + closer[2:-1]}", re.I)
            if (found := ending.search(self.source.text, start)) and found[1]:
                self._verbatim = range(start, found.start())
                token.meta["closer"] = ""

    def _add(self, sites: list[Site], holder: Token, stretches: Stretches, tokens: Iterator[Token]) -> None:
        text = self.source.text
        for token in tokens if stretches else ():
            offset, written = token.meta["offset"], token.content
            if len(stretches) == 1:
                start = stretches[0][1] + offset
                end = start + len(written)
            else:
                start = offset_in_input(stretches, offset)
                end = offset_in_input(stretches, offset + len(written) - 1) + 1
            # A span is replaced only if it is the marker's text. What fails this is reported as skipped.
            is_marker = text.startswith(written, start) or ("\n" in written and text[end - 1] == written[-1])
            if is_marker and start not in self._verbatim:
                sites.append(Site(token, holder, stretches, start, end))
