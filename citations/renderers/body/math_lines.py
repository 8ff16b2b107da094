"""Where a long formula may go on in the next line, since browsers break no MathML."""

from xml.etree.ElementTree import Element, tostring

_BREAK_BEFORE = set("=<>≤≥≈≠≡∝∼+−-±×·⋅→⇒⇔⟹")
_SHORT = 16  # characters that fit any line, and so are kept together


def pieces_of(row: Element) -> tuple[str, ...]:
    """Cut the row before its relations and operators, as TeX may."""
    pieces, piece, length = [], "", 0
    follows_operand = False
    for element in row:
        is_operator = not len(element) and element.text in _BREAK_BEFORE
        if is_operator and follows_operand and length >= _SHORT:
            element.set("form", "infix")  # or it is spaced as the sign of what follows
            pieces.append(piece)
            piece, length = "", 0
        piece += tostring(element, encoding="unicode", short_empty_elements=False)
        length += len("".join(element.itertext()))
        follows_operand = element.tag != "mo" or element.text in (")", "]")
    return (*pieces, piece)
