"""Generated sections as ordinary heading, paragraph, list and quote tokens."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from markdown_it.token import Token

from citations.edits import Excerpt, Line, Node
from citations.renderers.tokens.citations import CitationTokens
from citations.renderers.tokens.spans import span_tokens, text_token

ParseExcerpt = Callable[[Excerpt], list[Token]]


def _token(kind: str, tag: str, nesting: Literal[-1, 0, 1], attributes: dict[str, str | int | float]) -> Token:
    return Token(kind, tag, nesting, attributes, None, 0, None, "", "", "", {}, True)


def wrapped(kind: str, tag: str, inner: Iterable[Token], css: str = "") -> list[Token]:
    return [_token(f"{kind}_open", tag, 1, {"class": css} if css else {}), *inner, _token(f"{kind}_close", tag, -1, {})]


class SectionTokens:
    """`doc_prefix` opens the ids of headings, and `is_typeset` says that the host turns `--` into a dash."""

    def __init__(self, citations: CitationTokens, parse: ParseExcerpt, doc_prefix: str, is_typeset: bool) -> None:
        self._citations, self._parse, self._doc_prefix, self._is_typeset = citations, parse, doc_prefix, is_typeset

    def of(self, nodes: Sequence[Node]) -> list[Token]:
        tokens = [token for node in nodes for token in self._node(node)]
        level = 0
        for token in tokens:
            token.level = level + min(token.nesting, 0)
            level += token.nesting
        return tokens

    def _node(self, node: Node) -> list[Token]:
        first = node.lines[0]
        if node.kind == "heading":
            return wrapped("heading", "h2", self._content(first), node.css)
        if node.kind == "paragraph":
            return self._paragraph(first, node.css)
        if node.kind == "quote":
            content = [*self._paragraph(first, f"{node.css}-label"), *self._list("bullets", node.lines[1:])]
            return wrapped("blockquote", "blockquote", content, node.css)
        return [] if node.kind == "comment" else self._list(node.kind, node.lines, node.css)

    def _paragraph(self, line: Line, css: str) -> list[Token]:
        inline, *rest = self._content(line)
        return [*self._identified(wrapped("paragraph", "p", [inline], css), line), *rest]

    def _list(self, kind: str, lines: Sequence[Line], css: str = "") -> list[Token]:
        name, tag = ("ordered_list", "ol") if kind == "ordered" else ("bullet_list", "ul")
        return wrapped(name, tag, self._items(lines), css) if lines else []

    def _items(self, lines: Sequence[Line]) -> Iterator[Token]:
        for line in lines:
            inline, *rest = self._content(line)
            paragraph = wrapped("paragraph", "p", [inline])
            paragraph[0].hidden = paragraph[2].hidden = True
            content = [*paragraph, *rest, *self._list("bullets", line.children)]
            yield from self._identified(wrapped("list_item", "li", content), line)

    def _identified(self, tokens: list[Token], line: Line) -> list[Token]:
        if line.entry:
            tokens[0].attrs["id"] = self._citations.entry_id(line.entry)
        return tokens

    def _content(self, line: Line) -> list[Token]:
        """Return the line's inline token, and any blocks that its excerpt has beyond that."""
        children, rest = self._spans(line), self._parse(line.excerpt) if line.excerpt else []
        if rest and rest[0].type == "paragraph_open":
            children, rest = rest[1].children or [], rest[3:]
        if line.label:
            children.insert(0, text_token(f"{line.label} "))
        if line.entry:
            meta = {"uses": self._citations.uses[line.entry], "number": line.entry}
            # Rich takes a token without children for a block.
            children.append(Token("citation_backlinks", "span", 0, children=[text_token("")], meta=meta))
        inline = _token("inline", "", 0, {})
        inline.children, inline.content = children or [text_token("")], "".join([child.content for child in children])
        return [inline, *rest]

    def _spans(self, line: Line) -> list[Token]:
        spans = [s._replace(href=f"#{self._doc_prefix}{s.href[1:]}") if s.href[:1] == "#" else s for s in line.spans]
        tokens = span_tokens(spans)
        for token in tokens if line.entry and self._is_typeset else ():
            if token.type == "text":
                token.type = "text_special"  # or `--` in a DOI becomes a dash
        return tokens
