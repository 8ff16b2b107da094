"""Reading a firm's template. It is often an earlier report, of which nothing but the look may reach the next client."""

import re
import zlib
from io import BytesIO
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from citations.model import CitationsError
from citations.renderers.word.package import DOCUMENT, RELATIONSHIPS, SETTINGS, STYLES, Parts, W, read_parts
from citations.renderers.word.sections import last_section

SIZE_LIMIT = 128 * 2**20  # unpacked
_OWN_CONTENT = ("docProps/", "word/comments", "word/endnotes", "word/footnotes", "word/_rels/settings")
# Paths on the firm's machines, the values of its macros, and mentions of the notes that go.
_OWN_SETTINGS = rb"(?s)<w:(?:attachedTemplate|footnote|endnote) [^>]*/>|<w:(docVars|mailMerge)>.*?</w:\1>"


def read_reference_doc(path: Path) -> Parts:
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
    parts = {name: content for name, content in parts.items() if not name.startswith(_OWN_CONTENT)}
    parts[DOCUMENT] = _without_text(parts[DOCUMENT].decode()).encode()
    if SETTINGS in parts:
        parts[SETTINGS] = re.sub(_OWN_SETTINGS, b"", parts[SETTINGS])
    return _without_unused_parts(parts)


def _check_size(path: Path, content: bytes) -> None:
    with ZipFile(BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > SIZE_LIMIT:
            raise CitationsError(f"{path}: the reference document is past the limit of {SIZE_LIMIT >> 20} MiB")


def _check_is_word(parts: Parts) -> None:
    for name, root in ((DOCUMENT, "document"), (STYLES, "styles")):
        xml = parts[name].decode()
        if ElementTree.fromstring(xml).tag != W + root or f"</w:{root}>" not in xml:
            raise BadZipFile(f"{name} is not as Word writes it")


def _without_text(document: str) -> str:
    """Leave only the last section, as the earlier ones are a cover's, with the headers that it takes over from them."""
    references = re.findall(r'(<w:(\w+)Reference [^>]*w:type="(\w+)"[^>]*/>)', document)
    latest = {(place, pages): xml for xml, place, pages in references}
    properties = re.sub(r"^<w:sectPr[^>]*>|<w:(?:header|footer)Reference [^>]*/>", "", last_section(document))
    opening = document.partition("<w:body")[0]
    return f"{opening}<w:body><w:sectPr>{''.join(latest.values())}{properties}</w:body></w:document>"


def _without_unused_parts(parts: Parts) -> Parts:
    """Pandoc would copy every header and picture, also those of the text that has gone."""

    def if_used(relationship: re.Match[bytes]) -> bytes:
        name = re.search(rb' Id=("[^"]*")', relationship[0])
        return relationship[0] if name and name[1] in parts[DOCUMENT] else b""

    kept = dict(parts)
    if RELATIONSHIPS in parts:
        kept[RELATIONSHIPS] = re.sub(rb"<Relationship [^>]*/>", if_used, parts[RELATIONSHIPS])
    # Pictures come last, since a header that goes may be the only user of one.
    for prefix in ("word/header", "word/footer", "word/media/"):
        mentions = b"".join(content for name, content in kept.items() if name.endswith(".rels"))
        for name in parts:
            file = PurePosixPath(name).name
            if name.startswith(prefix) and f'{file}"'.encode() not in mentions:
                del kept[name]
                kept.pop(f"word/_rels/{file}.rels", None)
    return kept
