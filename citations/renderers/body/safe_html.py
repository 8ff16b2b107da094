"""The finished report as safe HTML: what the page and the Word file have in common."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

from markdown_it.rules_core import StateCore, text_join
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_tail

from citations.model import Diagnostic
from citations.renderers.body.formulas import typeset
from citations.renderers.body.images import Images
from citations.renderers.body.phrases import WORDS
from citations.renderers.body.prose import polished
from citations.renderers.body.sanitising import STAMP, Sanitiser
from citations.renderers.tokens.html_rules import add_render_rules
from citations.renderers.tokens.stream import TokenStream
from citations.styles.spans import plain
from citations.transform.visitor import Report


class Body:
    """Set render rules first: citations inside raw HTML are written as soon as the tokens are made."""

    def __init__(self, report: Report) -> None:
        self.report, self.words = report, WORDS[report.language]
        self.diagnostics: list[Diagnostic] = []
        self.md = report.chapters[0].parsers.inline
        add_render_rules(self.md)
        self.write("footnote_ref", self._footnote_mark)
        self.write("footnote_block_open", lambda _: f'<section role="{STAMP}doc-endnotes"><ol>')
        # A heading's anchor has no colon, so this id is free.
        self.write("footnote_open", lambda token: f'<li id="{STAMP}note:{token.meta["id"]}">')

    def write(self, kind: str, rule: Callable[[Token], str]) -> None:
        self.md.add_render_rule(kind, lambda _, tokens, index, *__: rule(tokens[index]))

    def render(self, tokens: Sequence[Token]) -> str:
        return str(self.md.renderer.render(tokens, self.md.options, {}))

    def inner(self, token: Token) -> str:
        return self.render([Token("inline", "", 0, children=token.children)])

    def html(self, render_part: Callable[[list[Token]], str], keeps_remote_images: bool) -> str:
        chapters, written = self.report.chapters, [render_part(tokens) for tokens in self._parts()]
        sanitiser, owners = Sanitiser(written), [*([chapter] for chapter in chapters), chapters]
        images = Images(self.words.missing_image, keeps_remote_images)
        html = "".join(images.embed(sanitiser.clean(part), owners[n]) for n, part in enumerate(written))
        self.diagnostics += images.diagnostics
        return html

    def _parts(self) -> list[list[Token]]:
        """Return the tokens of each chapter, so that none leaves a tag open for the next, and then the footnotes."""
        md, tokens = self.md, []
        for chapter, own in TokenStream(self.report, with_ids=True).by_chapter.items():
            for token in own:
                if token.type == "inline" and not token.children:
                    token.children = md.inline.parse(token.content, md, chapter.env, [])
            tokens += [*own, Token("chapter_end", "", 0, hidden=True)]
        state = StateCore("", md, self.report.chapters[0].env, tokens)
        text_join(state)
        footnote_tail(state)
        tokens = polished(state.tokens, self.words)
        typeset(tokens)
        ends = [index for index, token in enumerate(tokens) if token.type == "chapter_end"]
        return [tokens[start + 1 : end] for start, end in pairwise([-1, *ends, len(tokens)])]

    def _footnote_mark(self, token: Token) -> str:
        note, mark = token.meta["id"], self.words.footnote.format(token.meta["id"] + 1)
        return (
            f'<a href="#note:{note}" id="{STAMP}note:{note}:{token.meta["subId"]}" role="{STAMP}doc-noteref">'
            f"<sup>{mark}</sup></a>"
        )

    def title(self) -> str:
        """The first H1, else the front matter's title, else the file's name."""
        first = self.report.chapters[0]
        heading = next((plain(h.spans) for h in self.report.headings if h.is_own and h.token.tag == "h1"), "")
        front = "".join(block.tokens[0].content for block in first.blocks[:1] if block.kind == "front_matter")
        stated = found[1].strip(" \"'") if (found := re.search(r"(?m)^title:(.*)", front)) else ""
        name = "" if first.source.file == "<stdin>" else Path(first.source.file).stem
        return heading or stated or name or self.words.report
