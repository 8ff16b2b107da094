"""A Word file as a draft: pandoc's Markdown of it, its pictures, and a diagnostic for what has no place in Markdown."""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import quote
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from citations.files import REPORT_LIMIT, SOURCE_LIMIT, check_size, read_bytes
from citations.model import CitationsError, Diagnostic, Place, Severity
from citations.pandoc import run_pandoc

Node = dict[str, Any]  # of pandoc's JSON: its type under "t", and its content under "c"

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TEXT_PARTS = {"header": "the page header", "footer": "the page footer", "comments": "the comments"}
_DRAWING_PARTS = {"charts/chart": "a chart", "diagrams/data": "a SmartArt diagram", "embeddings/ole": "an object"}
_MEDIA_SUBTYPES = {"jpg": "jpeg", "svg": "svg+xml", "tif": "tiff"}
_TITLE_FIELDS = ("title", "subtitle", "author", "date", "abstract")


class Converted(NamedTuple):
    markdown: str
    pictures: dict[Path, bytes]
    diagnostics: list[Diagnostic]


def convert_word_file(path: Path, picture_folder: Path | None) -> Converted:
    """`picture_folder` lies beside the finished report. Without one, each picture becomes a data URL."""
    parts = _read_parts(path)
    pictures = _Pictures(parts, picture_folder)
    purpose = f"reading {path}"
    # In the sandbox pandoc fetches nothing that the file links to.
    tree = run_pandoc(["--sandbox", "--from=docx", "--to=json", str(path.absolute())], "", purpose)
    document = json.loads(tree, object_hook=pictures.relocate)
    document["blocks"] = [*_title_blocks(document["meta"]), *document["blocks"]]
    writing = ["--sandbox", "--from=json", "--to=gfm", "--wrap=none", "--eol=lf"]
    markdown = run_pandoc(writing, json.dumps(document), purpose).decode()
    return Converted(markdown, pictures.files, list(_left_out(parts, Place(str(path)))))


def _read_parts(path: Path) -> dict[str, bytes]:
    data = read_bytes(path, REPORT_LIMIT)
    try:
        with ZipFile(BytesIO(data)) as archive:
            archive.getinfo("[Content_Types].xml")  # every Office file has it
            check_size(sum(part.file_size for part in archive.infolist()), SOURCE_LIMIT, f"{path}, unpacked")
            return {name: archive.read(name) for name in archive.namelist()}
    except (BadZipFile, KeyError, zlib.error, EOFError, RuntimeError) as error:
        advice = "open it in Word, and save it as .docx without a password"
        raise CitationsError(f"{path}: not a Word file, or a damaged one; {advice}") from error


class _Pictures:
    """Takes each picture that the text shows out of the Word file."""

    def __init__(self, parts: dict[str, bytes], folder: Path | None) -> None:
        self._parts, self._folder = parts, folder
        self.files: dict[Path, bytes] = {}

    def relocate(self, node: Node) -> Node:
        if node.get("t") != "Image":
            return node
        _, description, (address, title) = node["c"]
        data = self._parts.get(f"word/{address}") or self._parts.get(address)
        if data:
            address = self._keep(data, PurePosixPath(address).suffix.lower().removeprefix("."))
        # With its size, pandoc would write an <img> tag, and the lines below it would be raw HTML too.
        return {"t": "Image", "c": [["", [], []], description, [address, title]]}

    def _keep(self, data: bytes, kind: str) -> str:
        if not self._folder:
            return f"data:image/{_MEDIA_SUBTYPES.get(kind, kind)};base64,{b64encode(data).decode()}"
        # Every Word file has an image1.png, so the content gives the name.
        name = f"{sha256(data).hexdigest()[:12]}.{kind}"
        self.files[self._folder / name] = data
        return quote(f"{self._folder.name}/{name}", errors="surrogateescape")


def _title_blocks(metadata: dict[str, Node]) -> Iterator[Node]:
    """Pandoc takes the paragraphs in Word's Title, Author and like styles out of the text, so they are put back."""
    for field in _TITLE_FIELDS:
        for block in _blocks_of(metadata[field]) if field in metadata else ():
            is_title = field == "title" and block["t"] == "Para"
            yield {"t": "Header", "c": [1, ["", [], []], block["c"]]} if is_title else block


def _blocks_of(value: Node) -> list[Node]:
    match value["t"]:
        case "MetaInlines":
            return [{"t": "Para", "c": value["c"]}]
        case "MetaList":
            return [block for item in value["c"] for block in _blocks_of(item)]
        case "MetaBlocks":
            return list(value["c"])
    return []


def _left_out(parts: dict[str, bytes], place: Place) -> Iterator[Diagnostic]:
    for name, data in parts.items():
        for prefix, label in _TEXT_PARTS.items():
            if re.fullmatch(rf"word/{prefix}\d*\.xml", name) and (text := _text_of(data)):
                yield Diagnostic("removed_text", Severity.INFO, f"left out {label} of the Word file: {text}", *place)
        for prefix, label in _DRAWING_PARTS.items():
            if name.startswith(f"word/{prefix}"):
                message = f"left out {label} ({name}); in Word, cut it and paste it back as a picture"
                yield Diagnostic("missing_image", Severity.WARNING, message, *place)
    if re.search(rb"<w:(del|ins|moveFrom) ", parts.get("word/document.xml", b"")):
        message = "the Word file has tracked changes; they were read as accepted, so deleted text is left out"
        yield Diagnostic("removed_text", Severity.INFO, message, *place)


def _text_of(part: bytes) -> str:
    try:
        paragraphs = ElementTree.fromstring(part).iter(f"{_WORD}p")
    except ElementTree.ParseError:
        return "(it is damaged)"
    lines = ("".join(run.text or "" for run in paragraph.iter(f"{_WORD}t")) for paragraph in paragraphs)
    return " ".join(lines).strip()
