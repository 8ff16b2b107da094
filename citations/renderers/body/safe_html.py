"""The finished report as safe HTML: what the page and the Word file have in common."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, cast

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_tail
from mdit_py_plugins.tasklists import tasklists_plugin

from citations.model import Diagnostic
from citations.parsing.document import Chapter
from citations.plan import Plan
from citations.renderers.body import building
from citations.renderers.body.callouts import with_callouts
from citations.renderers.body.condensing import BlockWriter, condensed
from citations.renderers.body.diagrams import Draughtsman
from citations.renderers.body.formulas import Typesetter, formula_html
from citations.renderers.body.images import Images
from citations.renderers.body.notice import Notice
from citations.renderers.body.parsing import page_inline_parser
from citations.renderers.body.phrases import WORDS
from citations.renderers.body.places import Places
from citations.renderers.body.prose import polished
from citations.renderers.body.raw_html import as_meant
from citations.renderers.body.reasoning import with_opening_tag, without_reasoning
from citations.renderers.body.sanitising import STAMP, Html, Sanitiser, StampingRenderer
from citations.renderers.tokens.html_rules import add_render_rules
from citations.renderers.tokens.report import TokenRenderer

_PartRenderer = Callable[[list[Token]], Iterable[Html]]
_STATED_TITLE = re.compile(r"(?m)^title *[:=](.*)")


class Heading(NamedTuple):
    """One that is not inside a quote or a list."""

    token: Token
    tag: str
    anchor: str
    text: str


class Body:
    """Set render rules first: citations inside raw HTML are written as soon as the tokens are made."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.language, self.words = plan, plan.language, WORDS[plan.language]
        self.contents_label = plan.labels.toc
        self.sources = {entry.number: entry.source for entry in plan.numbering.listed if entry.source}
        self.diagnostics: list[Diagnostic] = []
        self.headings: list[Heading] = []
        self._front_matter = ""
        self._places = [Places(chapter.source) for chapter in plan.chapters]
        self.md = page_inline_parser()
        self._renderer = cast(StampingRenderer, self.md.renderer)
        add_render_rules(self.md)
        self.write("written", lambda token: token.content)
        self.write("formula", formula_html)
        self.write("footnote_ref", self._footnote_mark)
        self.write("footnote_block_open", lambda _: f'<section role="{STAMP}doc-endnotes"><ol>')
        # A heading's anchor has no colon, so this id is free.
        self.write("footnote_open", lambda token: f'<li id="{STAMP}note:{token.meta["id"]}">')

    def write(self, kind: str, rule: Callable[[Token], str]) -> None:
        self.md.add_render_rule(kind, lambda _, tokens, index, *__: rule(tokens[index]))

    def add_attributes(self, kind: str, attributes_of: Callable[[Token], Mapping[str, str]]) -> None:
        """Keep the rule that writes this kind of token, and give it more to write."""
        rule = self._renderer.rules[kind]

        def with_attributes(_: object, tokens: Sequence[Token], index: int, *context: object) -> str:
            tokens[index].attrs.update(attributes_of(tokens[index]))
            return str(rule(tokens, index, *context))

        self.md.add_render_rule(kind, with_attributes)

    def render(self, tokens: Sequence[Token]) -> str:
        return self._renderer.render(tokens, self.md.options, {})

    def inner(self, token: Token) -> str:
        return self._renderer.renderInline(token.children or (), self.md.options, {})

    def html(self, render_part: Callable[[list[Token]], str], keeps_remote_images: bool) -> str:
        """Return the HTML, all of it as the sanitiser spells it."""
        parts = self._parts(write_plain=self.render)
        return "".join(self._cleaned(parts, lambda tokens: [Html(render_part(tokens))], keeps_remote_images))

    def pieces(self, write_plain: BlockWriter, render_part: _PartRenderer) -> Iterator[str]:
        """Return the HTML in pieces, in little memory. `render_part` finds the plain blocks already written."""
        return self._cleaned(self._parts(write_plain), render_part, keeps_remote_images=True)

    def _cleaned(
        self, parts: list[list[Token]], render_part: _PartRenderer, keeps_remote_images: bool
    ) -> Iterator[str]:
        owners = [*([own] for own in self._places), self._places]
        anchors = {token.attrs.get("id") for part in parts for token in part if token.type == "heading_open"}
        sanitiser = Sanitiser(lambda name: name in anchors or self._is_generated_id(name))
        images = Images(self.words.missing_image, keeps_remote_images)
        for part, own in zip(parts, owners, strict=True):
            for piece in sanitiser.clean(render_part(part)):
                yield images.embed(piece, own)
        self.diagnostics += images.diagnostics

    def _is_generated_id(self, name: str) -> bool:
        is_of_citation = bool(self.sources and re.fullmatch(r"_*(?:ref|cite)-\d+", name))
        return is_of_citation or name.startswith(("page:", "note:", "fault:"))

    def source_labels(self) -> dict[int, str]:
        """Return what the text calls each source. A CSL style has labels of its own, which need not be our numbers."""
        if self.plan.settings.style.is_csl:
            return dict.fromkeys(self.sources, "")
        return {number: f"[{self.plan.numbering.label(source, number)}]" for number, source in self.sources.items()}

    def title(self) -> str:
        """The first H1, else the front matter's title, else the file's name. Ask for the HTML first."""
        heading = next((heading.text for heading in self.headings if heading.tag == "h1"), "")
        stated = _STATED_TITLE.search(self._front_matter)
        file = self.plan.chapters[0].source.file
        name = "" if file == "<stdin>" else Path(file).stem
        return heading or (stated and stated[1].strip(" \"'")) or name or self.words.report

    def _parts(self, write_plain: BlockWriter) -> list[list[Token]]:
        """Return the tokens of each chapter, so that none leaves a tag open for the next, and then the footnotes."""
        notice = Notice(self.plan.result().diagnostics, self.words)

        def finish(block: Sequence[Token]) -> Sequence[Token]:
            return block if notice.may_mark(block) else condensed(block, self.md, write_plain)

        chapters = TokenRenderer(self.plan, self.md, with_ids=True).chapters(finish)
        tokens: list[Token] = []
        for chapter, own, own_places in zip(self.plan.chapters, chapters, self._places, strict=True):
            shown = self._shown(self._without_front_matter(own), chapter, own_places)
            notice.mark(shown, chapter.source.file)
            tokens += [*shown, Token("chapter_end", "", 0, hidden=True)]
        state = StateCore("", self.md, self.plan.chapters[0].env, notice.tokens() + tokens)
        footnote_tail(state)
        self.headings = _headings(state.tokens)
        ends = [index for index, token in enumerate(state.tokens) if token.type == "chapter_end"]
        return [state.tokens[start + 1 : end] for start, end in pairwise([-1, *ends, len(state.tokens)])]

    def _without_front_matter(self, tokens: list[Token]) -> list[Token]:
        if tokens and tokens[0].type == "front_matter":
            self._front_matter = self._front_matter or tokens[0].content
            return tokens[1:]
        return tokens

    def _shown(self, tokens: list[Token], chapter: Chapter, places: Places) -> list[Token]:
        tokens = with_opening_tag(_with_task_lists(tokens), chapter)
        tokens = without_reasoning(as_meant(tokens), chapter)
        tokens = polished(with_callouts(tokens, self.words))
        typesetter, draughtsman = Typesetter(places), Draughtsman(places, self.words.diagram)
        tokens = list(typesetter.typeset(tokens))
        tokens = list(draughtsman.draw(tokens))
        self.diagnostics += typesetter.diagnostics + draughtsman.diagnostics
        for token in tokens:
            if token.map and token.type in ("inline", "html_block"):
                token.meta["place"] = places.line(token.map[0])  # for what a format finds that it cannot show
        return tokens

    def _footnote_mark(self, token: Token) -> str:
        note, mark = token.meta["id"], self.words.footnote.format(token.meta["id"] + 1)
        return (
            f'<a href="#note:{note}" id="{STAMP}note:{note}:{token.meta["subId"]}" role="{STAMP}doc-noteref">'
            f"<sup>{mark}</sup></a>"
        )


def _with_task_lists(tokens: list[Token]) -> list[Token]:
    """Run the core rules that follow the inline parser."""
    md = MarkdownIt("zero").use(tasklists_plugin)
    md.core.ruler.enableOnly(["github-tasklists", "text_join"])
    md.core.process(StateCore("", md, {}, tokens))
    return tokens


def _headings(tokens: Sequence[Token]) -> list[Heading]:
    return [
        Heading(opener, opener.tag, str(opener.attrs.get("id", "")), building.plain_text(title))
        for opener, title in pairwise(tokens)
        if opener.type == "heading_open" and not opener.level
    ]
