"""Keys that lack part of a marker: `[semi_2024]`, which may still cite, and `[^a)` or `(src_042)`, which cannot.

`[see 2]` and `〔2〕` are words too: they are never renumbered, and must not lead nowhere.
"""

import re

from markdown_it.common.utils import normalizeReference
from markdown_it.utils import EnvType

from citation_syntax import brackets
from citation_syntax.brackets import (
    CITING_WORDS,
    inner_of,
    link_label_after,
    match_brackets,
    numbers_after_words,
    numbers_in,
)
from citation_syntax.marker import Kind, Marker

OPENERS = (*brackets.OPENERS, "(^", "（^", "(src", "（src", "src_", "src\\_", "〔", "\\cite")
_WORD = r"[^\W_](?:[^\s~]*[^\W_])?"
_SERIES = r"[^\W\d][\w.-]*(?<=\d)(?:[,;，；、] ?[^\W\d][\w.-]*(?<=\d))+"  # S1, S2
_IN_SHELLS = r"〔([0-9]{1,3}(?:[,，、-][0-9]{1,3})*)〕(?![0-9号號])"  # and not the number of a decree
_REGISTRY_ID = r"src\\?_\d+"
_BROKEN = (
    rf"[\[【(（](?:[^\W_]{{1,12}}[:：]? ?)?(?P<enclosed>{_REGISTRY_ID})[]】)）](?!\()"
    rf"|[\[【](?:{CITING_WORDS})(?<=[:： ])(?P<named>[A-Za-z](?:[\w.-]|\\_)*)[]】](?![(\[])"
    r"|\\cite[pt]?\{(?P<tex>[A-Za-z][\w:.-]*)[^{}\n]*}"
    r"|(?:[\[【［] ?[\^＾] ?|[\[【［](?=src\\?_)|[(（]\^)(?P<unclosed>(?:[\w.-]|\\_)+)"
    rf"|(?<![A-Za-z0-9_/.=-])(?P<bare>{_REGISTRY_ID})(?![A-Za-z0-9_/]|\.[a-z])"
)


def read(text: str, start: int, end: int, env: EnvType) -> Marker | None:
    if text[start] == "〔":
        shells = re.compile(_IN_SHELLS).match(text, start, end)
        return Marker(shells[0], Kind.WORD, (shells[1],), True) if shells else None
    if broken := re.compile(_BROKEN).match(text, start, end):
        key = broken[broken.lastgroup or 0].replace("\\_", "_")
        return Marker(broken[0], Kind.BROKEN, (key,), True)
    pair = match_brackets(text, start, end)
    if pair and _is_word(pair) and not _belongs_to_markdown(pair, env):
        return Marker(pair[0], Kind.WORD, (inner_of(pair),), True)
    return None


def numbers_of(word: Marker) -> tuple[str, ...]:
    """Return the numbers that `[see 2]` or `〔2〕` cites, and none for any other word."""
    return numbers_in(word.keys[0]) if word.text[0] == "〔" else numbers_after_words(word.keys[0])


def _is_word(pair: re.Match[str]) -> bool:
    word = inner_of(pair)
    is_cross_reference = "](#" in pair[0] and "](#ref-" not in pair[0]
    is_one_word = re.fullmatch(_WORD, word) is not None and not word.isdigit()
    is_series = re.fullmatch(_SERIES, word) is not None
    return (
        (is_one_word or is_series or bool(numbers_after_words(word))) and not pair["anchor"] and not is_cross_reference
    )


def _belongs_to_markdown(pair: re.Match[str], env: EnvType) -> bool:
    """Tell whether the brackets are a link, a task's box or a span with attributes."""
    if pair[0] != f"[{pair['inner']}]":
        return False
    following = pair.string[pair.end() : pair.end() + 1]
    is_task = pair.start() == 0 and pair[0] in ("[x]", "[X]") and following == " "
    is_defined = normalizeReference(inner_of(pair)) in env.get("references", ())
    return is_task or is_defined or following in ("(", "{") or bool(link_label_after(pair, env))
