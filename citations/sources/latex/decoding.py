"""From LaTeX to tagged text.

Only the commands go to pylatexenc. On whole fields it drops italics and whatever follows a bare "%", which exported
files are full of, and it takes 0.6 ms for a title.
"""

import re

from citations.sources.latex.formulas import formula_text
from citations.sources.latex.symbols import converted, symbol
from citations.sources.rich_text import NOCASE, closing_tag, read_markup

_ITALIC = ("textit", "textsl", "emph", "mkbibemph", "mkbibitalic", "it", "em", "itshape")
_TAGS = {
    **dict.fromkeys(_ITALIC, "<i>"),
    **dict.fromkeys(("textbf", "mkbibbold", "bf", "bfseries"), "<b>"),
    **dict.fromkeys(("textsuperscript", "mkbibsuperscript"), "<sup>"),
    "textsubscript": "<sub>",
}
_BRACKETS = {"mkbibquote": "“”", "enquote": "“”", "mkbibparens": "()", "mkbibbrackets": "[]"}

_ACCENT = r"""\\(?:[`'^~=."]|[urHvdckb](?![A-Za-z]))\ ?"""
_LETTER = r"(?:\\(?:[ijoOlL]|ae|AE)(?![A-Za-z])\ ?|[^\W\d_])"
_ACCENTED = rf"{_ACCENT}(?:{_LETTER}|\{{{_LETTER}\}})"
_TOKEN = re.compile(
    rf"""(?=[-`'~$\\{{}}]) (?:  # which spares the letters a round through the alternatives
      (?P<converted>{_ACCENT}(?:{_ACCENTED}|\{{{_ACCENTED}\}})|{_ACCENTED}|---?|``|''|~)
    | \$(?!\ )(?P<math>(?:[^$\\]|\\.)+)(?<!\ )\$(?!\d) | \\\((?P<bracketed>(?:[^\\]|\\[^()])+)\\\)
    | \\ensuremath\{{(?P<ensured>(?:[^{{}}]|\{{[^{{}}]*\}})*)\}}
    | \\(?:url|nolinkurl)\{{(?P<url>[^{{}}]*)\}}
    | (?P<unprinted>\\(?:href|noopsort|[hv]space\*?|index|label|foreignlanguage|textcolor)\{{[^{{}}]*\}}|\{{\}})
    | \{{\\(?P<switch>it|em|itshape|bf|bfseries)\b\ ?
    | \\(?P<command>[A-Za-z]+)\ ?(?P<argument>\{{(?!\}}))?
    | \\(?P<escaped>.)
    | (?P<special>\{{(?=\\)) | [{{}}] )""",
    re.VERBOSE,
)


def decode(latex: str) -> str:
    """Return the field as tagged text. A command that means nothing here is dropped only if it has an argument."""
    closers: list[str] = []

    def translated(token: re.Match[str]) -> str:
        if token[0] == "}":
            return closers.pop() if closers else ""
        if group := _group(token, is_outermost=not closers):
            closers.append(group[1])
            return group[0]
        return _text(token)

    text = _TOKEN.sub(translated, _with_single_spaces(latex))
    return text + "".join(reversed(closers))


def _with_single_spaces(latex: str) -> str:
    text = latex.replace("\t", " ").replace("\n", " ")
    return re.sub("  +", " ", text)


def plain_text(latex: str) -> str:
    return str(read_markup(decode(latex))).replace("\u00a0", " ")


def _group(token: re.Match[str], is_outermost: bool) -> tuple[str, str] | None:
    """Return what opens and closes the group that the token starts, if it starts one."""
    if token["switch"] or token["argument"]:
        name = token["switch"] or token["command"]
        if name in _TAGS:
            return _TAGS[name], closing_tag(_TAGS[name])
        if name in _BRACKETS:
            return _BRACKETS[name][0], _BRACKETS[name][1]
        return symbol(name) or "", ""
    if token[0] != "{":
        return None
    # Braces keep a style from changing the letter case, unless they only hold a command, as in {\"u}.
    keeps_case = is_outermost and not token["special"]
    return (NOCASE, closing_tag(NOCASE)) if keeps_case else ("", "")


def _text(token: re.Match[str]) -> str:
    if token["converted"]:
        return converted(token[0])
    if tex := token["math"] or token["bracketed"] or token["ensured"]:
        return formula_text(tex)
    if token["command"]:
        return token[0] if (text := symbol(token["command"])) is None else text
    if token["escaped"]:
        return token["escaped"] if (text := symbol(token["escaped"])) is None else text
    return token["url"] or ""
