"""Accents, ligatures and symbols, as pylatexenc knows them."""

from functools import cache, lru_cache
from typing import Any

from citations.sources.latex.encoding import NAMED
from citations.sources.rich_text import LESS_THAN

# What pylatexenc lacks, or sets for a terminal. The last two lines are biblatex's own commands.
_OWN = {
    **{name: character for character, name in NAMED.items()},
    **dict.fromkeys(("rm", "sc", "tt", "sf", "relax", "protect", "normalfont", "upshape", "left", "right"), ""),
    **dict.fromkeys(("-", "/"), ""),
    **dict.fromkeys(("\\", "par", "space", "newline"), " "),
    **{"textless": LESS_THAN, "textbar": "|", "textunderscore": "_", "slash": "/", "%": "%", "prime": "′"},
    **{"TeX": "TeX", "LaTeX": "LaTeX", "BibTeX": "BibTeX", "upmu": "μ", "textmu": "μ"},
    **{"S": "§", "P": "¶", "copyright": "©", "pounds": "£", "euro": "€"},
    **{"addspace": " ", "addcomma": ",", "addcolon": ":", "addsemicolon": ";", "adddot": ".", "hyphen": "-"},
    **{"bibrangedash": "–", "pno": "p.", "ppno": "pp.", "nopp": ""},
}


def symbol(name: str) -> str | None:
    """Return what a command without arguments stands for, or None if it is no such command."""
    if name in _OWN:
        return _OWN[name]
    meaning = getattr(_converter().latex_context.get_macro_spec(name), "simplify_repl", None)
    is_fixed = isinstance(meaning, str) and "%" not in meaning and "\n" not in meaning
    return meaning if is_fixed else None


@lru_cache(maxsize=2048)
def converted(latex: str) -> str:
    """Return a ligature, or a command with its letters, as Unicode. What cannot be read stays as it is."""
    try:
        return str(_converter().latex_to_text(latex))
    except (AttributeError, IndexError, TypeError, ValueError):  # how the library fails on a missing argument
        return latex


@cache
def _converter() -> Any:
    import logging

    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").addHandler(logging.NullHandler())  # or its warnings go to standard error
    return LatexNodes2Text()
