"""Word's sections, which hold the page's size, margins, headers and footers. Lengths are in twips."""

import re
from dataclasses import dataclass
from itertools import count

from citations.renderers.word.nodes import Node, block_xml

# Its height is one point, so that it seldom needs a page of its own.
_BREAK = '<w:p><w:pPr><w:spacing w:before="0" w:after="0" w:line="20" w:lineRule="exact"/>{}</w:pPr></w:p>'
_MARK = r"<!--end of (upright|turned) pages-->"
_LETTER_PAPER = {"w": 12240, "h": 15840}  # which Word takes where a file names no size
_INCH = 1440
_TWIPS = {"": 1, "pt": 20, "pc": 240, "pi": 240, "in": _INCH, "cm": _INCH / 2.54, "mm": _INCH / 25.4}


@dataclass(frozen=True)
class TextArea:
    width: int
    height: int


def text_area(section: str) -> TextArea:
    """Take the XML of a section's properties."""
    width = _page_length(section, "w") - _margin(section, "left") - _margin(section, "right")
    height = _page_length(section, "h") - _margin(section, "top") - _margin(section, "bottom")
    width -= _length(section, "pgMar", "gutter", 0)
    columns = _length(section, "cols", "num", 1) or 1
    return TextArea(max(width // columns, _INCH), max(height, _INCH))


def turned(section: str) -> str:
    """Return the section in landscape. One that is so already, or that names no page size, stays as it is."""
    width, height = _page_length(section, "w"), _page_length(section, "h")
    if width >= height:
        return section
    return re.sub("<w:pgSz [^>]*/>", f'<w:pgSz w:w="{height}" w:h="{width}" w:orient="landscape"/>', section)


def last_section(document: str) -> str:
    """Return the properties of the last section, without any tracked change to them."""
    document = re.sub("(?s)<w:sectPrChange .*?</w:sectPrChange>", "", document)
    start = document.rfind("<w:sectPr")
    found = re.match("(?s)<w:sectPr.*</w:sectPr>", document[start:])
    return found[0] if found else "<w:sectPr></w:sectPr>"


def section_end(is_turned: bool) -> Node:
    """A mark for `with_sections`, since only pandoc's output says how to refer to the headers and footers."""
    return block_xml(f"<!--end of {'turned' if is_turned else 'upright'} pages-->")


def with_sections(document: str) -> str:
    """Make a section at each mark in pandoc's XML. The last mark must end the text."""
    first = last_section(document)
    later = _continued(first)
    *pieces, _ = re.split(_MARK, document)
    texts, orientations = pieces[::2], pieces[1::2]
    written = []
    for number, text, orientation in zip(count(1), texts, orientations):
        section = first if number == 1 else later
        if orientation == "turned":
            section = turned(section)
        written += [text, section if number == len(texts) else _BREAK.format(section)]
    return "".join(written) + "</w:body></w:document>"


def _continued(section: str) -> str:
    """A later section starts on the next page, has no title page, and counts its pages and footnotes on."""
    section = re.sub('<w:(?:type|titlePg|numRestart(?= w:val="eachSect"))(?: [^>]*)?/>', "", section)
    return re.sub('(<w:pgNumType[^>]*) w:start="[^"]*"', r"\1", section)


def _page_length(section: str, side: str) -> int:
    return _length(section, "pgSz", side, _LETTER_PAPER[side])


def _margin(section: str, side: str) -> int:
    return _length(section, "pgMar", side, _INCH)


def _length(section: str, element: str, attribute: str, default: int) -> int:
    found = re.search(rf'<w:{element}\b[^>]* w:{attribute}="-?(\d+(?:\.\d+)?)({"|".join(_TWIPS)})"', section)
    return round(float(found[1]) * _TWIPS[found[2]]) if found else default
