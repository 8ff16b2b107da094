"""Putting a report's own image files inside the document, and saying which could not be."""

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape, unescape
from itertools import product
from pathlib import Path
from urllib.parse import unquote

from citations.model import CitationsError, Diagnostic, Severity
from citations.renderers.body.places import Places

IMAGES_LIMIT = 128 * 2**20
_SIGNATURES = {
    "png": rb"\x89PNG\r\n",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"(?s)RIFF....WEBP",
    "avif": rb"(?s)....ftypavi[fs]",
    "svg+xml": rb"(?s)(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE svg[^>]*>)*+<svg[\s>]",
}
# Every tag, as nh3 writes them, so that the text of an attribute is never taken for an image.
_TAG = re.compile(r'<(\w+)((?: [\w-]+="[^"]*")*)>')
_ATTRIBUTE = re.compile(r' ([\w-]+)="([^"]*)"')


class _LeftOut(Exception):
    """Its message says why."""


def is_remote(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


class Images:
    def __init__(self, notice: str, keeps_remote: bool) -> None:
        self._notice, self._keeps_remote = notice, keeps_remote
        self._size = 0
        self.diagnostics: list[Diagnostic] = []

    def embed(self, html: str, chapters: Sequence[Places]) -> str:
        """Take sanitised HTML that came from one of the chapters."""
        if "<img" not in html:
            return html
        return _TAG.sub(lambda tag: self._image(tag[2], chapters) if tag[1] == "img" else tag[0], html)

    def _image(self, written: str, chapters: Sequence[Places]) -> str:
        attributes = dict(_ATTRIBUTE.findall(written))
        if element := attributes.get("data-removed"):
            message = f"left out <{element}>, which raw HTML may not hold"
            return self._left_out(element, message, chapters, [f"<{element}"])
        source, description = unescape(attributes.get("src", "")), unescape(attributes.get("alt", ""))
        name = unquote(re.split("[?#]", source)[0])
        try:
            attributes["src"] = escape(self._source(source, name, chapters))
        except _LeftOut as cause:
            # The folders in a path are not for the reader to see.
            label = description or re.split(r"[/\\]", name)[-1] or "?"
            spellings = [source, name, f"![{description}]", "<img"]
            return self._left_out(label, f"left out the image {name or label}: {cause}", chapters, spellings)
        return "<img" + "".join(f' {attribute}="{value}"' for attribute, value in attributes.items()) + ">"

    def _left_out(self, label: str, message: str, chapters: Sequence[Places], spellings: Sequence[str]) -> str:
        found = (chapter.find(spelling) for spelling, chapter in product(spellings, chapters))
        place = next(filter(None, found), chapters[0].line(0))
        self.diagnostics.append(Diagnostic("missing_image", Severity.WARNING, message, *place))
        return f"<mark>{escape(self._notice.format(label))}</mark>"

    def _source(self, source: str, name: str, chapters: Sequence[Places]) -> str:
        if source.lower().startswith("data:image/") or (is_remote(source) and self._keeps_remote):
            return source
        if is_remote(source):
            raise _LeftOut("a Word file takes no image from the web")
        # On Windows, even to resolve `//host/file` would contact that host.
        if not name or name.replace("\\", "/").startswith("//"):
            raise _LeftOut("its address is neither a relative path nor an http(s) URL")
        # The footnotes come from all the chapters.
        owners = (c for c in chapters if chapters[1:] and (source in c.source.text or name in c.source.text))
        file = next(owners, chapters[0]).source.file
        if file == "<stdin>":
            raise _LeftOut("standard input has no folder to find it in")
        try:
            return self._data_url(Path(file).parent.resolve(), name)
        except CitationsError:
            raise
        except (OSError, ValueError, RuntimeError) as error:  # also a NUL in the name, or a loop of links
            raise _LeftOut("the file cannot be read") from error

    def _data_url(self, folder: Path, name: str) -> str:
        path = (folder / name).resolve()
        if not path.is_relative_to(folder):
            raise _LeftOut("it is outside the report's folder")
        if not path.is_file():
            raise _LeftOut("there is no such file")
        with path.open("rb") as file:
            start = file.read(4096)
        if not (kind := next((kind for kind, magic in _SIGNATURES.items() if re.match(magic, start)), None)):
            raise _LeftOut("it is not PNG, JPEG, GIF, WebP, AVIF or SVG")
        self._size += path.stat().st_size
        if self._size > IMAGES_LIMIT:
            raise CitationsError(f"the report's images are past the limit of {IMAGES_LIMIT >> 20} MiB in all")
        return f"data:image/{kind};base64,{b64encode(path.read_bytes()).decode()}"
