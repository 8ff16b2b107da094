"""The finished report as one stream of tokens, for an HTML renderer or any host that walks tokens."""

import re
from collections.abc import Sequence
from itertools import groupby
from urllib.parse import unquote

from markdown_it.common.normalize_url import normalizeLink
from markdown_it.common.utils import escapeHtml, unescapeAll
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from citation_syntax.context import SUSPENDED
from citations.document import DEFINITION, GENERATED, Block, Chapter, Cited, Left, Site
from citations.renderers.tokens.spans import BLANK_ANCHOR, span_tokens, text_token
from citations.sources.source import Source
from citations.styles.catalog import anchor
from citations.transform.building import Line, wrapped
from citations.transform.visitor import Report


class TokenStream:
    """Inline tokens that hold no marker are left unparsed, for the host's own inline rule."""

    def __init__(self, report: Report, with_ids: bool = False) -> None:
        self._report, self._prefix = report, report.id_prefix
        self._uses: dict[Source, list[str]] = {source: [] for source in report.numbering.numbers}
        self._count = 0
        self._is_shown = True
        self._md = report.chapters[0].parsers.inline
        self._has_footnotes = "footnote_ref" in self._md.inline.ruler.get_active_rules()
        parts = (part for use in report.numbering.uses if not use.run.is_plain for part in use.site.parts)
        self._notes = {part.note for part in parts if isinstance(part, Left) and part.note}
        self.anchors: set[str] = set()
        if with_ids or self._uses or report.toc_items:
            for heading in report.headings:
                heading.token.attrs["id"] = self._prefix + heading.anchor or BLANK_ANCHOR
                self.anchors.add(heading.anchor)
        # A heading "Ref 1" has a better claim to its id than we have.
        while any(re.fullmatch(rf"{self._prefix[len(report.id_prefix) :]}(?:ref|cite)-\d+", a) for a in self.anchors):
            self._prefix += "_"
        if report.summary:
            report.summary.tokens[0].attrs["class"] = "citation-summary"
        self._register_footnotes()
        self.by_chapter = {chapter: self._chapter(chapter) for chapter in report.chapters}
        self.tokens = [token for tokens in self.by_chapter.values() for token in tokens]

    def entry_id(self, number: int) -> str:
        return self._prefix + anchor(number)[1:]

    def _is_footnote(self, opener: Token) -> bool:
        return self._has_footnotes and (opener.meta["label"] in self._notes or self._report.settings.keep_footnotes)

    def _register_footnotes(self) -> None:
        """Let the host's footnote rule see only the definitions that are left to it."""
        chapters = [chapter for chapter in self._report.chapters if "footnotes" in chapter.env]
        for chapter in chapters:
            chapter.env["footnotes"]["refs"] = {}
        for chapter in chapters:
            for token in (token for block in chapter.blocks if not block.is_removed for token in block.tokens):
                if token.type == DEFINITION and self._is_footnote(token):
                    chapter.env["footnotes"]["refs"][":" + token.meta["label"]] = -1

    def _chapter(self, chapter: Chapter) -> list[Token]:
        tokens: list[Token] = []
        blocks = [block for block in chapter.blocks if not block.is_removed]
        chapter.env[SUSPENDED] = True
        for block in blocks:
            tokens += self._generated(block) if block.kind == GENERATED else self._own(chapter, block)
        last = next((block for block in reversed(blocks) if block.kind != GENERATED), None)
        is_followed = last and (last is not blocks[-1] or chapter is not self._report.chapters[-1])
        if last and is_followed and (leaf := last.last_leaf) and leaf.type == "html_block":
            leaf.content += chapter.unclosed(last)
        return tokens

    def _own(self, chapter: Chapter, block: Block) -> list[Token]:
        # The host drops a footnote that nothing refers to, and a link back to it would lead nowhere.
        opener = block.tokens[0] if block.kind == DEFINITION else None
        self._is_shown = not (opener and self._is_footnote(opener) and opener.meta["label"] not in self._notes)
        for _, group in groupby(block.sites or (), key=lambda site: id(site.holder)):
            sites = list(group)
            holder = sites[0].holder
            if holder.type == "html_block":
                holder.content = self._raw_html(chapter, holder.content, sites)
            elif holder.type == "inline":
                self._inline(chapter, holder, sites)
        self._is_shown = True
        return self._with_definitions_shown(chapter, block.tokens) if "footnotes" in chapter.env else block.tokens

    def _with_definitions_shown(self, chapter: Chapter, tokens: list[Token]) -> list[Token]:
        """A definition that is no footnote of the host's is shown as the text that it is."""
        shown: list[Token] = []
        are_footnotes: list[bool] = []
        label = ""
        for token in tokens:
            if token.type == DEFINITION:
                are_footnotes.append(self._is_footnote(token))
                if not are_footnotes[-1]:
                    label += f"[^{token.meta['label']}]: "
                    continue
            elif token.type == "footnote_reference_close" and not are_footnotes.pop():
                continue
            elif token.type == "inline" and label:
                token.children = [text_token(label), *(token.children or self._parse(chapter, token.content))]
                label = ""
            shown.append(token)
        return shown

    def _parse(self, chapter: Chapter, markdown: str) -> list[Token]:
        return self._md.inline.parse(markdown, self._md, chapter.env, [])

    def _inline(self, chapter: Chapter, holder: Token, sites: list[Site]) -> None:
        is_untouched = all(
            isinstance(part, Left) and not part.is_orphan and not part.note and part.text in site.token.content
            for site in sites
            for part in site.parts
        )
        if is_untouched and "^[" not in holder.content:
            holder.children = self._parse(chapter, holder.content)
        else:
            self._replace(chapter, holder.children or [], {id(site.token): site for site in sites}, in_image=False)

    def _replace(self, chapter: Chapter, children: list[Token], sites: dict[int, Site], in_image: bool) -> None:
        replaced = []
        for token in children:
            if token.type == "citation_marker":
                site = sites.get(id(token))
                for part in site.parts if site and site.parts else (Left(token.content),):
                    replaced += self._part(chapter, part, token, in_image)
                continue
            if token.children:
                self._replace(chapter, token.children, sites, in_image=True)
            elif token.type == "footnote_ref":
                note = chapter.env["footnotes"]["list"][token.meta["id"]]
                self._replace(chapter, note.get("tokens", []), sites, in_image)
            replaced.append(token)
        children[:] = replaced

    def _part(self, chapter: Chapter, part: Cited | Left, marker: Token, in_image: bool) -> list[Token]:
        if in_image:
            return [
                text_token(unescapeAll(part.text) if isinstance(part, Left) else "".join(s.text for s in part.spans))
            ]
        if isinstance(part, Cited):
            return [self._citation(part, marker)]
        if part.is_orphan:
            text = [text_token(unescapeAll(part.text))]
            return [
                Token("citation_orphan", "span", 0, {"class": "citation-orphan"}, level=marker.level, children=text)
            ]
        if part.note and self._has_footnotes:
            return self._parse(chapter, f"[^{part.note}]")
        is_text = marker.meta["in_link"] or part.note
        return [text_token(unescapeAll(part.text))] if is_text else self._parse(chapter, part.text)

    def _citation(self, cited: Cited, marker: Token) -> Token:
        self._count += 1
        own_id = f"{self._prefix}cite-{self._count}"
        for source in cited.sources if self._is_shown else ():
            self._uses[source].append(own_id)
        spans, numbers = cited.spans, self._report.numbering.numbers
        if marker.meta["in_link"]:
            spans = [span._replace(href="") for span in spans]
        elif cited.link:
            url = normalizeLink(unescapeAll(re.sub(r'^\(<?|>?(?: +"[^"]*")?\)$', "", cited.link)))
            spans = [span._replace(href=url) for span in spans]
        elif self._prefix:
            spans = [span._replace(href=span.href and f"#{self._prefix}{span.href[1:]}") for span in spans]
        # An author and a year are read on the line, and a style that wants a superscript has said so itself.
        is_raised = not self._report.settings.style.is_csl or spans[0].text.startswith("[")
        attributes: dict[str, str | int | float] = {"class": "citation", "id": own_id}
        children = span_tokens(spans)
        tag = "sup" if is_raised else "span"
        meta = {"numbers": [numbers[source] for source in cited.sources], "run": id(marker)}
        return Token("citation", tag, 0, attributes, None, marker.level, children, "", "", "", meta)

    def _raw_html(self, chapter: Chapter, html: str, sites: Sequence[Site]) -> str:
        pieces, done, renderer = [], 0, self._md.renderer
        for site in (site for site in sites if site.parts):
            start = site.token.meta["offset"]
            pieces.append(html[done:start])
            for part in site.parts:
                if isinstance(part, Left) and not part.is_orphan and not part.note:
                    pieces.append(part.text)
                elif isinstance(renderer, RendererHTML):
                    tokens = self._part(chapter, part, site.token, in_image=False)
                    pieces.append(renderer.renderInline(tokens, self._md.options, chapter.env))
                else:
                    pieces.append(escapeHtml(self._part(chapter, part, site.token, in_image=True)[0].content))
            done = start + len(site.token.content)
        return "".join(pieces) + html[done:]

    def _generated(self, block: Block) -> list[Token]:
        tokens: list[Token] = []
        after: list[Token] = []
        for token in block.tokens:
            if token.type != "inline":
                tokens += [token, *after] if token.type == "paragraph_close" else [token]
                after = []
                continue
            line, parent = token.meta.pop("line"), tokens[-1]
            after = self._fill(token, line, is_finding=block is self._report.summary)
            if line.entry:
                parent.attrs["id"] = self.entry_id(line.entry)
            if parent.type == "list_item_open":
                paragraph = wrapped("paragraph", "p", [token])
                paragraph[0].hidden = paragraph[2].hidden = True
                tokens += paragraph + after
            else:
                tokens.append(token)
        level = 0
        for token in tokens:
            token.level = level + min(token.nesting, 0)
            level += token.nesting
        return tokens

    def _fill(self, inline: Token, line: Line, is_finding: bool) -> list[Token]:
        """Give a generated inline token its children, and return the blocks that its passage has beyond them."""
        children, rest = span_tokens(line.spans), []
        for child in children if line.entry and self._md.options.get("typographer") else ():
            if child.type == "text":
                child.type = "text_special"  # or `--` in a DOI becomes a dash
        if passage := line.passage:
            rest = [token for block in passage.blocks for token in self._own(passage, block)]
            for token in rest:
                token.map = None
            if rest and rest[0].type == "paragraph_open":
                children, rest = rest[1].children or self._parse(passage, rest[1].content), rest[3:]
        if is_finding:
            children = [text_token(child.content) if child.type == "html_inline" else child for child in children]
        if line.label:
            children.insert(0, text_token(f"{line.label} "))
        if line.entry:
            source = self._report.numbering.sources[line.entry - 1]
            # Rich takes a token without children for a block.
            meta = {"uses": self._uses[source]}
            children.append(Token("citation_backlinks", "span", 0, children=[text_token("")], meta=meta))
        inline.children = children or [text_token("")]
        inline.content = "".join([child.content for child in children])
        return rest

    def prefix_own_links(self) -> None:
        """Once all is parsed: keep the writer's links to headings working under a `docId`."""
        prefix = self._report.id_prefix
        for token in self.tokens if prefix else ():
            for child in token.children or ():
                href = str(child.attrs.get("href", ""))
                if href.startswith("#") and child.info != GENERATED and unquote(href[1:]) in self.anchors:
                    child.attrs["href"] = f"#{prefix}{href[1:]}"
