"""TeX to MathML, which browsers set without scripts or web fonts, and from which pandoc makes Word's equations.

latex2mathml does the work. It passes on what it does not know and writes some MathML that browsers have dropped, so
the TeX is prepared for it and its result is checked and mended.
"""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from citations.renderers.body.math_mending import ARGUMENTS, mend
from citations.renderers.body.tex import NotTypeset, prepared, unescaped, without_tag

MAX_LENGTH = 10_000


class Equation(NamedTuple):
    row: Element
    number: str  # what `\tag` gives, with its brackets


def to_mathml(tex: str, is_display: bool) -> Equation:
    if len(tex) > MAX_LENGTH:
        raise NotTypeset(f"it is past the limit of {MAX_LENGTH:,} characters")
    try:
        return _equation(unescaped(tex), is_display)
    except NotTypeset:
        if unescaped(tex) == tex or not is_display:
            raise
        return _equation(tex, is_display)  # its `\\ab` was a line break after all


def _equation(tex: str, is_display: bool) -> Equation:
    tex, number = without_tag(tex)
    tex = prepared(tex)
    row = _converted(tex, is_display)
    if any(element.get("linebreak") for element in row):  # browsers break lines only between the rows of a table
        row = _converted(rf"\begin{{matrix}}{tex}\end{{matrix}}", is_display)
        row[0].set("displaystyle", "true")
    for element in list(row.iter()):
        _check(element)
        mend(element)
    return Equation(row, number)


def _converted(tex: str, is_display: bool) -> Element:
    try:
        return convert_to_element(tex, display="block" if is_display else "inline")[0]
    except Exception as error:  # the library's errors share no base class
        raise NotTypeset("its TeX is not well formed") from error


def _check(element: Element) -> None:
    if element.tag == "mi" and (element.text or "").startswith("\\"):
        raise NotTypeset(f"the command {element.text} is not known")
    if len(element) < ARGUMENTS.get(element.tag, 0):
        raise NotTypeset("a command in it lacks an argument")
