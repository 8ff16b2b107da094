"""One entry of a report's own references."""

import re
from dataclasses import dataclass
from functools import cached_property

from citations.model import Place
from citations.sources.identity import identities
from citations.sources.privacy import without_secret_parameters


@dataclass(frozen=True, eq=False)
class Entry:
    """An entry of the report's own references, or a definition anywhere."""

    file: str
    lines: range
    text: str  # Markdown, without the label, and with its bare URLs made links
    links: tuple[str, ...] = ()
    title: str = ""
    numbers: tuple[int, ...] = ()
    key: str = ""
    lead: str = ""  # the key in its brackets
    is_definition: bool = False

    @property
    def place(self) -> Place:
        return Place(self.file, self.lines.start + 1)

    @cached_property
    def page(self) -> str:
        return page_of(self.links[0]) if self.links else ""

    @property
    def identity(self) -> str:
        """What two entries share if a number may mean either."""
        return self.page or self.key or " ".join(self.text.split())


def page_of(url: str) -> str:
    """Return what two links to one source have in common."""
    return next(iter(identities(url)), url)


def without_login(text: str) -> str:
    """Drop the `name:password@` of each URL in a text, and a parameter such as `password=`."""
    if "@" in text:
        text = re.sub(r"(?<=://)[^\s/:@]*:[^\s/]*@", "", text)
    if "=" in text:
        text = re.sub(r"[?#]\w+=[^\s<>()\]]*", lambda query: without_secret_parameters(query[0]), text)
    return text


def names_passage(url: str) -> bool:
    return ":~:" in url


def without_passage(url: str) -> str:
    return url.partition(":~:")[0].removesuffix("#")
