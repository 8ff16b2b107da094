"""The document that gives the Word file its look: ours, or a firm's own with the styles added that it lacks."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from string import Template as Text
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from citations.model import CitationsError
from citations.renderers.word.assets import asset
from citations.renderers.word.package import DOCUMENT, RELATIONSHIPS, STYLES, Parts, read_parts
from citations.renderers.word.sections import last_section

TEMPLATE_LIMIT = 128 * 2**20  # unpacked
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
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
        firms = _firms_parts(reference_doc)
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
        "word/settings.xml": asset("settings.xml"),
    }
    return {name: xml.encode() for name, xml in parts.items()}


def _firms_parts(path: Path) -> Parts:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise CitationsError(f"{path}: cannot read the reference document: {error.strerror}") from error
    try:
        _check_size(path, content)
        parts = read_parts(content)
        _check_is_word(parts)
    except (BadZipFile, zlib.error, RuntimeError, KeyError, UnicodeError, ElementTree.ParseError) as error:
        advice = "save it from Word as a .docx or .dotx file, without a password"
        raise CitationsError(f"{path}: the reference document is not a Word file: {advice}") from error
    return _without_leftovers(parts | {DOCUMENT: _without_text(parts[DOCUMENT].decode()).encode()})


def _check_size(path: Path, content: bytes) -> None:
    with ZipFile(BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > TEMPLATE_LIMIT:
            raise CitationsError(f"{path}: the reference document is past the limit of {TEMPLATE_LIMIT >> 20} MiB")


def _check_is_word(parts: Parts) -> None:
    for name, root in ((DOCUMENT, "document"), (STYLES, "styles")):
        xml = parts[name].decode()
        if ElementTree.fromstring(xml).tag != _W + root or f"</w:{root}>" not in xml:
            raise BadZipFile(f"{name} is not as Word writes it")


def _without_text(document: str) -> str:
    """Leave only the last section, as the earlier ones are a cover's, with the headers that it takes over from them."""
    references = re.findall(r'(<w:(\w+)Reference [^>]*w:type="(\w+)"[^>]*/>)', document)
    latest = {(place, pages): xml for xml, place, pages in references}
    properties = re.sub(r"^<w:sectPr[^>]*>|<w:(?:header|footer)Reference [^>]*/>", "", last_section(document))
    opening = document.partition("<w:body")[0]
    return f"{opening}<w:body><w:sectPr>{''.join(latest.values())}{properties}</w:body></w:document>"


def _without_leftovers(parts: Parts) -> Parts:
    """A template is often an earlier report. Pandoc would copy that one's pictures, headers and properties."""

    def if_used(relationship: re.Match[bytes]) -> bytes:
        name = re.search(rb' Id=("[^"]*")', relationship[0])
        return relationship[0] if name and name[1] in parts[DOCUMENT] else b""

    relationships = re.sub(rb"<Relationship [^>]*/>", if_used, parts.get(RELATIONSHIPS, b""))
    kept = {name: content for name, content in parts.items() if not name.startswith("docProps/")}
    kept[RELATIONSHIPS] = relationships
    for prefix in ("word/header", "word/footer", "word/media/"):
        mentions = b"".join(content for name, content in kept.items() if name.endswith(".rels"))
        for name in [name for name in kept if name.startswith(prefix)]:
            file = name.rpartition("/")[2]
            if f'{file}"'.encode() not in mentions:
                del kept[name]
                kept.pop(f"word/_rels/{file}.rels", None)
    return kept


def _style_ids(styles: bytes) -> dict[str, str]:
    return {
        name.get(f"{_W}val", "").lower(): style.get(f"{_W}styleId", "")
        for style in ElementTree.fromstring(styles).iterfind(f"{_W}style")
        for name in style.iterfind(f"{_W}name")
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
