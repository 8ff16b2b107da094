"""What a vendor's export adds that is neither the report's words nor a citation."""

import json
import re

from markdown_it.utils import EnvType

from citation_syntax.marker import Kind, Marker

OPENERS = ("<img", "<div", "<span", "⁂", "\ue200", 'entity["', "image_group{", "[cite_")
_HIDDEN_MARKERS = r"""<span style=["']display: ?none;?["']>((?:\s*\[\^?[\w.-]+])+)\s*</span>"""
_ENTITY = r'\ue200(?:product_)?entity\ue202(\[[^\ue200\ue201\n`]*])\ue201|entity(\["[a-z_]+", ?"[^][\n`]*])'
_URL = r"\ue200(?:url|video|link_title)\ue202([^\ue200-\ue202\n`]*)[^\ue200\ue201\n`]*\ue201"
_WORDLESS = (
    r"""<img src=["']https://r2cdn\.perplexity\.ai/pplx-[^<>\n]*>"""
    r"|<div[^<>\n]*>⁂</div>|\A⁂\Z"
    r'|\ue200image_group\ue202[^\ue200\ue201`]*\ue201|image_group\{"[^{}\n`]*}'
    r"|\[cite_(?:start|end)]"
)


def read(text: str, start: int, end: int, env: EnvType) -> Marker | None:
    if found := re.compile(_HIDDEN_MARKERS).match(text, start, end):
        return _marker(found[0], keys=tuple(re.findall(r"[\w.-]+", found[1])))
    if (found := re.compile(_ENTITY).match(text, start, end)) and (name := _name_in(found[1] or found[2])):
        return _marker(found[0], shown=name)
    if found := re.compile(_URL).match(text, start, end):
        return _marker(found[0], shown=found[1])
    found = re.compile(_WORDLESS).match(text, start, end)
    return _marker(found[0]) if found else None


def _name_in(entity: str) -> str:
    """Read `["company","Acme","a maker"]`."""
    try:
        return str(json.loads(entity)[1])
    except (ValueError, IndexError, RecursionError):
        return ""


def _marker(written: str, keys: tuple[str, ...] = (), shown: str = "") -> Marker:
    return Marker(written, Kind.FURNITURE, keys, dialect="furniture", shown=shown)
