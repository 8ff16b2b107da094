"""From tagged text to LaTeX."""

import re

from citations.sources.rich_text import runs_of, with_entities_escaped

_COMMANDS = {"em": "textit", "strong": "textbf", "sup": "textsuperscript", "sub": "textsubscript"}
NAMED = {
    "\\": "textbackslash",
    "{": "textbraceleft",
    "}": "textbraceright",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
}
_SPECIAL = r"[\\{}~^<>&%$#_]|(?P<ligature>[-`' ])(?=(?P=ligature))"


def encode(text: str) -> str:
    """Return the LaTeX that `decode` reads as this text."""
    pieces = []
    for run in runs_of(text):
        piece = re.sub(_SPECIAL, _escaped, with_entities_escaped(run.text))
        for name in reversed(run.formats):
            piece = f"\\{_COMMANDS[name]}{{{piece}}}" if name in _COMMANDS else f"{{{piece}}}"
        pieces.append(piece)
    return "".join(pieces)


def _escaped(match: re.Match[str]) -> str:
    if match["ligature"]:
        return match[0] + "{}"
    return f"\\{NAMED[match[0]]}{{}}" if match[0] in NAMED else f"\\{match[0]}"
