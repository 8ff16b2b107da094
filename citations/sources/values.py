"""Reading the values of a JSON record, whatever their type."""

from typing import Any


def text_of(value: Any) -> str:
    """Return a string or a number as one line of text. Anything else counts as absent."""
    if isinstance(value, str):
        has_line_break = "\n" in value or "\r" in value
        return " ".join(value.split()) if has_line_break else value.strip()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return ""
    return str(value).removesuffix(".0")


def list_of(value: Any) -> list[Any]:
    """Return a list's items, or a single value as a list of one."""
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]
