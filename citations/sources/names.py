"""Telling people's names from the names of organisations."""

from collections.abc import Iterable
from typing import Any


def read_names(authors: Iterable[Any]) -> list[dict[str, str]]:
    return [{"literal": author} for author in authors if isinstance(author, str)]
