"""One row of the table of dialects."""

from collections.abc import Callable
from typing import NamedTuple

from markdown_it.utils import EnvType

from citation_syntax.marker import Marker


class Dialect(NamedTuple):
    name: str
    openers: tuple[str, ...]  # every marker begins with one of these, so text without them is never searched
    read: Callable[[str, int, int, EnvType], Marker | None]  # text, start, end
    context: str = ""  # a zero-width pattern that must hold after an opener, where that alone is too common
    sign: str = ""  # a text without this has none of its markers, whatever openers it has
    names_keys: bool = False  # its markers are looked for in code too, to report them as skipped
