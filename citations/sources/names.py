"""Telling people's names from the names of organisations.

The patterns are strings, compiled on first use, since most runs read no name at all.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from unicodedata import normalize

Name = dict[str, str]

OTHERS: Name = {"literal": "others"}  # how BibTeX and citeproc end a list that was cut short
PARTS = ("family", "given", "non-dropping-particle", "dropping-particle", "suffix")
CJK = "[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U000323af]"

_LONGEST_NAME = 100
_PART_SPELLINGS = {"last": "family", "last_name": "family", "first": "given", "first_name": "given", "name": "literal"}
_SUFFIX = r"(.+?),? (Jr\.?|Sr\.?|II|III|2nd|3rd)"
_ET_AL = r"(?:(?:^|[,，;；、 ])(?:et al\.?|等)|(?:^|\band )others)$"
_ORGANISATION = (
    r"(?i)\b(?:academy|administration|agency|association|bank|board|bureau|cent(?:er|re)|collaboration|college"
    r"|commission|committee|company|consortium|corp|corporation|council|department|foundation|gmbh|government|group"
    r"|holdings|hospital|inc|institutes?|laborator(?:y|ies)|limited|llc|llp|ltd|ministry|nations|office"
    r"|organi[sz]ation|pharma|plc|research|society|team|university|and|for|of|the)\b|, co\.$"
)
# "Novartis AG" has the shape of "Smith AG", so only the names around it can tell.
_NOT_ONLY_INITIALS = r"AB|AG|AI|BV|EU|KK|LP|NV|SA|SE|UK|US|[A-Z]{3}"


def read_names(authors: Iterable[Any]) -> list[Name]:
    """Return CSL names. A string may hold several; one that is not clearly a person's is kept as written."""
    names: list[Name] = []
    for author in authors:
        if isinstance(author, Mapping):
            names += _in_parts(author)
        elif isinstance(author, str):
            written, cut = re.subn(_ET_AL, "", _tidy(author))
            for piece in re.split("(?<!&amp)[;；]", written):
                names += _listed(piece.strip(" ,，、"))
            names += [OTHERS] * cut
    return names


def are_same_people(one: Sequence[Name], other: Sequence[Name]) -> bool:
    """Compare two lists of authors, either of which may have initials for given names, or end in "et al."."""
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) != len(longer) and OTHERS not in shorter:
        return False
    pairs = (pair for pair in zip(shorter, longer, strict=False) if OTHERS not in pair)
    words = (sorted(map(_full_words, pair), key=len) for pair in pairs)
    return all(fewer <= more for fewer, more in words)


def _full_words(name: Name) -> set[str]:
    whole = " ".join(name[part] for part in ("literal", *PARTS) if part in name)
    if re.match(CJK, whole):
        return {whole.replace(" ", "")}
    return set(re.findall(r"\w{2,}", whole.casefold()))


def is_organisation(name: str) -> bool:
    return bool(re.search(_ORGANISATION, name))


def _tidy(text: str) -> str:
    """An accent that is a character of its own, as in text from a PDF, would not count as a letter."""
    return " ".join(re.sub("[A-Za-z][\u0300-\u036f]+", lambda letter: normalize("NFC", letter[0]), text).split())


def _in_parts(author: Mapping[str, Any]) -> list[Name]:
    parts = {
        _PART_SPELLINGS.get(part, part): _tidy(value)
        for part, value in author.items()
        if isinstance(value, str) and value.strip()
    }
    if "family" in parts and "literal" not in author:
        return [{part: parts[part] for part in PARTS if part in parts}]
    if "name" in author and "literal" in parts:
        return _listed(parts["literal"])
    whole = parts.get("literal") or parts.get("family") or parts.get("given")
    return [{"literal": whole}] if whole else []


def _listed(text: str) -> list[Name]:
    """Commas and "and" also stand inside names, so they divide the text only if every piece is then a person."""
    pieces = [piece.strip() for piece in re.split(r",? (?:and|&) |[,，、](?! ?[JS]r\b)", text) if piece.strip()]
    if all(re.fullmatch(f"{CJK}{{2,4}}", piece) for piece in pieces):
        return [{"literal": piece} for piece in pieces]
    by_initials = [_family_initials(piece, listed=len(pieces) > 1) for piece in pieces]
    pairs = [_family_given(*pair) for pair in zip(pieces[::2], pieces[1::2], strict=False)]
    if all(by_initials):
        return by_initials
    # Without initials, "Smith, Jones, Brown, Lee" may be two people or four.
    commas_pair_up = len(pairs) == text.count(",") - len(re.findall(r", ?[JS]r\b|, (?:and|&) ", text))
    if len(pieces) % 2 == 0 and all(pairs) and "," in text and (commas_pair_up or all(map(_initials, pieces[1::2]))):
        return pairs
    return [{"literal": text}]


def _family_initials(text: str, listed: bool) -> Name:
    if len(text) > _LONGEST_NAME:
        return {}
    text, suffix = _without_suffix(text)
    words = text.split()
    for cut in range(1, len(words)):
        family, letters = " ".join(words[:cut]), " ".join(words[cut:])
        if (given := _initials(letters)) and _is_latin_name(family):
            doubtful = re.fullmatch("[A-Z]{2,}" if family.isupper() else _NOT_ONLY_INITIALS, letters)
            return {} if doubtful and not listed else {"family": family, "given": given, **suffix}
    return {}


def _family_given(family: str, given: str) -> Name:
    if len(family + given) > _LONGEST_NAME or is_organisation(f"{family}, {given}"):
        return {}
    given, suffix = _without_suffix(given)
    initials = _initials(given)
    two_full_names = " " in family and family.istitle() and " " in given and len(given.split()[-1].strip(".")) > 1
    if not _is_latin_name(family) or not (initials or (_is_latin_name(given) and not two_full_names)):
        return {}
    return {"family": family, "given": initials or given, **suffix}


def _without_suffix(text: str) -> tuple[str, Name]:
    match = re.fullmatch(_SUFFIX, text)
    return (match[1], {"suffix": match[2]}) if match else (text, {})


def _initials(text: str) -> str:
    """Return "JK" or "J.K." as "J. K.", and "" for anything but initials."""
    letters = re.sub(r"[-. ]", "", text)
    if not (_is_latin(letters) and letters.isupper() and len(letters) <= (4 if "." in text else 3)):
        return ""
    return "-".join(" ".join(f"{letter}." for letter in part if letter.isalpha()) for part in text.split("-"))


def _is_latin_name(text: str) -> bool:
    letters = re.sub(r"[-.'’ ]", "", text)
    return _is_latin(letters) and not letters.islower() and text.count(" ") < 4 and not is_organisation(text)


def _is_latin(letters: str) -> bool:
    return letters.isalpha() and all(letter < "\u0250" or "\u1e00" <= letter <= "\u1eff" for letter in letters)
