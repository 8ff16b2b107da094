"""TeX as people and tools write it, made into what latex2mathml reads."""

import re

from latex2mathml.commands import MATRICES
from markdown_it.common.utils import unescapeAll

# Numbered environments become starred ones, since the library would count from (1) again in each formula.
_ENVIRONMENTS = {
    **dict.fromkeys(("align", "aligned", "alignat", "alignedat", "flalign", "eqnarray", "split"), "align*"),
    **dict.fromkeys(("gather", "gathered", "multline"), "matrix"),
    **dict.fromkeys(("equation", "displaymath", "math"), ""),
    "dcases": "cases",
}
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([A-Za-z]+)(\*?)}(?:(?<=at})\{\d+}|(?<=at\*})\{\d+})?")
_TAG = re.compile(r"\\tag(\*?)\s*\{([^{}]*)}")
_TEXT = re.compile(r"(\\text(?:bf|it|rm)?)\s*\{((?:[^{}]|\{[^{}]*})*+)}")
_MATH_IN_TEXT = re.compile(r"((?<!\\)\$.*?(?<!\\)\$|\\[A-Za-z]+(?:\{[^{}]*})?)")
_REWRITES = (
    (r"\\label\s*\{[^{}]*}|\\(?:nonumber|notag)\b", ""),
    (r"(?<=\d)( ?)%", r"\1\\%"),  # after a number it is a percent sign, and not a comment that takes the rest
    (r"\\\\\[[\d.]+[a-z]{2}]", r"\\\\"),
    (r"\\bm\b", r"\\boldsymbol"),
    (r"(?<!\\)\\([*=+<-])", r"\1"),  # escapes that only Markdown has
)
_COMMAND = re.compile(r"(?<!\\)\\[A-Za-z]")
# A doubled backslash before a command, an escaped operator, or an escaped subscript of one letter.
_ESCAPED_FOR_MARKDOWN = re.compile(r"\\\\[A-Za-z]{2}|(?<!\\)\\[=+\[-]|\\_\{|(?<![A-Za-z])[A-Za-z]\\_")


class NotTypeset(Exception):
    """Its message says why."""


def unescaped(tex: str) -> str:
    r"""Google Docs, and so Gemini, exports `x_i \approx 1` as `x\_i \\approx 1`."""
    is_escaped = _ESCAPED_FOR_MARKDOWN.search(tex) and not _COMMAND.search(tex)
    return unescapeAll(tex) if is_escaped else tex


def without_tag(tex: str) -> tuple[str, str]:
    """Return the formula and its number. Several tags stay, each at the end of its line."""
    tags = list(_TAG.finditer(tex))
    if len(tags) != 1:
        return _TAG.sub(lambda tag: rf"\qquad{tag[0]}", tex), ""
    [tag] = tags
    return _TAG.sub("", tex), tag[2] if tag[1] else f"({tag[2]})"


def prepared(tex: str) -> str:
    for pattern, replacement in _REWRITES:
        tex = re.sub(pattern, replacement, tex)
    return _ENVIRONMENT.sub(_known_environment, _TEXT.sub(_plain_texts, tex))


def _plain_texts(text: re.Match[str]) -> str:
    r"""The library reads `\text` as plain words up to the first `}`, so take any math and commands out of it."""
    command, content = text.groups()
    pieces = []
    for index, piece in enumerate(_MATH_IN_TEXT.split(content)):
        if index % 2:
            pieces.append(piece.strip("$"))
        elif piece:
            pieces.append(command + "{" + re.sub("[{}]", "", piece) + "}")
    return "{" + "".join(pieces) + "}"


def _known_environment(written: re.Match[str]) -> str:
    edge, name, star = written.groups()
    if name not in _ENVIRONMENTS and f"\\{name}{star}" not in MATRICES:
        raise NotTypeset(f"the environment {name} is not known")
    known = _ENVIRONMENTS.get(name, name + star)
    return f"\\{edge}{{{known}}}" if known else ""
