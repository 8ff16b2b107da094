"""Lists of names: the family name first, then initials, and no more than three."""

import re

from citations.sources.names import CJK, OTHERS, Name
from citations.styles.gbt7714.editions import Edition

_MOST_NAMES = 3


def name_list(names: list[Name], edition: Edition, chinese: bool) -> str:
    shown = [_name(name, edition) for name in names[:_MOST_NAMES] if name != OTHERS]
    if shown and len(shown) < len(names):
        shown.append("等" if chinese else "et al.")
    return edition.comma.join(shown)


def _name(name: Name, edition: Edition) -> str:
    if "literal" in name:
        return name["literal"]
    # Quotation marks are how Zotero keeps a particle with the family name.
    family, (given, _, suffix) = name["family"].strip('"'), name.get("given", "").partition(",")
    if re.match(CJK, family) and not re.search("[A-Za-z]", family + given):
        return family + given
    if particle := name.get("non-dropping-particle"):
        family = particle + ("" if particle.endswith(("'", "’", "-")) else " ") + family
    parts = (
        family.upper() if edition.upper_case_families else family,
        *(_initial(word, edition) for word in re.split(r"\s+|\.(?!-)", given) if word),
        name.get("dropping-particle", ""),
        name.get("suffix", suffix).strip(" !").removesuffix("."),
    )
    return " ".join(filter(None, parts))


def _initial(word: str, edition: Edition) -> str:
    if not word[0].isupper():
        return word
    if word.isupper() and word.isalpha() and len(word) <= 3:
        return " ".join(word)
    return edition.initials_hyphen.join(part[0] for part in word.split("-") if part[:1].isupper())
