"""Pandoc's `[@a]`, `[see @a, p. 4; @b]` and `[-@a]`, and `@a` or `@a [p. 4]` within a sentence."""

import re

from markdown_it.common.utils import normalizeReference
from markdown_it.utils import EnvType

from citation_syntax.brackets import inner_of, is_link_text, is_locator, link_label_after, match_brackets
from citation_syntax.marker import Detail, Kind, Marker

OPENERS = ("[", "@")
_KEY = r"@(?:\{(?P<braced>[^{}\s`]+)}|(?P<key>(?:\w|\\_)++(?:[:.#%&+?~/-](?:\w|\\_)++)*+))"
_ITEM = rf"(?s)(?P<prefix>[^@]*?)(?<![A-Za-z0-9])(?P<minus>-)?{_KEY}(?P<rest>[^@]*)"
# Chinese has no space to end a key, so in a sentence the key is ASCII.
_IN_TEXT = rf"(?a)(?<![\w/.+-]){_KEY}(?: \[(?P<rest>[^][@^`\n]+)](?![(\[]))?"
_PACKAGE = r"[a-z][\w-]*/[\w./-]+"
_YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
_LOCATOR = r"(?s)(.+?(?:, ?\d[\d–-]*)*)((?:[,，].*)?)"


def read(text: str, start: int, end: int, env: EnvType) -> Marker | None:
    return _in_text(text, start, end) if text[start] == "@" else _in_brackets(text, start, end, env)


def could_cite(marker: Marker, env: EnvType) -> bool:
    """Judge a marker whose keys are unknown. `@ann`, a package's `[@scope/name]` and a link by definition are prose."""
    is_package = any(re.fullmatch(_PACKAGE, key) for key in marker.keys)
    is_link = normalizeReference(marker.text[1:-1]) in env.get("references", ())
    return marker.text[0] != "@" and not is_package and not is_link


def could_be_mention(marker: Marker) -> bool:
    """`[@ann]` may name a person, unlike `[@ng2020]` and `[@ng, p. 4]`."""
    has_year = any(re.search(_YEAR, key) for key in marker.keys)
    return not has_year and not any(detail.locator or detail.mode != "plain" for detail in marker.details)


def _in_text(text: str, start: int, end: int) -> Marker | None:
    found = re.compile(_IN_TEXT).match(text, start, end)
    if not found:
        return None
    locator = found["rest"] if found["rest"] and is_locator(found["rest"]) else ""
    written = found[0] if locator else found[0].partition(" ")[0]
    detail = Detail(locator=locator, mode="in_text", written=written)
    return Marker(written, Kind.PANDOC, (_key_of(found),), True, dialect="pandoc", details=(detail,))


def _in_brackets(text: str, start: int, end: int, env: EnvType) -> Marker | None:
    pair = match_brackets(text, start, end)
    if not pair or "@" not in pair["inner"]:
        return None
    if pair["anchor"] or is_link_text(pair) or link_label_after(pair, env):
        return None
    parts = re.split(r"[;；]|[,，](?=\s*-?@)", " ".join(inner_of(pair).split()))
    items = [item for part in parts if (item := re.fullmatch(_ITEM, part.strip()))]
    if len(items) < len(parts):
        return None
    keys, details = tuple(map(_key_of, items)), tuple(map(_detail_of, items))
    return Marker(pair[0], Kind.PANDOC, keys, True, dialect="pandoc", details=details)


def _key_of(item: re.Match[str]) -> str:
    return (item["braced"] or item["key"]).replace("\\_", "_")


def _detail_of(item: re.Match[str]) -> Detail:
    locator, suffix = _locator_and_suffix(item["rest"])
    detail = Detail(item["prefix"].strip(), locator, suffix, written=f"[{item[0]}]")
    return detail._replace(mode="without_author") if item["minus"] else detail


def _locator_and_suffix(rest: str) -> tuple[str, str]:
    words = rest.lstrip(",， ")
    opens_with_locator = is_locator(words) or words[:1].isdigit()
    parts = re.fullmatch(_LOCATOR, words) if opens_with_locator else None
    return (parts[1], parts[2]) if parts else ("", rest)
