"""The fields that an entry takes from others, through `xdata` and `crossref`, by biblatex's default rules."""

from collections.abc import Iterable

from citations.sources.readers.bibtex.entries import Entry, Fields

_LONGEST_CHAIN = 20
_DATE_FIELDS = {"date", "year", "month", "day"}
_NEVER_INHERITED = {"ids", "crossref", "xdata", "entrysubtype", "csltype", "shorttitle"}
# biblatex does hand these down, but a chapter with its book's address and authors would merge with the book.
_OF_THE_WHOLE = {"doi", "url", "urldate", "eprint", "eprinttype", "abstract"}
_TITLE_FIELDS = ("title", "subtitle", "titleaddon")
_SERIALS = ("periodical", "article")


class Inheritance:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = {entry.key.lower(): entry for entry in entries}
        self._inherited: dict[str, Fields] = {}

    def fields_of(self, entry: Entry, depth: int = 0) -> Fields:
        """An entry's own field comes first, then that of its `xdata`, then that of its `crossref`."""
        fields = entry.fields
        for key in reversed(entry.fields.get("xdata", "").split(",")):
            if data := self._parent(key, depth):
                fields = _filled(fields, data.fields)
        if parent := self._parent(entry.fields.get("crossref", ""), depth):
            fields = _filled(fields, _handed_down(parent, entry.type))
        return fields

    def _parent(self, key: str, depth: int) -> Entry | None:
        key = key.strip().lower()
        if not key or key not in self._entries or depth > _LONGEST_CHAIN:
            return None
        parent = self._entries[key]
        if key not in self._inherited:
            self._inherited[key] = parent.fields  # which is what a circle of references gets
            self._inherited[key] = self.fields_of(parent, depth + 1)
        return parent._replace(fields=self._inherited[key])


def _filled(own: Fields, inherited: Fields) -> Fields:
    """A date is inherited whole or not at all."""
    barred = _NEVER_INHERITED if _DATE_FIELDS.isdisjoint(own) else _NEVER_INHERITED | _DATE_FIELDS
    return {name: value for name, value in inherited.items() if name not in barred} | own


def _handed_down(parent: Entry, child_type: str) -> Fields:
    fields = {name: value for name, value in parent.fields.items() if name not in _OF_THE_WHOLE}
    if level := _level_of_title(parent.type, child_type):
        titles = {level + name: fields.pop(name) for name in _TITLE_FIELDS if name in fields}
        # BibTeX proper has the parent repeat its title as `booktitle`.
        fields = titles | fields
    return fields


def _level_of_title(parent_type: str, child_type: str) -> str:
    """Return what the parent's title is to the child: its `maintitle`, `journaltitle` or `booktitle`, or its own."""
    if parent_type == child_type:
        return ""
    if parent_type.startswith("mv"):
        return "main"
    return "journal" if parent_type in _SERIALS else "book"
