"""Dates as people type them. A part that is missing, impossible or ambiguous is left out, never guessed."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any
from unicodedata import normalize

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR_ALONE = r"-\d{4}(?!\d)|\d{4}(?=[~?%/]?$)"  # of any century, or before the common era
_YEAR_FIRST = r"(\d{4})(\d\d)(\d\d)(?!\d)|(\d{4}) ?[-/.年년] ?(\d\d?)(?![\d季])(?: ?[-/.月월] ?(\d\d?)(?!\d))?"
_YEAR_LAST = r"(\d\d?) ?[-/.] ?(?:(\d\d?) ?[-/.] ?)?(\d{4})(?!\d)"
_MONTH_NAME = r"(?ai)\b(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\b"


def csl_date(text: str) -> dict[str, Any]:
    """Return the date as CSL holds it, or {}. One that can be read two ways keeps its text under `raw`."""
    parts = date_parts(text)
    if not parts:
        return {}
    return {"date-parts": [parts], "raw": text} if two_readings(text) else {"date-parts": [parts]}


def year_of(csl: Mapping[str, Any]) -> int | None:
    return csl["date-parts"][0][0] if "date-parts" in csl else None


def two_readings(text: str) -> list[list[int]]:
    """Return both dates that a text such as 04/11/2025 may mean, and nothing for any other."""
    readings = _year_last_readings(text)
    return readings if len(readings) == 2 else []


def date_parts(text: str) -> list[int]:
    """Return as much of year, month and day as the text gives."""
    text = normalize("NFKC", text[:100])
    if match := re.match(_YEAR_ALONE, text):
        return [int(match[0])] if int(match[0]) else []
    if match := re.match(_YEAR_FIRST, text):
        return valid_parts([int(part) for part in match.groups() if part])
    if readings := _year_last_readings(text):
        return readings[0] if len(readings) == 1 else readings[0][:1]
    if not (year := re.search(r"(?<!\d)[12]\d{3}(?!\d)", text)):
        return []
    if not (name := re.search(_MONTH_NAME, text)):
        return [int(year[0])]
    days = re.findall(r"(?<![\d:+])\d\d?(?![\d:])", text)
    return valid_parts([int(year[0]), _MONTHS.index(name[1].casefold()[:3]) + 1, *map(int, days[:1])])


def _year_last_readings(text: str) -> list[list[int]]:
    if not (match := re.match(_YEAR_LAST, text)):
        return []
    year = int(match[3])
    month, *day = sorted(int(part) for part in match.groups()[:2] if part)
    readings = [valid_parts([year, month, *day])]
    if day and 0 < month < day[0] <= 12:
        readings.append(valid_parts([year, day[0], month]))
    return readings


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
