"""Finding the records that are one source, and making one record of them."""

from collections import ChainMap, Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from citations.sources.identity import doi_of
from citations.sources.source import Format, Source

_MOST_TRIED = 50  # so that thousands of DOIs behind one URL take linear time


class _Work(NamedTuple):
    """What the records of a group say of their source, as far as that can keep another record out."""

    doi: str
    wording: str  # of an entry that a report brought itself
    described: Source  # the first record with a title and authors, if any has both


class _Groups:
    """Disjoint sets of records, by their indexes. The first record of each leads it."""

    def __init__(self, records: Sequence[Source]) -> None:
        self._records = records
        self._leaders = list(range(len(records)))
        self._works: dict[int, _Work] = {}  # by its leader

    def leader_of(self, index: int) -> int:
        while self._leaders[index] != index:
            self._leaders[index] = self._leaders[self._leaders[index]]
            index = self._leaders[index]
        return index

    def join(self, one: int, other: int) -> bool:
        """Make one group of two, unless they are different works."""
        first, second = sorted((self.leader_of(one), self.leader_of(other)))
        if first == second:
            return True
        if _differ(self._work_of(first), self._work_of(second)):
            return False
        self._leaders[second] = first
        self._works[first] = _combined(self._works[first], self._works[second])
        return True

    def _work_of(self, leader: int) -> _Work:
        if leader not in self._works:
            record = self._records[leader]
            self._works[leader] = _Work(doi_of(record.url, record.doi), _wording(record), record)
        return self._works[leader]


def duplicates(records: Sequence[Source]) -> list[list[Source]]:
    """Group the records by source. Groups, and the records in each, keep the order of the input."""
    groups = _Groups(records)
    holders: dict[str, list[int]] = {}
    titled: dict[tuple[str, str], int] = {}
    for index, key in _shared_identities(records):
        earlier = holders.setdefault(key, [])
        # Among the chapters that share a book's DOI, a record belongs with the one of its own title.
        namesake = titled.setdefault((key, _title_key(records[index])), index)
        if namesake != index and groups.join(namesake, index):
            continue
        if not any(groups.join(other, index) for other in earlier[:_MOST_TRIED]):
            earlier.append(index)
    members: dict[int, list[Source]] = {}
    for index, record in enumerate(records):
        members.setdefault(groups.leader_of(index), []).append(record)
    return list(members.values())


def _shared_identities(records: Sequence[Source]) -> list[tuple[int, str]]:
    """Return the index of a record with each of its identities that another record has too."""
    identities = (record.identities or [_identity_without_link(record)] for record in records)
    held = [(index, key) for index, keys in enumerate(identities) for key in keys]
    counts = Counter(key for _, key in held)
    return [(index, key) for index, key in held if counts[key] > 1]


def _identity_without_link(record: Source) -> str:
    if record.written:
        return " ".join(record.written.split())
    # A retriever returns many passages of one title, and each of its lists counts from 1.
    passages = record.snippets if record.format is Format.PLAIN else ()
    return "\n".join((record.id, record.title, *passages))


def _differ(one: _Work, other: _Work) -> bool:
    if one.doi and other.doi and one.doi != other.doi:
        return True
    shorter, longer = sorted((one.wording, other.wording), key=len)
    return shorter not in longer or _are_different_works(one.described, other.described)


def _are_different_works(one: Source, other: Source) -> bool:
    """The chapters of a book share its link. Records without a link have only their authors to tell them apart."""
    if not (one.title and other.title and _has_authors(one) and _has_authors(other)):
        return False
    if _title_key(one) == _title_key(other) and one.identities:
        return False
    from citations.sources.names import are_same_people

    return not are_same_people(one.csl["author"], other.csl["author"])


def _combined(first: _Work, second: _Work) -> _Work:
    is_described = first.described.title and _has_authors(first.described)
    described = first.described if is_described else second.described
    return _Work(first.doi or second.doi, max(first.wording, second.wording, key=len), described)


def _has_authors(record: Source) -> bool:
    return "author" in record.csl


def _title_key(record: Source) -> str:
    return "".join(filter(str.isalnum, record.title.casefold()))


def _wording(record: Source) -> str:
    if not record.written:
        return ""
    from citations.sources.written import wording

    return wording(record.written)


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
        written=first.written and max(group, key=lambda record: len(_wording(record))).written,
    )
