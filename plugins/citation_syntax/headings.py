"""The anchors that GitHub gives headings."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

# Symbols that Unicode counts as alphabetic: circled and squared Latin letters.
_LETTER_SYMBOLS = ((0x24B6, 0x24E9), (0x1F130, 0x1F149), (0x1F150, 0x1F169), (0x1F170, 0x1F189))
_WORD_CATEGORIES = ("L", "M", "Nd", "Nl", "Pc")
_NOT_PLAIN = re.compile(r"[^a-z0-9 _-]+")


class Slugger:
    """Gives out the anchors of one document, counting repeats."""

    def __init__(self) -> None:
        self._repeats: dict[str, int] = {}

    def slug(self, text: str) -> str:
        base = slug = _NOT_PLAIN.sub(_word_characters, text.lower()).replace(" ", "-")
        while slug in self._repeats:
            self._repeats[base] += 1
            slug = f"{base}-{self._repeats[base]}"
        self._repeats[slug] = 0
        return slug


def _word_characters(run: re.Match[str]) -> str:
    return run[0] if run[0].isalpha() else "".join(filter(_is_word_character, run[0]))


def _is_word_character(character: str) -> bool:
    is_letter_symbol = any(first <= ord(character) <= last for first, last in _LETTER_SYMBOLS)
    return is_letter_symbol or unicodedata.category(character).startswith(_WORD_CATEGORIES)


def visible_text(children: Sequence[Token]) -> str:
    """Return the text that a browser shows for inline tokens, from which GitHub makes an anchor."""
    return "".join(token.content for token in children if token.type not in ("html_inline", "image"))


def headings_plugin(md: MarkdownIt) -> None:
    """Give every heading that has no id the one that GitHub would."""
    md.core.ruler.after("inline", "citation_headings", _headings_rule)


def _headings_rule(state: StateCore) -> None:
    slugger = Slugger()
    for heading, inline in pairwise(state.tokens):
        if heading.type == "heading_open" and (slug := slugger.slug(visible_text(inline.children or []))):
            heading.attrs.setdefault("id", slug)
