"""A Word file as its parts: it is a zip archive of XML files and pictures."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

Parts = dict[str, bytes]
DOCUMENT = "word/document.xml"
FOOTNOTES = "word/footnotes.xml"
SETTINGS = "word/settings.xml"
STYLES = "word/styles.xml"
RELATIONSHIPS = "word/_rels/document.xml.rels"
PROPERTIES = "docProps/core.xml"
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"  # Word's namespace, as ElementTree writes it


def read_parts(docx: bytes) -> Parts:
    with ZipFile(BytesIO(docx)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_parts(parts: Parts) -> bytes:
    docx = BytesIO()
    with ZipFile(docx, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return docx.getvalue()
