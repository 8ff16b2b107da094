"""A source's bibliographic fields, worked out on first use.

A report cites few of a library's records, and the default style prints no names or dates.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any


class LazyFields(Mapping[str, Any]):
    def __init__(self, read: Callable[[], Mapping[str, Any]]) -> None:
        self._read = read

    @cached_property
    def _fields(self) -> Mapping[str, Any]:
        return self._read()

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __repr__(self) -> str:
        return repr(self._fields)
