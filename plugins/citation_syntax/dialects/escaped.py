r"""`\[3\]`, as Metaso and document converters write it, and `<sup>3</sup>`."""

import re

from markdown_it.utils import EnvType

from citation_syntax.brackets import numbers_in
from citation_syntax.marker import Kind, Marker

OPENERS = ("\\[", "<sup>")
_ESCAPED = r"\\\[([0-9][^][\\\n]{0,80})\\]|<sup>\s*(?:\\\[)?([0-9][^][<\\\n]{0,80})(?:\\])?</sup>"
_POWER_OF_UNIT = r"(?:(?<![A-Za-z])(?:[kcdmμn]?m|ft|mi|[sRrχ])|米|公里)[*_]?\Z"


def read(text: str, start: int, end: int, env: EnvType) -> Marker | None:
    found = re.compile(_ESCAPED).match(text, start, end)
    numbers = numbers_in(found[1] or found[2]) if found else ()
    if not found or not numbers:
        return None
    if found[2] in ("2", "3") and follows_unit(text, start):
        return None
    return Marker(found[0], Kind.NUMBER, numbers, True, dialect="escaped")


def follows_unit(text: str, start: int) -> bool:
    """There a raised 2 or 3 is a power, as in m² and R²."""
    return re.compile(_POWER_OF_UNIT).search(text, max(0, start - 4), start) is not None
