"""Typesetting the report's formulas, or saying why one is shown as TeX."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from markdown_it.token import Token

from citations.model import Diagnostic, Severity
from citations.renderers.body import building
from citations.renderers.body.places import Places

_INLINE = ("math_inline", "math_inline_double")
_BLOCKS = ("math_block", "math_block_label")


class Formula(NamedTuple):
    """What a `formula` token has as `meta["formula"]`."""

    pieces: tuple[str, ...]  # MathML, cut where a line may break
    is_display: bool
    number: str


def formula_html(token: Token) -> str:
    formula: Formula = token.meta["formula"]
    display = "block" if formula.is_display else "inline"
    number = f'<mspace width="2em"></mspace><mtext>{escape(formula.number)}</mtext>' if formula.number else ""
    return f'<math display="{display}"><mrow>{"".join(formula.pieces)}{number}</mrow></math>'


class Typesetter:
    """Turns the math tokens of one chapter into `formula` tokens."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self.diagnostics: list[Diagnostic] = []

    def typeset(self, tokens: Sequence[Token]) -> Iterator[Token]:
        for token in tokens:
            line = token.map[0] if token.map else 0
            if token.type in _BLOCKS or (token.type == "fence" and token.info.strip() == "math"):
                paragraph = building.inline([self._formula(token, line)])
                paragraph.map = token.map
                yield from building.block("paragraph", "p", [paragraph])
                continue
            for index, child in enumerate(token.children or ()):
                if child.type in _INLINE and token.children:
                    token.children[index] = self._formula(child, line)
            yield token

    def _formula(self, math: Token, line: int) -> Token:
        # Most reports have no math, and the library takes longer to import than they take to render.
        from citations.renderers.body.math_lines import pieces_of
        from citations.renderers.body.mathml import to_mathml
        from citations.renderers.body.tex import NotTypeset

        is_display = math.type != "math_inline"
        tex = math.content.strip()
        if tex.startswith("`") and tex.endswith("`"):  # GitHub's $`…`$
            tex = tex.strip("`")
        label = f"({math.info})" if math.type == "math_block_label" else ""
        try:
            row, number = to_mathml(tex, is_display)
        except NotTypeset as cause:
            self._warn(tex, line, str(cause))
            return Token("code_inline", "code", 0, content=f"{tex} {label}".strip())
        formula = Formula(pieces_of(row), is_display, " ".join(filter(None, (number, label))))
        return Token("formula", "math", 0, content="".join(row.itertext()), meta={"formula": formula})

    def _warn(self, tex: str, line: int, cause: str) -> None:
        place = self._places.find(tex.partition("\n")[0], line) or self._places.line(line)
        message = f"this formula is shown as TeX, because {cause}; rewrite it in standard LaTeX"
        self.diagnostics.append(Diagnostic("not_typeset", Severity.WARNING, message, *place))
