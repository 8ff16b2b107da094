"""MathML to the nodes from which pandoc makes Word's own equations."""

import json
import re
from copy import copy
from xml.etree.ElementTree import Element, tostring

from citations.pandoc import run_pandoc
from citations.renderers.word import nodes
from citations.renderers.word.html_tree import text_of
from citations.renderers.word.losses import Losses
from citations.renderers.word.nodes import Node


def read_equations(root: Element, losses: Losses) -> dict[Element, Node]:
    """Return a node for each <math>. One short run of pandoc reads them all."""
    formulas = list(root.iter("math"))
    if not formulas:
        return {}
    # Without a word before it, a formula that pandoc cannot read could leave no paragraph.
    html = "".join(f"<p>x{_mathml(formula)}</p>" for formula in formulas)
    paragraphs = json.loads(run_pandoc(["--sandbox", "--from=html", "--to=json"], html, "Word output"))["blocks"]
    return {
        formula: _checked(formula, paragraph["c"][-1], losses)
        for formula, paragraph in zip(formulas, paragraphs, strict=True)
    }


def _checked(formula: Element, read: Node, losses: Losses) -> Node:
    if read["t"] != "Math":
        losses.add(formula, "this formula is shown as plain text, because Word has no equation for it; simplify it")
        return nodes.text(text_of(formula))
    placing, tex = read["c"]
    has_strike = any("strike" in enclosure.get("notation", "") for enclosure in formula.iter("menclose"))
    if has_strike and "cancel" not in tex:
        losses.add(formula, "the strike in this formula is not shown, because this pandoc drops it; update pandoc")
    tex = _with_arrays(tex)
    losses.note_given(formula, tex)
    return nodes.node("Math", [placing, tex])


def with_valid_equations(xml: str) -> str:
    """Pandoc marks words in a formula as plain text and gives them a style too, which Word's schema forbids."""
    return re.sub(r"(<m:nor ?/>)(?:<m:(?:sty|scr) [^>]*/>)+", r"\1", xml)


def _with_arrays(tex: str) -> str:
    """Word aligns the lines of `aligned` at each `&`, but LibreOffice prints the sign. Both can align an array."""
    # The spare column keeps pandoc from taking the array for `aligned` again.
    tex = tex.replace(r"\begin{aligned}", r"\begin{array}{rll}").replace(r"\end{aligned}", r"\end{array}")
    # LibreOffice also marks an operator as a fault unless something stands before it, if only a zero-width space.
    return re.sub(r"(?<= & )(?=\{?(?:[-+=<>]|\\(?:approx|equiv|[gl]eq)))", "\\\\text{\u200b}", tex)


def _mathml(formula: Element) -> str:
    for token in formula.iter():
        # Raw MathML may hold HTML, which would end the paragraph.
        if token.tag in ("mi", "mn", "mo", "mtext") and len(token):
            token.text = text_of(token)
            del token[:]
    alone = copy(formula)
    alone.tail = None
    return tostring(alone, encoding="unicode", short_empty_elements=False)
