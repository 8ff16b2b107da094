"""A source's evidence, in pieces that are short enough to match and to show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from citations.evidence.words import terms_of
from citations.sources.source import Source

Kind = Literal["snippet", "claim"]

# Sizes are in bytes of UTF-8, in which a Chinese text is about as long as its English translation.
_LONGEST_WHOLE = 1000
_PART = 500
_SENTENCE_BREAK = r"(?<=[。！？])(?![”’」』）])|(?<=[^A-Z][.!?]\s)(?=[^a-z0-9])"
_UP_TO_A_PAUSE = r"(?s).{1,200}\Z|.{1,200}[\s，、；]|.{1,200}"


@dataclass(frozen=True, eq=False)
class Excerpt:
    source: Source
    text: str
    kind: Kind
    is_part: bool = False  # it was cut from a long text

    @cached_property
    def terms(self) -> frozenset[str]:
        return terms_of(self.text)

    @cached_property
    def is_sentence(self) -> bool:
        """It is no headline, menu or row of a table."""
        return self.text.rstrip("\"'”’」』)）").endswith((".", "!", "?", "。", "！", "？", "…", ";", "；"))


def excerpts_of(source: Source) -> list[Excerpt]:
    """Return the snippets and then the claims, each once."""
    kinds: dict[str, Kind] = dict.fromkeys(source.snippets, "snippet")
    for claim in source.claims:
        kinds.setdefault(claim, "claim")
    excerpts = []
    for text, kind in kinds.items():
        if _size(text) > _LONGEST_WHOLE:
            excerpts += [Excerpt(source, part, kind, is_part=True) for part in dict.fromkeys(_parts(text))]
        elif text:
            excerpts.append(Excerpt(source, text, kind))
    return excerpts


def _parts(text: str) -> Iterator[str]:
    """Yield the text in runs of whole sentences."""
    part = ""
    for sentence in _sentences(text):
        if part and _size(part + sentence) > _PART:
            yield part.strip()
            part = ""
        part += sentence
    yield part.strip()


def _sentences(text: str) -> Iterator[str]:
    for sentence in re.split(_SENTENCE_BREAK, text):
        if _size(sentence) > _LONGEST_WHOLE:
            yield from re.findall(_UP_TO_A_PAUSE, sentence)
        elif sentence:
            yield sentence


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
