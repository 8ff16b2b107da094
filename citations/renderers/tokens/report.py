"""The token renderer: it applies the plan to the chapters' tokens, and parses their text with the host's parser."""

import re
from collections.abc import Callable, Iterable, Sequence
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import text as text_rule
from markdown_it.token import Token
from markdown_it.utils import EnvType

from citations.edits import Edits, Excerpt, Insertion, Replacement, laid_out
from citations.parsing.cut_off import closer_of
from citations.parsing.document import DEFINITION, Block, Chapter
from citations.plan import Plan
from citations.renderers.tokens.citations import CitationTokens
from citations.renderers.tokens.footnotes import notes_referred_to, register_footnotes, with_definitions_shown
from citations.renderers.tokens.generated import SectionTokens
from citations.renderers.tokens.slots import FILLINGS, SLOT, host_notes, replace_in_inline_notes, replace_in_tokens
from citations.renderers.tokens.spans import BLANK_ANCHOR, GENERATED, text_token
from citations.sections.headings import Heading, finished_headings


class TokenRenderer:
    """`md` has `slots_plugin`. `doc_prefix` opens every id, and headings get ids anyway if `with_ids` is set."""

    def __init__(self, plan: Plan, md: MarkdownIt, doc_prefix: str = "", with_ids: bool = False) -> None:
        self._plan, self._md, self._doc_prefix = plan, md, doc_prefix
        needs_ids = with_ids or bool(plan.numbering.listed) or plan.toc_items > 0
        self.headings = finished_headings(plan.chapters, plan.edits) if needs_ids else []
        self._citations = CitationTokens(doc_prefix + _free_prefix(self.headings), plan.settings.style.is_csl)
        self._sections = SectionTokens(self._citations, self._excerpt, doc_prefix, bool(md.options.get("typographer")))
        self._untaken: list[Token | None] = []
        has_notes = "footnotes" in plan.chapters[0].env
        self._referred = notes_referred_to(plan.edits) if has_notes else set()
        has_footnote_rule = has_notes and "footnote_ref" in md.inline.ruler.get_active_rules()
        self._footnotes = register_footnotes(plan, self._referred) if has_footnote_rule else set()
        self._takes_text_whole = md.inline.ruler.getRules("")[0] is text_rule

    def chapters(self, finish_block: Callable[[Sequence[Token]], Sequence[Token]] = tuple) -> list[list[Token]]:
        """Return the tokens of each chapter, with their inline content parsed. Call it once.

        `finish_block` gets each of the writer's blocks as soon as it is parsed, and returns what stands for it.
        """
        self._finish_block = finish_block
        plan = self._plan
        if plan.summary.box:
            plan.summary.box.tokens[0].attrs["class"] = "citation-summary"
        chapters = [self._chapter(chapter, edits) for chapter, edits in zip(plan.chapters, plan.edits, strict=True)]
        self._identify_headings([token for tokens in chapters for token in tokens])
        return chapters

    def _chapter(self, chapter: Chapter, edits: Edits) -> list[Token]:
        by_leaf: dict[int, list[Replacement]] = {}
        for replacement in edits.replacements:
            by_leaf.setdefault(id(replacement.occurrence.leaf.token), []).append(replacement)
        tokens: list[Token] = []
        for part in laid_out(chapter, edits):
            if isinstance(part, Insertion):
                tokens += self._sections.of(part.nodes)
            elif part.first not in edits.deletions:
                tokens += self._finish_block(self._block(chapter, part, by_leaf))
                # The slots of the next block count from 0 again, so that no list keeps every citation alive.
                self._citations.fillings.clear()
                self._untaken.clear()
        self._close_raw_html(chapter, edits)
        return tokens

    def _close_raw_html(self, chapter: Chapter, edits: Edits) -> None:
        """A comment that a cut-off draft left open would swallow what follows it."""
        if not chapter.blocks:
            return
        last = chapter.blocks[-1]
        has_insertion_below = any(insertion.first > last.first for insertion in edits.insertions)
        is_followed = has_insertion_below or chapter is not self._plan.chapters[-1]
        if is_followed and (leaf := last.last_leaf) and leaf.type == "html_block":
            leaf.content += closer_of(last)

    def _block(self, chapter: Chapter, block: Block, by_leaf: dict[int, list[Replacement]]) -> Sequence[Token]:
        first_filling = len(self._citations.fillings)
        for token in block.tokens:
            if token.type == "inline" or token.type == "html_block":
                replacements = by_leaf.get(id(token))
                text = self._citations.with_slots(token.content, replacements) if replacements else token.content
                self._fill(token, text, chapter.env)
        if "footnotes" not in chapter.env:
            return block.tokens
        # The host drops a footnote that nothing refers to, and a link back to it would lead nowhere.
        if block.kind == DEFINITION and block.tokens[0].meta["label"] in self._footnotes - self._referred:
            for citation in self._citations.fillings[first_filling:]:
                self._citations.forget(citation)
        shown = list(with_definitions_shown(block, self._footnotes))
        for token, label in shown:
            token.children = [text_token(label), *(token.children or ())] if label else token.children
        return [token for token, _ in shown]

    def _excerpt(self, excerpt: Excerpt) -> list[Token]:
        text = self._citations.with_slots(excerpt.text, excerpt.replacements, in_excerpt=True)
        parser, tokens = excerpt.chapter.parser, list[Token]()
        parser.block.parse(text, parser, {}, tokens)
        for token in tokens:
            token.map = None
            if token.type in ("inline", "html_block"):
                self._fill(token, token.content, excerpt.chapter.env)
                token.content = self._without_slots(token.content)
        return tokens

    def _fill(self, token: Token, text: str, env: EnvType) -> None:
        """Give the token what the text, which may have slots, stands for."""
        if token.type == "html_block":
            token.content = SLOT.sub(lambda slot: self._html(self._citations.fillings[int(slot[1])], env), text)
        elif not token.children:
            token.children = self._split_at_slots(text) or self._parse(text, env)

    def _split_at_slots(self, text: str) -> list[Token]:
        """Return the tokens of text that the host's first rule would take whole but for its slots, or else none."""
        pieces = SLOT.split(text)
        if not self._takes_text_whole or any(map(self._md.inline.terminator_re.search, pieces[::2])):
            return []
        fillings = self._citations.fillings
        return [fillings[int(piece)] if n % 2 else text_token(piece) for n, piece in enumerate(pieces) if piece]

    def _parse(self, text: str, env: EnvType) -> list[Token]:
        fillings, untaken = self._citations.fillings, self._untaken
        untaken += fillings[len(untaken) :]
        env[FILLINGS] = untaken
        first_note = len(host_notes(env))
        children = self._md.inline.parse(text, self._md, env, [])
        replace_in_inline_notes(env, first_note, self._without_slots)
        missed = [token for index in SLOT.findall(text) if (token := untaken[int(index)])]
        for citation in missed:
            self._citations.forget(citation)
        if missed:
            replace_in_tokens(children, self._without_slots)
        return children

    def _without_slots(self, text: str) -> str:
        return SLOT.sub(lambda slot: _text_of(self._citations.fillings[int(slot[1])]), text)

    def _html(self, token: Token, env: EnvType) -> str:
        renderer = self._md.renderer
        if isinstance(renderer, RendererHTML):
            return renderer.renderInline([token], self._md.options, env)
        return escapeHtml(_text_of(token))

    def _identify_headings(self, tokens: Sequence[Token]) -> None:
        generated = {token.attrs.get("class"): token for token in tokens if token.type == "heading_open"}
        for heading in self.headings:
            opener = heading.opener or generated[heading.css]
            opener.attrs["id"] = self._doc_prefix + heading.anchor or BLANK_ANCHOR
        if self._doc_prefix:
            _prefix_own_links(tokens, {heading.anchor for heading in self.headings}, self._doc_prefix)


def _text_of(token: Token) -> str:
    return token.content + "".join(child.content for child in token.children or ())


def _free_prefix(headings: Sequence[Heading]) -> str:
    """A heading "Ref 1" has a better claim to its id than we have."""
    prefix = ""
    while any(re.fullmatch(rf"{prefix}(?:ref|cite)-\d+", heading.anchor) for heading in headings):
        prefix += "_"
    return prefix


def _prefix_own_links(tokens: Iterable[Token], anchors: set[str], prefix: str) -> None:
    """Keep the writer's links to headings working."""
    for child in (child for token in tokens for child in token.children or ()):
        href = str(child.attrs.get("href", ""))
        if href.startswith("#") and child.info != GENERATED and unquote(href[1:]) in anchors:
            child.attrs["href"] = f"#{prefix}{href[1:]}"
