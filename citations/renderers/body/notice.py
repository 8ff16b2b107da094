"""The notice at the top of a blocked report, with a link to each fault."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from markdown_it.token import Token

from citations.model import Diagnostic, Place, Severity
from citations.renderers.body import building
from citations.renderers.body.callouts import callout_class, callout_title
from citations.renderers.body.phrases import Words
from citations.renderers.body.sanitising import STAMP

_HTML_BLOCKS = ("html_block", "written")
_FOLDERS = re.compile(r"(?<![^\s(\"'])(?:[A-Za-z]:\\|/)(?:[^/\\:;,\n]+[/\\])+")


class Notice:
    def __init__(self, diagnostics: Iterable[Diagnostic], words: Words) -> None:
        self._words = words
        self._faults = [diagnostic for diagnostic in diagnostics if diagnostic.severity is Severity.ERROR]
        self._places = {_place_of(fault) for fault in self._faults}
        self._lines = {place.line - 1 for place in self._places}  # as in a token's map, of any chapter
        self._anchors: dict[Place, str] = {}

    def may_mark(self, block: Sequence[Token]) -> bool:
        """Tell whether a fault is on one of the block's lines."""
        lines = range(*block[0].map) if block and block[0].map else ()
        return not self._lines.isdisjoint(lines)

    def mark(self, tokens: Sequence[Token], file: str) -> None:
        """Put an anchor at each fault of a chapter: at its marker, or else at the block on its line."""
        if not self._faults:
            return
        for token in tokens:
            if token.children:
                token.children = [marked for child in token.children for marked in self._with_anchor(child)]
        blocks = [token for token in tokens if token.map and (token.children or token.type in _HTML_BLOCKS)]
        first_lines = [block.map[0] + 1 for block in blocks if block.map]
        unmarked = (place for place in self._places if place.file == file and place not in self._anchors)
        by_block: dict[int, list[Place]] = {}
        for place in sorted(unmarked) if blocks else ():
            by_block.setdefault(max(bisect_right(first_lines, place.line) - 1, 0), []).append(place)
        for index, places in by_block.items():
            _put_first(self._anchor(*places), blocks[index])

    def _with_anchor(self, token: Token) -> list[Token]:
        place = token.meta.get("place") if token.type == "citation_orphan" else None
        is_fault = place in self._places and place not in self._anchors
        return [self._anchor(place), token] if place and is_fault else [token]

    def _anchor(self, *places: Place) -> Token:
        # A heading's anchor has no colon, so this id is free.
        name = f"fault:{len(self._anchors) + 1}"
        self._anchors.update(dict.fromkeys(places, name))
        return building.html(f'<span id="{STAMP}{name}" class="{STAMP}fault"></span>')

    def tokens(self) -> list[Token]:
        """Return the notice, once every chapter is marked."""
        if not self._faults:
            return []
        names_files = len({fault.file for fault in self._faults}) > 1
        items = [token for fault in self._faults for token in self._item(fault, names_files)]
        title = callout_title([building.text(self._words.blocked.format(len(self._faults)))])
        content = [*title, *building.block("bullet_list", "ul", items)]
        return building.block("blockquote", "blockquote", content, f"{callout_class('caution')} blocked")

    def _item(self, fault: Diagnostic, names_file: bool) -> list[Token]:
        where = self._words.line.format(fault.line)
        if names_file:
            where = f"{PurePath(fault.file).name}, {where}"
        anchor = self._anchors.get(_place_of(fault))
        label = building.link(f"#{anchor}", where) if anchor else [building.text(where)]
        message = _FOLDERS.sub("", fault.message)  # the folders in a path are not for the reader to see
        return building.block("list_item", "li", [building.inline([*label, building.text(f": {message}")])])


def _put_first(anchor: Token, block: Token) -> None:
    if block.children:
        block.children.insert(0, anchor)
    else:
        block.content = anchor.content + block.content


def _place_of(fault: Diagnostic) -> Place:
    return Place(fault.file, fault.line, fault.column)
