"""TeX to MathML, which browsers set without scripts or web fonts, and from which pandoc makes Word's equations."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token

from citations.model import CitationsError
from citations.pandoc import run_pandoc
from citations.renderers.body.sanitising import STAMP


def typeset(tokens: Sequence[Token]) -> None:
    """Turn each formula into HTML. Without pandoc, or where it cannot read the TeX, that shows the TeX."""
    formulas = [token for block in tokens for token in block.children or [block] if token.type.startswith("math_")]
    converted = _mathml([(token.content.strip(), token.type != "math_inline") for token in formulas])
    for token in formulas:
        html = next(converted, "") or f"<code>{escapeHtml(token.content.strip())}</code>"
        if token.type != "math_inline":
            label = f" ({escapeHtml(token.info)})" if token.info else ""
            html = f'<span class="{STAMP}formula">{html}{label}</span>'
        token.content = f"<p>{html}</p>\n" if token.block else html
        token.type = "html_inline"


def _mathml(formulas: Sequence[tuple[str, bool]]) -> Iterator[str]:
    document = "<hr>".join(
        f'<p><script type="math/tex{"; mode=display" * is_display}">{tex.replace("<", "< ")}</script></p>'
        for tex, is_display in formulas
    )
    try:
        arguments = ["--sandbox", "--from=html", "--to=html", "--mathml", "--wrap=none"]
        html = run_pandoc(arguments, document, "math").decode() if formulas else ""
    except CitationsError:
        return
    for piece in html.split("<hr />"):
        yield found[0] if (found := re.search("(?s)<math.*</math>", piece)) else ""
