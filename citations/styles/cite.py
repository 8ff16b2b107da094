"""What a style is given for each citation."""

from typing import Literal, NamedTuple

from citations.sources.source import Source

# `[@ng]` is plain, `[-@ng]` leaves the author to the sentence, and `@ng` makes the author part of it.
Mode = Literal["plain", "without_author", "in_text"]


class Cite(NamedTuple):
    """One source within a citation, as in `[see @ng, p. 4, for details]`. The words around it are plain text."""

    source: Source
    prefix: str = ""  # "see"
    locator: str = ""  # "p. 4"
    suffix: str = ""  # ", for details"
    mode: Mode = "plain"
