"""A Word file as a draft: pandoc's Markdown of it, and its pictures."""

import json
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import quote

from citations.cli.word_file import WordFile
from citations.model import Diagnostic
from citations.pandoc import run_pandoc

Node = dict[str, Any]  # of pandoc's JSON: its type under "t", and its content under "c"

_MEDIA_SUBTYPES = {"jpg": "jpeg", "svg": "svg+xml", "tif": "tiff"}
_TITLE_FIELDS = ("title", "subtitle", "author", "date", "abstract")


class Converted(NamedTuple):
    markdown: str
    pictures: dict[Path, bytes]
    diagnostics: list[Diagnostic]


def convert_word_file(path: Path, picture_folder: Path | None) -> Converted:
    """`picture_folder` lies beside the finished report. Without one, each picture becomes a data URL."""
    file, purpose = WordFile(path), f"reading {path}"
    pictures = _Pictures(file, picture_folder)
    document = json.loads(_pandoc_json(file, purpose), object_hook=pictures.relocate)
    document["blocks"] = [*_title_blocks(document["meta"]), *document["blocks"]]
    writing = ["--sandbox", "--from=json", "--to=gfm", "--wrap=none", "--eol=lf"]
    markdown = run_pandoc(writing, json.dumps(document), purpose).decode()
    return Converted(markdown, pictures.files, [*file.lost_in(markdown, pictures.count), *file.left_out()])


def _pandoc_json(file: WordFile, purpose: str) -> bytes:
    with TemporaryDirectory() as folder:
        copy = Path(folder, "draft.docx")
        file.save_without_hidden_text(copy)
        # In the sandbox pandoc fetches nothing that the file links to.
        return run_pandoc(["--sandbox", "--from=docx", "--to=json", str(copy)], "", purpose)


class _Pictures:
    """Takes each picture that the text shows out of the Word file."""

    def __init__(self, file: WordFile, folder: Path | None) -> None:
        self._file, self._folder = file, folder
        self.count = 0
        self.files: dict[Path, bytes] = {}

    def relocate(self, node: Node) -> Node:
        if node.get("t") != "Image":
            return node
        _, description, (address, title) = node["c"]
        self.count += 1
        if data := self._file.picture(address):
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
