"""A Word file's ZIP archive, and what in it does not reach the report. Pandoc drops things without a word."""

import html
import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from xml.dom.minidom import Document, Element, parseString
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from citations.files import REPORT_LIMIT, SOURCE_LIMIT, check_size, read_bytes
from citations.model import CitationsError, Diagnostic, Place, Severity

_BODY_PART = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_MARGIN_PART = re.compile(r"word/(header|footer|comments)\d*\.xml")
_DRAWING_PART = re.compile(r"word/(charts/chart|diagrams/data|embeddings/)[^/]+")
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError, ExpatError)
_PASTE_AS_PICTURE = "to keep it, cut it in Word and paste it back as a picture, in line with the text"


class WordFile:
    def __init__(self, path: Path) -> None:
        self._place = Place(str(path))
        data = read_bytes(path, REPORT_LIMIT)
        try:
            self._parts = _unpack(data, path)
            self._body = self._parse(_BODY_PART)
            self._margins = self._parse(_MARGIN_PART)
        except CitationsError:
            raise
        except _DAMAGE as error:
            advice = "open it in Word, and save it as .docx without a password"
            raise CitationsError(f"{path}: not a Word file, or a damaged one; {advice}") from error
        # Pandoc would show what the writer formatted as hidden.
        self._hidden_text = "".join(_take_text(run) for run in self._in_body("w:r") if _is_hidden(run))

    def _parse(self, names: re.Pattern[str]) -> dict[str, Document]:
        return {name: parseString(data) for name, data in self._parts.items() if names.fullmatch(name)}

    def _in_body(self, tag: str) -> list[Element]:
        return [element for document in self._body.values() for element in document.getElementsByTagName(tag)]

    def picture(self, address: str) -> bytes | None:
        return self._parts.get(f"word/{address}") or self._parts.get(address)

    def save_without_hidden_text(self, path: Path) -> None:
        with ZipFile(path, "w") as archive:
            for name, data in self._parts.items():
                archive.writestr(name, self._body[name].toxml(encoding="utf-8") if name in self._body else data)

    def left_out(self) -> Iterator[Diagnostic]:
        """Yield what is no part of the text that a reader of the Word file reads."""
        texts = {"hidden text": self._hidden_text}
        for name, document in self._margins.items():
            texts[Path(name).stem] = " ".join(map(_text_of, document.getElementsByTagName("w:p")))
        texts["tracked deletions"] = "".join(_text_of(change, "w:delText") for change in self._in_body("w:del"))
        for label, text in texts.items():
            if text.strip():
                message = f"left out the Word file's {label}: {text.strip()}"
                yield Diagnostic("removed_text", Severity.INFO, message, *self._place)

    def lost_in(self, markdown: str, pictures_shown: int) -> Iterator[Diagnostic]:
        """Yield what a reader of the Word file sees, and a reader of the Markdown does not."""
        if lost := list(_missing(map(_content, self._in_body("w:t")), markdown)):
            message = f"could not convert this text; in Word, move it to a plain paragraph: {' '.join(lost)}"
            yield Diagnostic("removed_text", Severity.WARNING, message, *self._place)
        drawings = list(filter(_DRAWING_PART.fullmatch, self._parts))
        if (pictures := len(self._in_body("a:blip"))) > pictures_shown:
            drawings.append(f"{pictures - pictures_shown} of the {pictures} pictures")
        for drawing in drawings:
            message = f"could not convert {drawing}; {_PASTE_AS_PICTURE}"
            yield Diagnostic("missing_image", Severity.WARNING, message, *self._place)


def _unpack(data: bytes, path: Path) -> dict[str, bytes]:
    with ZipFile(BytesIO(data)) as archive:
        archive.getinfo("[Content_Types].xml")  # every Office file has it
        check_size(sum(part.file_size for part in archive.infolist()), SOURCE_LIMIT, f"{path}, unpacked")
        return {name: archive.read(name) for name in archive.namelist()}


def _is_hidden(run: Element) -> bool:
    switches = run.getElementsByTagName("w:vanish")
    own = (switch for switch in switches if switch.parentNode in run.childNodes)  # not those in a text box of the run
    return any(switch.getAttribute("w:val") not in ("0", "false", "off") for switch in own)


def _take_text(run: Element) -> str:
    text = _text_of(run)
    run.childNodes.clear()
    return text


def _text_of(element: Element, tag: str = "w:t") -> str:
    return "".join(map(_content, element.getElementsByTagName(tag)))


def _content(element: Element) -> str:
    return "".join(node.nodeValue or "" for node in element.childNodes)


def _missing(texts: Iterator[str], markdown: str) -> Iterator[str]:
    """Yield the texts whose letters and digits are not in the Markdown, where most of them come in this order."""
    whole, position = _letters(html.unescape(markdown)), 0
    for text in texts:
        letters = _letters(text)
        found = whole.find(letters, position)
        if found < 0:
            found = whole.find(letters)
        if found < 0:
            yield text
        else:
            position = found


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)
