"""Pictures in a form that every version of Word shows, at a size that fits."""

import binascii
import re
from base64 import b64decode, b64encode
from xml.etree.ElementTree import Element

from citations.renderers.word import nodes
from citations.renderers.word.losses import Losses
from citations.renderers.word.nodes import Node
from citations.renderers.word.rasterising import NotRasterised, rasterised

_SVG = "data:image/svg+xml;base64,"
_EMUS_IN_A_TWIP = 635
_SHARE_OF_PAGE = 0.85  # of its height, which leaves room for a heading or a caption
_ROOM = r"(?s)<!--room (\d+)-->(.*?)(?=</w:drawing>|<!--room |\Z)"
_EXTENT = r'(<(?:wp:extent|a:ext) )cx="(\d+)" cy="(\d+)"'


def picture(image: Element, room: int, losses: Losses) -> list[Node]:
    """Take an <img> with the picture in its address, and the width in twips that it may fill."""
    address, size = image.get("src", ""), _stated_size(image)
    if address.startswith(_SVG):
        address, natural_size = _as_png(image, losses)
        size = size or natural_size
    elif address.startswith("data:image/avif"):
        losses.add(image, "left out this AVIF image, which Word cannot show; save it as PNG or JPEG")
        return [nodes.highlighted([nodes.text(f"[{image.get('alt') or 'AVIF'}]")])]
    losses.note_given(image, address)
    description = [nodes.text(image.get("alt", ""))]
    node = nodes.node("Image", [["", [], size], description, [address, image.get("title", "")]])
    return [nodes.inline_xml(f"<!--room {room}-->"), node]


def with_pictures_fitted(xml: str, page_height: int) -> str:
    """Shrink each picture in pandoc's XML to its room. Pandoc minds neither a cell's width nor the page's height."""

    def fitted(marked: re.Match[str]) -> str:
        return re.sub(_EXTENT, lambda extent: _shrunk(extent, int(marked[1]), page_height), marked[2])

    # Pandoc describes a picture by its address, which here is the whole picture again.
    xml = re.sub(r'(<pic:cNvPr [^>]*?descr=")data:[^"]*', r"\1", xml)
    # Where no distance from the text is given, LibreOffice takes one that pushes a picture out of its cell.
    xml = xml.replace("<wp:inline>", '<wp:inline distT="0" distB="0" distL="0" distR="0">')
    return re.sub(_ROOM, fitted, xml)


def _shrunk(extent: re.Match[str], room: int, page_height: int) -> str:
    width, height = int(extent[2]) or 1, int(extent[3]) or 1
    scale = min(1, room * _EMUS_IN_A_TWIP / width, _SHARE_OF_PAGE * page_height * _EMUS_IN_A_TWIP / height)
    return f'{extent[1]}cx="{round(width * scale)}" cy="{round(height * scale)}"'


def _stated_size(image: Element) -> list[list[str]]:
    """Return the width, or else the height, so that the picture keeps its proportions."""
    for side in ("width", "height"):
        styled = re.search(rf"(?<![\w-]){side}: ?([^;]*)", image.get("style", ""))
        length = styled[1] if styled else image.get(side, "")
        if re.fullmatch(r"[1-9]\d{0,3}(?:\.\d+)?(?:px|%|cm|mm|in)?", length):
            return [[side, length]]
    return []


def _as_png(image: Element, losses: Losses) -> tuple[str, list[list[str]]]:
    """Return the address and size of a PNG in place of an SVG, which older Word, WPS and LibreOffice leave blank."""
    svg_address = image.attrib["src"]
    try:
        drawn = rasterised(b64decode(svg_address.removeprefix(_SVG)))
    except (NotRasterised, binascii.Error) as cause:
        losses.add(image, f"this SVG picture shows only in recent versions of Word, because {cause}")
        return svg_address, []
    return f"data:image/png;base64,{b64encode(drawn.png).decode()}", [["width", f"{drawn.width:.0f}px"]]
