"""TeX to MathML, which browsers set without scripts or web fonts, and from which pandoc makes Word's equations.

latex2mathml does the work. It passes on what it does not know and writes some MathML that browsers have dropped, so
the TeX is prepared for it and its result is checked and mended.
"""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from latex2mathml.commands import MATRICES
from latex2mathml.converter import convert_to_element

from citations.renderers.body.math_mending import ARGUMENTS, mend

MAX_LENGTH = 10_000
# Numbered environments become starred ones, since the library would count from (1) again in each formula.
_ENVIRONMENTS = {
    **dict.fromkeys(("align", "aligned", "alignat", "alignedat", "flalign", "eqnarray", "split"), "align*"),
    **dict.fromkeys(("gather", "gathered", "multline"), "matrix"),
    **dict.fromkeys(("equation", "displaymath", "math"), ""),
    "dcases": "cases",
}
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([A-Za-z]+)(\*?)}(?:(?<=at})\{\d+}|(?<=at\*})\{\d+})?")
_TAG = re.compile(r"\\tag(\*?)\s*\{([^{}]*)}")
_REWRITES = (
    (r"\\label\s*\{[^{}]*}|\\(?:nonumber|notag)\b", ""),
    (r"(?<=\d)( ?)%", r"\1\\%"),  # after a number it is a percent sign, and not a comment that takes the rest
    (r"\\\\\[[\d.]+[a-z]{2}]", r"\\\\"),
    (r"\\bm\b", r"\\boldsymbol"),
)


class NotTypeset(Exception):
    """Its message says why."""


class Equation(NamedTuple):
    row: Element
    number: str  # what `\tag` gives, with its brackets


def to_mathml(tex: str, is_display: bool) -> Equation:
    if len(tex) > MAX_LENGTH:
        raise NotTypeset(f"it is past the limit of {MAX_LENGTH:,} characters")
    tex, number = _without_tag(tex)
    row = _converted(_prepared(tex), is_display)
    if any(element.get("linebreak") for element in row):  # browsers break lines only between the rows of a table
        row = _converted(rf"\begin{{matrix}}{_prepared(tex)}\end{{matrix}}", is_display)
        row[0].set("displaystyle", "true")
    for element in list(row.iter()):
        _check(element)
        mend(element)
    return Equation(row, number)


def _without_tag(tex: str) -> tuple[str, str]:
    """One tag is the formula's number. Several stay, each at the end of its line."""
    tags = list(_TAG.finditer(tex))
    if len(tags) != 1:
        return _TAG.sub(lambda tag: rf"\qquad{tag[0]}", tex), ""
    [tag] = tags
    return _TAG.sub("", tex), tag[2] if tag[1] else f"({tag[2]})"


def _prepared(tex: str) -> str:
    for pattern, replacement in _REWRITES:
        tex = re.sub(pattern, replacement, tex)
    return _ENVIRONMENT.sub(_known_environment, tex)


def _known_environment(written: re.Match[str]) -> str:
    edge, name, star = written.groups()
    if name not in _ENVIRONMENTS and f"\\{name}{star}" not in MATRICES:
        raise NotTypeset(f"the environment {name} is not known")
    known = _ENVIRONMENTS.get(name, name + star)
    return f"\\{edge}{{{known}}}" if known else ""


def _converted(tex: str, is_display: bool) -> Element:
    try:
        return convert_to_element(tex, display="block" if is_display else "inline")[0]
    except Exception as error:  # the library's errors share no base class
        raise NotTypeset("its TeX is not well formed") from error


def _check(element: Element) -> None:
    if element.tag == "mi" and re.match(r"\\[A-Za-z]", element.text or ""):
        raise NotTypeset(f"the command {element.text} is not known")
    if len(element) < ARGUMENTS.get(element.tag, 0):
        raise NotTypeset("a command in it lacks an argument")
