"""The report's HTML as Word needs it: without links back from the entries, and without images from the web."""

from collections.abc import Iterator, Sequence
from html import escape

from markdown_it.token import Token

from citations.model import Place
from citations.renderers.body import building
from citations.renderers.body.entries import describe_entries
from citations.renderers.body.formulas import Formula, formula_html
from citations.renderers.body.images import is_remote
from citations.renderers.body.safe_html import Body
from citations.renderers.body.sanitising import STAMP

PLACE = "place"  # the class of an empty element whose title is an index into `Markup.places`


class Markup:
    def __init__(self, body: Body) -> None:
        self._body = body
        self.places: list[Place] = []  # of the blocks with a picture or a formula, which Word may be unable to show
        body.write("citation", self._citation)
        body.write("formula", _formula)
        body.write("citation_orphan", lambda token: f"<mark>{body.inner(token)}</mark>")
        body.write("citation_backlinks", lambda _: "")
        body.write("footnote_anchor", lambda _: "")

    def html(self) -> str:
        return self._body.html(self._part, keeps_remote_images=False)

    def _citation(self, token: Token) -> str:
        attributes = ""
        if own_link := _own_link(token):
            attributes = f' data-sources="{STAMP}{token.meta["numbers"][0]}" data-passage="{STAMP}{escape(own_link)}"'
        return f"<{token.tag}{attributes}>{self._body.render(token.children or ())}</{token.tag}>"

    def _part(self, tokens: list[Token]) -> str:
        describe_entries(tokens, self._body.sources)
        marked: list[Token] = []
        for token in tokens:
            if token.children:
                token.children = list(_remote_images_as_links(token.children))
            if "place" in token.meta and any(map(_has_picture_or_formula, token.children or [token])):
                marked.append(building.html(f'<span class="{STAMP}{PLACE}" title="{len(self.places)}"></span>'))
                self.places.append(token.meta["place"])
            marked.append(token)
        return self._body.render(marked)


def _formula(token: Token) -> str:
    """A display formula has its number outside the equation, so that it can stand at the margin."""
    formula: Formula = token.meta["formula"]
    if not formula.is_display:
        return formula_html(token)
    unnumbered = token.copy(meta={"formula": formula._replace(number="")})
    return f'<span class="{STAMP}formula">{formula_html(unnumbered)}{escape(formula.number)}</span>'


def _own_link(citation: Token) -> str:
    targets = (str(child.attrs["href"]) for child in citation.children or () if child.type == "link_open")
    return citation.meta.get("link") or next((target for target in targets if not target.startswith("#")), "")


def _has_picture_or_formula(token: Token) -> bool:
    if token.type in ("html_block", "html_inline"):
        return any(tag in token.content.lower() for tag in ("<img", "<math"))
    return token.type in ("image", "formula")


def _remote_images_as_links(children: Sequence[Token]) -> Iterator[Token]:
    in_link = False
    for token in children:
        if token.tag == "a":
            in_link = token.nesting > 0
        if token.type == "image" and is_remote(url := str(token.attrs["src"])) and not in_link:
            description = token.children or [building.text(url)]
            yield from (Token("link_open", "a", 1, {"href": url}), *description, Token("link_close", "a", -1))
        else:
            yield token
