"""What the Word file cannot show as it was meant, each with its place in the report."""

import json
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from citations.model import Code, Diagnostic, Place, Severity
from citations.renderers.word.html_tree import has_class
from citations.renderers.word.markup import PLACE

_CODES: dict[str, Code] = {"img": "missing_image", "math": "not_typeset"}


class Losses:
    def __init__(self, root: Element, places: Sequence[Place], start: Place) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._start = start
        self._places: dict[Element, Place] = {}
        self._given: dict[str, list[Element]] = {}
        place = start
        for element in root.iter() if places else ():
            if element.tag == "span" and has_class(element, PLACE):
                place = places[int(element.attrib["title"])]
            elif element.tag in _CODES:
                self._places[element] = place

    def add(self, element: Element, message: str, code: Code | None = None) -> None:
        """Report a picture or a formula."""
        self._warn(code or _CODES[element.tag], message, self._places.get(element, self._start))

    def note_given(self, element: Element, content: str) -> None:
        """Note the address or the TeX by which a warning of pandoc's would name this picture or formula."""
        self._given.setdefault(content, []).append(element)

    def add_from_log(self, log: bytes) -> None:
        """Take what pandoc's `--log` wrote."""
        warnings = [entry for entry in json.loads(log) if entry["verbosity"] != "INFO"]
        reported = set()
        for warning in warnings:
            subject = warning.get("contents") or warning.get("path") or warning["pretty"]
            if subject in reported:
                continue
            reported.add(subject)
            code, message = _explained(warning["type"], warning["pretty"])
            for element in self._given.get(subject, ()):
                self.add(element, message, code)
            if subject not in self._given:
                self._warn(code, message, self._start)

    def _warn(self, code: Code, message: str, place: Place) -> None:
        self.diagnostics.append(Diagnostic(code, Severity.WARNING, message, *place))


def _explained(kind: str, pandocs_words: str) -> tuple[Code, str]:
    if kind == "CouldNotConvertTeXMath":
        return "not_typeset", "this formula is shown as TeX, because Word has no equation for it; simplify it"
    if kind in ("CouldNotConvertImage", "CouldNotDetermineImageSize", "CouldNotFetchResource"):
        return "missing_image", "this image is damaged, or of a kind that Word may not show; save it as PNG or JPEG"
    return "not_typeset", f"pandoc warns: {' '.join(pandocs_words.split())[:200]}"
