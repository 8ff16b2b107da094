"""Changes to latex2mathml's elements, so that today's browsers and Word show what the TeX says."""

import re
import unicodedata
from collections.abc import Iterable
from html import unescape
from xml.etree.ElementTree import Element, SubElement

from latex2mathml.commands import FUNCTIONS

ARGUMENTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3, "munderover": 3}
_FUNCTION_NAMES = {function.removeprefix("\\") for function in FUNCTIONS}
_WITH_LIMITS = ("lim", "max", "min", "sup", "inf")
_BAR = "\u2015"  # the library's line for `\overline` and `\underline`


def mend(element: Element) -> None:
    """Take each element before its children."""
    if element.text:
        element.text = _text_of(element)
    _group_base(element)
    if element.tag == "mfrac" and element.get("linethickness") == "0":
        _stack(element)
    elif element.tag == "mtd" and len(element) > 1:
        element[:] = [_row(element)]  # Firefox stretches a bracket only within a row
    elif element.tag == "mtable":
        _rule_cells(element)
    elif element.tag in ("mover", "munder") and _is_bar(element[1]):
        element.set("notation", "bar")  # few fonts can stretch one, so the stylesheet draws it
        element[1].text = "‾" if element.tag == "mover" else "_"
    elif element.tag == "msub" and _takes_limits(element[0]):
        element.tag = "munder"
        element[0].set("movablelimits", "true")
    elif element.tag in ("mi", "mo") and element.text in (*_FUNCTION_NAMES, *_WITH_LIMITS):
        element.tag = "mo"  # or `a \sin x` reads "asinx"
        element.attrib.update(lspace="0.167em", rspace="0.167em")
    elif element.tag == "mo" and element.text in ("|", "‖"):
        element.attrib.update(lspace="0", rspace="0")


def _is_bar(element: Element) -> bool:
    return unescape(element.text or "") == _BAR


def _takes_limits(element: Element) -> bool:
    return element.text in _WITH_LIMITS or "movablelimits" in element.attrib


def _group_base(element: Element) -> None:
    """The library puts the brackets of a matrix beside it, where a script takes them for its arguments."""
    extra = len(element) - ARGUMENTS.get(element.tag, len(element))
    if extra > 0:
        element[: extra + 1] = [_row(element[: extra + 1])]


def _row(children: Iterable[Element]) -> Element:
    row = Element("mrow")
    row.extend(list(children))
    return row


def _rule_cells(table: Element) -> None:
    """Only Firefox draws a table's own lines. On each cell, a stylesheet can."""
    column_lines = table.attrib.pop("columnlines", "").split()
    row_lines = table.attrib.pop("rowlines", "").split()
    for row, row_line in zip(table, row_lines, strict=False):
        row.set("rowlines", row_line)
    for row in table:
        for cell, column_line in zip(row, column_lines, strict=False):
            cell.set("columnlines", column_line)


def _text_of(element: Element) -> str:
    text = re.sub(r"&#x\w+;", lambda reference: unescape(reference[0]), element.text or "")
    if element.tag == "mtext":
        return re.sub(r"\\([%_&#${}])", r"\1", text).replace("\\\xa0", "\xa0")
    variant = element.get("mathvariant", "normal")
    if variant != "normal":
        del element.attrib["mathvariant"]
        return "".join(_styled(character, variant) for character in text)
    # A letter that came as a reference is `\mathrm{d}`.
    if element.tag == "mi" and text != element.text and text.isascii():
        element.set("mathvariant", "normal")
    return text


def _styled(character: str, variant: str) -> str:
    """Browsers ignore `mathvariant`, and want Unicode's own bold, script and other letters."""
    letter = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(character, ""))
    style = variant.upper().replace("BOLD-", "BOLD ").replace("-ITALIC", " ITALIC")
    older_style = style.replace("FRAKTUR", "BLACK-LETTER")  # a few letters, such as ℝ, were in Unicode before the rest
    for name in (f"MATHEMATICAL {style} {letter}", f"{older_style} {letter}"):
        try:
            return unicodedata.lookup(name)
        except KeyError:
            continue
    return character


def _stack(fraction: Element) -> None:
    """Word would draw a line in `\\binom`, and so make a fraction of it."""
    rows = [Element("mtr") for _ in fraction]
    for row, part in zip(rows, fraction, strict=True):
        SubElement(row, "mtd").append(part)
    fraction.clear()
    fraction.tag = "mtable"
    fraction.extend(rows)
