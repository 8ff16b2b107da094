"""Math in a field. It becomes Unicode where that says exactly the same, and else stays TeX."""

import re

from citations.sources.latex.symbols import converted, symbol
from citations.sources.rich_text import LESS_THAN

_UPRIGHT = r"\\(?:math(?:rm|it|bf|sf|tt)|text(?:rm|it|bf|normal)?|mbox|operatorname|boldsymbol|bm)\ ?(?=\{)"
_LETTER_FORM = r"\\(?:math(?:bb|cal|frak|scr)|hat|bar|tilde|dot|ddot|vec)(?:\{[A-Za-z]+\}|\ [A-Za-z])"
_TOKEN = rf"""(?x)
      (?P<degree>\^(?:\\circ(?![A-Za-z])|\{{\\circ\}}))
    | (?P<font>{_UPRIGHT}) | (?P<letter>{_LETTER_FORM})
    | (?P<script>[_^])\ ?
    | \\(?P<command>[A-Za-z]+|.)(?P<space>\ ?)
    | ."""
_SCRIPT_TAGS = {"_": "sub", "^": "sup"}
_LITERAL = {"<": LESS_THAN, "~": "\u00a0", "'": "′"}


def formula_text(tex: str) -> str:
    """`tex` is what stands between the dollar signs."""
    exact = _as_unicode(tex)
    return f"${tex}$".replace("<", LESS_THAN) if exact is None else exact


def _as_unicode(tex: str) -> str | None:
    pieces: list[str] = []
    script, script_depth, depth = "", 0, 0
    for token in re.finditer(_TOKEN, tex):
        if token["font"]:
            continue
        if token["script"]:
            if script:
                return None  # a script within a script has no tag
            script, script_depth = _SCRIPT_TAGS[token["script"]], depth
            pieces.append(f"<{script}>")
            continue
        if token[0] in "{}":
            depth += 1 if token[0] == "{" else -1
        elif (text := _atom(token)) is None:
            return None
        else:
            pieces.append(text)
        if script and depth == script_depth:
            pieces.append(f"</{script}>")
            script = ""
    return None if script else "".join(pieces)


def _atom(token: re.Match[str]) -> str | None:
    if token["degree"]:
        return "°"
    if token["letter"]:
        return converted(token[0])
    if not token["command"]:
        return _LITERAL.get(token[0], token[0])
    if (text := symbol(token["command"])) is None:
        return None
    # The space after \mu only ends the command's name. That after \leq or \log is wanted.
    is_letter = len(text) == 1 and text.isalpha()
    return text if is_letter or not text else text + token["space"]
