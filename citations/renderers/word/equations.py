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

_TOKENS = ("mi", "mn", "mo", "mtext")
_NOTHING = "<m:r><m:rPr><m:nor/></m:rPr><m:t>\u200b</m:t></m:r>"
_MENDS = (
    # Word's schema allows plain text no style, and wants a column's count before its alignment.
    (r"(<m:nor ?/>)(?:<m:(?:sty|scr) [^>]*/>)+", r"\1"),
    (r"(<m:mcJc [^>]*/>)(<m:count [^>]*/>)", r"\2\1"),
    # LibreOffice marks a cell as a fault if it is empty or opens with a relation, as aligned lines do.
    (r"<m:e ?/>", f"<m:e>{_NOTHING}</m:e>"),
    (r"<m:e>(?=<m:r><m:rPr><m:sty [^>]*/></m:rPr><m:t>(?:[=≈≠≡≤≥]|&[lg]t;))", f"<m:e>{_NOTHING}"),
)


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


def with_equations_mended(xml: str) -> str:
    for pattern, replacement in _MENDS:
        xml = re.sub(pattern, replacement, xml)
    return xml


def _with_arrays(tex: str) -> str:
    """Word aligns the lines of `aligned` at each `&`, but LibreOffice prints the sign. Both can align an array."""
    # The spare column keeps pandoc from taking the array for `aligned` again.
    return tex.replace(r"\begin{aligned}", r"\begin{array}{rll}").replace(r"\end{aligned}", r"\end{array}")


def _mathml(formula: Element) -> str:
    for element in list(formula.iter()):
        if element.tag in _TOKENS and len(element):  # raw MathML may hold HTML, which would end the paragraph
            element.text = text_of(element)
            del element[:]
    alone = copy(formula)
    alone.tail = None
    return tostring(alone, encoding="unicode", short_empty_elements=False)
