"""The names in a field such as `author`."""

import re

from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names

from citations.sources.latex.decoding import plain_text
from citations.sources.names import CJK, Name, is_organisation, read_names

# biblatex's extended format: family=Berg, given=Jan, prefix=van den, useprefix=true
_NAMED_PART = r'(?:^|,)\s*"?([a-z-]+)\s*=\s*((?:[^,{}"]|\{(?:[^{}]|\{[^{}]*\})*\}|"(?!\s*(?:,|$)))*)"?'


def read_people(field: str) -> list[Name]:
    """Names are split before they are decoded, since braces are what holds an organisation's name together."""
    written = split_multiple_persons_names(" ".join(field.split()))
    return [name for person in written for name in _names(person, is_alone=len(written) == 1)]


def _names(written: str, is_alone: bool) -> list[Name]:
    named = {part: plain_text(value).strip() for part, value in re.findall(_NAMED_PART, written)}
    if "family" in named or "given" in named:
        return [_extended(named)]
    whole = plain_text(written)
    parts = parse_single_name_into_parts(written, strict=False)
    family, given, particle, suffix = (
        plain_text(" ".join(words)) for words in (parts.last, parts.first, parts.von, parts.jr)
    )
    if written.startswith("{") and written.endswith("}") and not (given or particle):
        return [{"literal": whole}]
    if _breaks_the_rules(whole, family, given, is_alone):
        return read_names([whole])
    return [{"family": family, "given": given, "non-dropping-particle": particle, "suffix": suffix}]


def _extended(named: dict[str, str]) -> Name:
    particle = "dropping-particle" if named.get("useprefix") == "false" else "non-dropping-particle"
    return {particle: named.get("prefix", "")} | {part: named.get(part, "") for part in ("family", "given", "suffix")}


def _breaks_the_rules(whole: str, family: str, given: str, is_alone: bool) -> bool:
    """Tell whether the name was written without regard to how BibTeX divides it."""
    is_cjk = bool(re.search(CJK, whole))
    if "," in whole:
        # CNKI separates authors with commas and never with "and", as do many people.
        is_two_people = is_cjk and is_alone and len(family) > 1 and len(given) > 1
        return is_two_people or whole.count(",") > 2
    ends_in_initials = family.isupper() and len(family) <= 3  # Doe JK
    opens_with_family = bool(re.match(r"[A-Z]{2,} ", whole))  # WANG Hai
    return is_cjk or not given or ends_in_initials or opens_with_family or is_organisation(whole)
