"""What a reader is given."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from citations.model import Place
from citations.sources.json_text import element_places, parse_json

Placed = tuple[Any, Place]  # a record, and where it starts


class SourceFile:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text

    @cached_property
    def json(self) -> Any:
        return parse_json(self.text)

    def has_suffix(self, *suffixes: str) -> bool:
        return self.name.lower().removesuffix(".bak").endswith(suffixes)

    def has_array(self, member: str) -> bool:
        return isinstance(self.json, Mapping) and isinstance(self.json.get(member), list)

    def records(self, member: str | None = None) -> list[Placed]:
        """Return the elements of the array that the file is, or of the one that is its `member`."""
        records = self.json[member] if member else self.json
        return list(zip(records, element_places(self.text, self.name, member), strict=True))


class ParsedFile(SourceFile):
    """A JSON object that a caller has parsed already. In place of a line, each record has its position."""

    def __init__(self, name: str, content: Mapping[str, Any]) -> None:
        super().__init__(name, "")
        self.json = content

    def records(self, member: str | None = None) -> list[Placed]:
        return [(record, Place(self.name, position)) for position, record in enumerate(self.json[member], 1)]
