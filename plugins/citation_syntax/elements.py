"""HTML elements whose text is no prose: code, and whatever a reader does not see."""

import re
from html import unescape

VERBATIM = ("pre", "code", "script", "style", "textarea")
REASONING = ("think", "thinking")
_OPENING_TAG = r"<([A-Za-z][\w-]*)((?:\s[^<>]*)?)>|<([A-Za-z]+)\s"
_ATTRIBUTE = r"""([^\s=/]+)(?:\s*=\s*("[^"]*"|'[^']*'|\S*))?"""
_HIDING_STYLE = r"(?i)(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)"
_ANY_TAG = r"<(?P<opening>[A-Za-z][\w-]*+)(?=[\s>])|</(?P<closing>[A-Za-z][\w-]*+)\s*>"
_VOID = ("img", "input", "br", "hr")


def concealing_element(text: str, start: int) -> str:
    """Return the name of the element that opens here, if it holds code or hidden text."""
    tag = re.compile(_OPENING_TAG).match(text, start)
    if not tag:
        return ""
    name = (tag[1] or tag[3]).lower()
    is_concealing = name in VERBATIM or name in REASONING or is_hidden_by(tag[2] or "")
    return name if is_concealing and name not in _VOID else ""


def is_hidden_by(attributes: str) -> bool:
    """Tell whether a tag's attributes, as written, keep its element from showing."""
    values = {name.lower(): value for name, value in re.findall(_ATTRIBUTE, attributes)}
    return "hidden" in values or bool(re.search(_HIDING_STYLE, unescape(values.get("style", ""))))


def closing_tag_end(text: str, name: str, start: int, paired: dict[str, dict[int, int]]) -> int:
    """Return where the element that opens at `start` ends, or 0. `paired` keeps the work for the text's next one."""
    if not paired:
        paired.update(_pair_tags(text))
    return paired.get(name, {}).get(start, 0)


def _pair_tags(text: str) -> dict[str, dict[int, int]]:
    """Return the end of each element, by its name and its start."""
    ends: dict[str, dict[int, int]] = {}
    open_starts: dict[str, list[int]] = {}
    for tag in re.finditer(_ANY_TAG, text):
        name = (tag["opening"] or tag["closing"]).lower()
        own_ends, starts = ends.setdefault(name, {}), open_starts.setdefault(name, [])
        if tag["opening"]:
            starts.append(tag.start())
        elif name in REASONING:  # it does not nest: a model may name the tag while it reasons
            own_ends.update(dict.fromkeys(starts, tag.end()))
            starts.clear()
        elif starts:
            own_ends[starts.pop()] = tag.end()
    return ends
