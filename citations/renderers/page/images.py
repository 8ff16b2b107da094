"""Putting a report's own image files inside the document."""

import re
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from citations.document import Chapter
from citations.model import CitationsError

IMAGES_LIMIT = 128 * 2**20
_SIGNATURES = {
    "png": rb"\x89PNG\r\n",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"(?s)RIFF....WEBP",
    "avif": rb"(?s)....ftypavi[fs]",
    "svg+xml": rb"(?s)(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE svg[^>]*>)*+<svg[\s>]",
}


def is_remote(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


class Images:
    def __init__(self, keeps_remote: bool) -> None:
        self._keeps_remote = keeps_remote
        self._size = 0

    def source(self, chapters: Iterable[Chapter], written: str) -> str | None:
        """Return what the `src` of an image becomes, or None if only its description can be shown."""
        if written.lower().startswith("data:image/"):
            return written
        if is_remote(written):
            return written if self._keeps_remote else None
        name = unquote(re.split("[?#]", written)[0])
        folders = (Path(chapter.source.file).parent for chapter in chapters if chapter.source.file != "<stdin>")
        return next(filter(None, (self._embedded(folder, name) for folder in folders)), None)

    def _embedded(self, folder: Path, name: str) -> str | None:
        if name.replace("\\", "/").startswith("//"):
            return None  # on Windows, even to resolve it would contact that host
        try:
            path = (folder / name).resolve()
            if not path.is_relative_to(folder.resolve()) or not path.is_file():
                return None
            with path.open("rb") as file:
                start = file.read(4096)
            if not (kind := next((kind for kind, magic in _SIGNATURES.items() if re.match(magic, start)), None)):
                return None
            self._size += path.stat().st_size
            if self._size > IMAGES_LIMIT:
                return None
            return f"data:image/{kind};base64,{b64encode(path.read_bytes()).decode()}"
        except (OSError, ValueError, RuntimeError):  # unreadable, a NUL in the name, a loop of links
            return None

    def check_size(self) -> None:
        """Apart from `source`, since nh3 swallows what its callback raises."""
        if self._size > IMAGES_LIMIT:
            raise CitationsError(f"the report's images are past the limit of {IMAGES_LIMIT >> 20} MiB in all")
