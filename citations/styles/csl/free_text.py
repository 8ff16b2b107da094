"""Citing an entry that a report brought as free text, which has no fields for a style to cite it by."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from citations.sources.source import Source

# Up to the first pause, which is not the stop after an opening initial: "Ng", "J. R. Roe", "U.S. Navy".
_OPENING = r"(?:[A-Z]\.[ -]?)*+\w[^,，。;；(（\[]{0,60}?(?=\s*[,，。;；(（\[]|\.\s)"
# A year that stands alone, unlike those of "Outlook 2030" and "pages 1990-1999".
_YEAR = r"[,，.。(（]\s*(1[5-9][0-9]{2}|20[0-9]{2})[a-z]?(?=[,，;；:：)）。]|\.(?![0-9])|\s*$|\s[A-Z][a-z]{2}\b)"


def stand_ins(entries: Iterable[Source]) -> dict[Source, Source]:
    """Give each entry its opening words as an author, and its year: `Ng, Book, 2020` is then cited as "(Ng, 2020)".

    Entries that would be cited alike get neither, since their own words will not say which is 2020a.
    """
    found = {entry: handle for entry in entries if (handle := _opening_and_year(entry.title))}
    counts = Counter(found.values())
    return {entry: _with_fields(entry, *handle) for entry, handle in found.items() if counts[handle] == 1}


def _opening_and_year(text: str) -> tuple[str, int] | None:
    opening, year = re.match(_OPENING, text), re.search(_YEAR, text)
    return (opening[0], int(year[1])) if opening and year else None


def _with_fields(entry: Source, opening: str, year: int) -> Source:
    return replace(entry, csl={"author": [{"literal": opening}], "issued": {"date-parts": [[year]]}, **entry.csl})
