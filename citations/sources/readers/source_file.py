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

    def array(self, *members: str) -> list[Any] | None:
        """Return the array that these names lead to, or with no name the array that the file is."""
        value = self.json
        for member in members:
            value = value.get(member) if isinstance(value, Mapping) else None
        return value if isinstance(value, list) else None

    def has_array(self, *members: str) -> bool:
        return self.array(*members) is not None

    def records(self, *members: str) -> list[Placed]:
        return list(zip(self.array(*members) or [], element_places(self.text, self.name, members), strict=True))


class ParsedFile(SourceFile):
    """A JSON object that a caller has parsed already. In place of a line, each record has its position."""

    def __init__(self, name: str, content: Mapping[str, Any]) -> None:
        super().__init__(name, "")
        self.json = content

    def records(self, *members: str) -> list[Placed]:
        return [(record, Place(self.name, line)) for line, record in enumerate(self.array(*members) or [], 1)]
