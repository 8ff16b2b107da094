"""HTML elements whose text is no prose: code, and whatever a reader does not see."""

import re

VERBATIM = ("pre", "code", "script", "style", "textarea")
_REASONING = ("think", "thinking")
_OPENING_TAG = r"<([A-Za-z][\w-]*)((?:\s[^<>]*)?)>|<([A-Za-z]+)\s"
_DISPLAY_NONE = r"(?i)\sstyle\s*=[^<>]*?display\s*:\s*none"
_HIDDEN = r"(?i)\shidden(?![\w-])"
_VOID = ("img", "input", "br", "hr")


def concealing_element(text: str, start: int) -> str:
    """Return the name of the element that opens here, if it holds code or hidden text."""
    tag = re.compile(_OPENING_TAG).match(text, start)
    if not tag:
        return ""
    name = (tag[1] or tag[3]).lower()
    is_concealing = name in VERBATIM or name in _REASONING or _is_hidden(tag[2] or "")
    return name if is_concealing and name not in _VOID else ""


def _is_hidden(attributes: str) -> bool:
    names = re.sub(r"\"[^\"]*\"|'[^']*'", "", attributes)
    return bool(re.search(_HIDDEN, names) or re.search(_DISPLAY_NONE, attributes))


def closing_tag_end(text: str, name: str, start: int, paired: dict[str, dict[int, int]]) -> int:
    """Return where the element that opens at `start` ends, or 0. `paired` keeps the work for the text's next one."""
    if name not in paired:
        paired[name] = _pair_tags(text, name)
    return paired[name].get(start, 0)


def _pair_tags(text: str, name: str) -> dict[int, int]:
    ends, open_starts = {}, []
    for tag in re.finditer(rf"(?i)<{name}(?=[\s>])|</{name}\s*>", text):
        if not tag[0].startswith("</"):
            open_starts.append(tag.start())
        elif open_starts:
            ends[open_starts.pop()] = tag.end()
    return ends
