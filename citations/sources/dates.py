"""Dates as people type them. A part that is missing, impossible or ambiguous is left out, never guessed."""

import re
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR_FIRST = r"(\d{4})(\d\d)(\d\d)(?!\d)|(\d{4}) ?[-/.年년] ?(\d\d?)(?![\d季])(?: ?[-/.月월] ?(\d\d?)(?!\d))?"
_MONTH_NAME = r"(?ai)\b(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\b"


def date_parts(text: str) -> list[int]:
    """Return as much of year, month and day as the text gives."""
    text = text[:100]
    if match := re.match(_YEAR_FIRST, text):
        return valid_parts([int(part) for part in match.groups() if part])
    if match := re.match(r"(\d\d?)[-/.](?:(\d\d?)[-/.])?(\d{4})(?!\d)", text):
        month, *day = sorted(int(part) for part in match.groups()[:2] if part)
        ambiguous = day and month < day[0] <= 12
        return valid_parts([int(match[3])] if ambiguous else [int(match[3]), month, *day])
    if not (year := re.search(r"(?<!\d)[12]\d{3}(?!\d)", text)):
        return []
    if not (name := re.search(_MONTH_NAME, text)):
        return [int(year[0])]
    days = re.findall(r"(?<![\d:+])\d\d?(?![\d:])", text)
    return valid_parts([int(year[0]), _MONTHS.index(name[1].casefold()[:3]) + 1, *map(int, days[:1])])


def valid_parts(parts: list[int]) -> list[int]:
    """Return the longest start of year, month and day that the calendar has."""
    for length in range(min(len(parts), 3), 0, -1):
        try:
            date(*[*parts[:length], 1, 1][:3])
        except ValueError:
            continue
        return parts[:length]
    return []


def iso_date(parts: list[int]) -> str:
    return "-".join(f"{part:02}" for part in parts)
