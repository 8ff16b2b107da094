"""Grouping the sources of a run into citations. The order stays and repeats go."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from citations.citing.meanings import Found, Item, Meaning, Problem, removed
from citations.citing.numbering import Numbering
from citations.styles.catalog import Style


class Cluster(NamedTuple):
    """Sources that share one citation."""

    members: list[Found]


Placed = tuple[int, Cluster | Item]  # with the index of its marker in the run


def clustered(meanings: Iterable[Meaning], numbering: Numbering, style: Style) -> list[Placed]:
    placed: list[Placed] = []
    links: dict[tuple[int, str], str] = {}
    last: Cluster | None = None
    for index, meaning in enumerate(meanings):
        for item in meaning:
            if not isinstance(item, Found):
                placed.append((index, item))
                last = last if _is_remark(item) else None
                continue
            identity = numbering.number_of(item), item.cite.locator
            is_repeat = identity in links and not _has_words(item)
            if is_repeat:
                if item.link not in ("", links[identity]):
                    placed.append((index, removed(f"a repeated citation's link, {item.link}")))
                continue
            links[identity] = item.link
            if last and _can_join(last.members, item, style):
                last.members.append(item)
            else:
                last = Cluster([item])
                placed.append((index, last))
    return placed


def _is_remark(item: Item) -> bool:
    return isinstance(item, Problem) and item.written is None


def _has_words(found: Found) -> bool:
    return bool(found.cite.prefix or found.cite.suffix)


def _can_join(members: Sequence[Found], found: Found, style: Style) -> bool:
    return _is_joinable(found, style) and _is_joinable(members[-1], style)


def _is_joinable(found: Found, style: Style) -> bool:
    if style.is_csl:
        return found.cite.mode != "in_text"
    if found.link or found.cite.locator or _has_words(found):
        return False
    return style.form == "range" or (style.form == "number" and found.in_range)
