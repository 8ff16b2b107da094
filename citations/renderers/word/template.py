"""The document that gives the Word file its look: ours, or a firm's own with the styles added that it lacks."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from string import Template as Text
from xml.etree import ElementTree

from citations.renderers.word.assets import asset
from citations.renderers.word.package import DOCUMENT, RELATIONSHIPS, SETTINGS, STYLES, Parts, W
from citations.renderers.word.reference_doc import read_reference_doc
from citations.renderers.word.sections import last_section

# Word substitutes another font of the same language where one is missing.
_EAST_ASIAN = {
    "zh": ("zh-CN", "Microsoft YaHei"),
    "zh-Hant": ("zh-TW", "Microsoft JhengHei"),
    "ja": ("ja-JP", "Yu Gothic"),
    "ko": ("ko-KR", "Malgun Gothic"),
}
_LATIN = {"de": "de-DE", "fr": "fr-FR", "es": "es-ES"}


@dataclass(frozen=True)
class Template:
    parts: Parts
    section: str  # the XML of the page's size and margins
    style_ids: Mapping[str, str]  # by name in lower case

    def style_id(self, name: str) -> str:
        return self.style_ids[name.lower()]


def load_template(reference_doc: Path | None, language: str) -> Template:
    parts = _our_parts(language)
    if reference_doc:
        firms = read_reference_doc(reference_doc)
        parts = firms | {STYLES: _with_missing_styles(firms[STYLES], parts[STYLES])}
    return Template(parts, last_section(parts[DOCUMENT].decode()), _style_ids(parts[STYLES]))


def _our_parts(language: str) -> Parts:
    tag, font = _EAST_ASIAN.get(language, _EAST_ASIAN["zh"])
    styles = Text(asset("styles.xml")).substitute(latin=_LATIN.get(language, "en-US"), asian=tag, font=font)
    parts = {
        STYLES: styles,
        DOCUMENT: asset("document.xml"),
        RELATIONSHIPS: asset("relationships.xml"),
        "word/footer1.xml": asset("footer.xml"),
        SETTINGS: asset("settings.xml"),
    }
    return {name: xml.encode() for name, xml in parts.items()}


def _style_ids(styles: bytes) -> dict[str, str]:
    return {
        name.get(f"{W}val", "").lower(): style.get(f"{W}styleId", "")
        for style in ElementTree.fromstring(styles).iterfind(f"{W}style")
        for name in style.iterfind(f"{W}name")
    }


def _with_missing_styles(theirs: bytes, ours: bytes) -> bytes:
    """Styles match by name, since Word makes up ids in other languages: Normal is "a" in Chinese."""
    their_ids, our_ids = _style_ids(theirs), _style_ids(ours)
    missing = {our_id for name, our_id in our_ids.items() if name not in their_ids}
    new_ids = {
        our_id: their_ids.get(name) or (f"Report{our_id}" if our_id in their_ids.values() else our_id)
        for name, our_id in our_ids.items()
    }
    styles = re.finditer(r'(?s)<w:style [^>]*w:styleId="(\w+)".*?</w:style>', ours.decode())
    added = "".join(style[0] for style in styles if style[1] in missing)
    mention = r'(w:styleId="|<w:(?:basedOn|next) w:val=")(\w+)'
    added = re.sub(mention, lambda found: found[1] + new_ids[found[2]], added)
    return theirs.replace(b"</w:styles>", f"{added}</w:styles>".encode())
