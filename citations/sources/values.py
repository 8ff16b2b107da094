"""Reading the values of a JSON record, whatever their type."""

import re
from typing import Any

_CONTROLS = r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f]"  # with a terminal's colour codes


def text_of(value: Any) -> str:
    """Return a string or a number as one line of text. Anything else counts as absent."""
    if isinstance(value, str):
        return value.strip() if value.isprintable() else _one_line(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return ""
    return str(value).removesuffix(".0")


def _one_line(text: str) -> str:
    text = re.sub(_CONTROLS, "", text)
    has_breaks = any(character in text for character in "\n\r\t\v\f")
    return " ".join(text.split()) if has_breaks else text.strip()


def list_of(value: Any) -> list[Any]:
    """Return a list's items, or a single value as a list of one."""
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]
