"""Finding the records that are one source, and making one record of them."""

import re
from collections import ChainMap
from collections.abc import Sequence
from dataclasses import replace

from citations.sources.identity import doi_of, identities
from citations.sources.source import Source
from citations.sources.written import wording


def duplicates(records: Sequence[Source]) -> list[list[Source]]:
    """Group the records by source. Groups, and the records in each, keep the order of the input."""
    leader = list(range(len(records)))
    dois = [doi_of(record.url, record.doi) for record in records]
    words = [wording(record.written) if record.written else "" for record in records]
    holders: dict[str, list[int]] = {}

    def leader_of(index: int) -> int:
        while leader[index] != index:
            leader[index] = leader[leader[index]]
            index = leader[index]
        return index

    def join(one: int, other: int) -> bool:
        first, second = sorted((leader_of(one), leader_of(other)))
        shorter, longer = sorted((words[first], words[second]), key=len)
        if (dois[first] and dois[second] and dois[first] != dois[second]) or shorter not in longer:
            return False
        leader[second], dois[first], words[first] = first, dois[first] or dois[second], longer
        return True

    for index, record in enumerate(records):
        for key in identities(record.url, record.doi) or [_identity_without_link(record)]:
            earlier = holders.setdefault(key, [])
            # Only the first few are tried, so that thousands of DOIs behind one URL take linear time.
            if not any(join(other, index) for other in earlier[:50]):
                earlier.append(index)

    groups: dict[int, list[Source]] = {}
    for index, record in enumerate(records):
        groups.setdefault(leader_of(index), []).append(record)
    return list(groups.values())


def _identity_without_link(record: Source) -> str:
    return re.sub(r"\s+", " ", record.written) or f"{record.id}\n{record.title}"


def merge(group: Sequence[Source]) -> Source:
    """The first record gives the id; later ones become aliases and fill its empty fields."""
    first = group[0]
    if len(group) == 1:
        return first
    names = dict.fromkeys(name for record in group for name in (record.id, *record.aliases))
    return replace(
        first,
        aliases=tuple(name for name in names if name != first.id),
        url=next((record.url for record in group if record.url), ""),
        doi=next((record.doi for record in group if record.doi), ""),
        title=next((record.title for record in group if record.title), ""),
        quality=next((record.quality for record in group if record.quality), ""),
        csl=ChainMap(*(record.csl for record in group)),  # type: ignore[arg-type]
        snippets=tuple(dict.fromkeys(snippet for record in group for snippet in record.snippets)),
        claims=tuple(dict.fromkeys(claim for record in group for claim in record.claims)),
        written=first.written and max((record.written for record in group), key=lambda text: len(wording(text))),
    )
