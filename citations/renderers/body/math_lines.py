"""Where a long formula may go on in the next line, since browsers break no MathML."""

from xml.etree.ElementTree import Element, tostring

_BREAK_BEFORE = set("=<>≤≥≈≠≡∝∼+−-±×·⋅→⇒⇔⟹")
_SHORT = 16  # a formula of so many characters fits any line, and is kept together


def pieces_of(row: Element) -> tuple[str, ...]:
    """Cut the row before its relations and operators, as TeX may."""
    is_long = len("".join(row.itertext())) > _SHORT
    pieces = [""]
    follows_operand = False
    for element in row:
        if is_long and follows_operand and element.text in _BREAK_BEFORE:
            element.set("form", "infix")  # or it is spaced as the sign of what follows
            pieces.append("")
        pieces[-1] += tostring(element, encoding="unicode", short_empty_elements=False)
        follows_operand = element.tag != "mo" or element.text in (")", "]", "|")
    return tuple(pieces)
