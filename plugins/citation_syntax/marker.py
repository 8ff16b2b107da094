"""What a dialect makes of one citation as it was written."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from markdown_it.common.utils import unescapeAll


class Kind(Enum):
    CARET = auto()  # [^a], [^a, ^b], 【^a】
    REGISTRY = auto()  # [src_042]
    WORD = auto()  # [semi_2024]
    PANDOC = auto()  # [see @a, p. 4], @a
    NUMBER = auto()  # [3], [1, 2], [1-3], and the other dialects' spellings of them
    LINK = auto()  # ([Title](https://…)); its keys are URLs
    BROKEN = auto()  # [^a), (src_042)
    FOREIGN = auto()  # 【7:2†source】
    FURNITURE = auto()  # a vendor's logo or tag; its keys are the footnotes that it hid

    __hash__ = object.__hash__  # every marker is hashed, and an Enum's own hash is slow


class Detail(NamedTuple):
    """What a marker says about one of its keys."""

    prefix: str = ""  # "see"
    locator: str = ""  # "p. 4"
    suffix: str = ""  # ", for details"
    mode: Literal["plain", "without_author", "in_text"] = "plain"
    title: str = ""  # a link's text
    written: str = ""  # this key's part of the marker
    label: str = ""  # the link definition that gave the URL


class Marker(NamedTuple):
    text: str  # as written, with its link
    kind: Kind
    keys: tuple[str, ...]  # for numbers: "3" or "1-3"
    tentative: bool = False  # a citation only if it resolves
    link: str = ""  # the "(https://…)" that follows it
    dialect: str = "keys"
    details: tuple[Detail, ...] = ()  # one for each key, or none at all
    vendor: str = ""  # the tool that writes this spelling, if no person would
    shown: str = ""  # the words that furniture leaves behind

    @property
    def url(self) -> str:
        return url_in(self.link)

    def detail(self, index: int) -> Detail:
        return self.details[index] if self.details else Detail()


def url_in(link: str) -> str:
    """Return the URL of `(https://…)` or `(<https://…> "Title")`."""
    inside = link[1:-1]
    if inside.endswith('"'):
        inside = inside[:-1].rpartition(' "')[0] or inside
    return unescapeAll(inside.strip().strip("<>"))
