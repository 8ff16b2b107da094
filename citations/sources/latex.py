"""Between the LaTeX of a BibTeX field and the tagged text of CSL-JSON.

pylatexenc supplies the symbols. Its converter is not used, since it drops italics and whatever follows a bare "%",
which exported files are full of.
"""

import re
import unicodedata
from functools import cache

from citations.sources.rich_text import LESS_THAN, NOCASE, closing_tag, runs_of

_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331"
_ACCENTS = dict(zip("`'^~=u.\"rHvdckb", _COMBINING, strict=True))
_COMMANDS = {"em": "textit", "strong": "textbf", "sup": "textsuperscript", "sub": "textsubscript"}
_TAGS = {
    **dict.fromkeys(("textit", "textsl", "emph", "mkbibemph", "mkbibitalic", "it", "em", "itshape"), "<i>"),
    **dict.fromkeys(("textbf", "mkbibbold", "bf", "bfseries"), "<b>"),
    "textsuperscript": "<sup>",
    "textsubscript": "<sub>",
}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": "\u00a0"}
_ESCAPED = {"\\": " ", ",": " ", ";": " ", "-": "", "/": "", "!": "", "(": "", ")": ""}
_NAMED = {
    "\\": "textbackslash",
    "{": "textbraceleft",
    "}": "textbraceright",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
}
_SYMBOLS = {
    **{name: character for character, name in _NAMED.items()},
    **dict.fromkeys(("rm", "sc", "tt", "sf", "relax", "protect"), ""),
    "textless": LESS_THAN,
    "textbar": "|",
    "textunderscore": "_",
    "TeX": "TeX",
    "LaTeX": "LaTeX",
}
_MATH = re.compile(r"(?<!\\)\$(?! )([^$]+)(?<![ \\])\$(?!\d)")
_SCRIPT = re.compile(r"(?<!\\)([_^])(?:(?=\{)|(\\[A-Za-z]+|.))")
_TOKEN = re.compile(
    r"""\\(?P<accent>[`'^~=."]|[urHvdckb](?![A-Za-z]))\ ?(?:\{\\?(?P<braced>\w)\}|\\(?P<dotless>[ij])\b\ ?|(?P<bare>\w))
    | \\url\{(?P<url>[^{}]*)\} | \\href\{[^{}]*\}
    | \{(?P<switch>\\(?:it|em|itshape|bf|bfseries))\b\ ?
    | \\(?P<command>[A-Za-z]+)\ ?(?P<argument>\{(?!\}))?
    | \\(?P<escaped>.)
    | \{\} | (?P<special>\{(?=\\)) | [{}~] | ---? | `` | ''""",
    re.VERBOSE,
)


def decode(latex: str) -> str:
    """Return the field as tagged text. A command that means nothing here is dropped only if it has an argument."""
    closers: list[str] = []

    def opened(tag: str) -> str:
        closers.append(tag and closing_tag(tag))
        return tag

    def translated(token: re.Match[str]) -> str:
        if token["accent"]:
            letter = token["braced"] or token["dotless"] or token["bare"]
            return unicodedata.normalize("NFC", letter + _ACCENTS[token["accent"]])
        if name := token["command"]:
            if token["argument"]:
                return (_symbol(name) or "") + opened(_TAGS.get(name, ""))
            return token[0] if (symbol := _symbol(name)) is None else symbol
        if token["switch"]:
            return opened(_TAGS[token["switch"][1:]])
        if token["escaped"]:
            return _ESCAPED.get(token["escaped"], token["escaped"])
        if token[0] == "{":
            return opened("" if token["special"] or closers else NOCASE)
        if token[0] == "}":
            return closers.pop() if closers else ""
        return token["url"] or _LIGATURES.get(token[0], "")

    latex = _MATH.sub(lambda math: _SCRIPT.sub(_script, math[1]), re.sub(r"[ \t\n]+", " ", latex))
    return _TOKEN.sub(translated, latex) + "".join(reversed(closers))


def encode(text: str) -> str:
    """Return the LaTeX that `decode` reads as this text."""
    pieces = []
    for run in runs_of(text):
        piece = re.sub(r"[\\{}~^<>&%$#_]|([-`' ])(?=\1)", _escaped, run.text)
        for name in reversed(run.formats):
            piece = f"\\{_COMMANDS[name]}{{{piece}}}" if name in _COMMANDS else f"{{{piece}}}"
        pieces.append(piece)
    return "".join(pieces)


def _escaped(match: re.Match[str]) -> str:
    if match[1]:
        return match[1] + "{}"
    return f"\\{_NAMED[match[0]]}{{}}" if match[0] in _NAMED else f"\\{match[0]}"


def _script(match: re.Match[str]) -> str:
    return f"\\{_COMMANDS['sub' if match[1] == '_' else 'sup']}" + (f"{{{match[2]}}}" if match[2] else "")


def _symbol(name: str) -> str | None:
    return _SYMBOLS[name] if name in _SYMBOLS else _library_symbols().get(name)


@cache
def _library_symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    meanings = {spec.macroname: spec.simplify_repl for spec in get_default_latex_context_db().iter_macro_specs()}
    return {name: text for name, text in meanings.items() if isinstance(text, str) and not re.search("[%\n]", text)}
