"""All the sources of a run, merged, and the ways to look one up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from citations.model import Place
from citations.sources.identity import identities, is_web_url
from citations.sources.merging import duplicates, merge
from citations.sources.source import Claim, Namesakes, Skipped, Source


class Pool:
    """Nothing changes a pool once it is made, so one serves any number of reports and threads."""

    def __init__(
        self, records: Sequence[Source], claims: Iterable[Claim] = (), skipped: Sequence[Skipped] = ()
    ) -> None:
        self.records = records
        self.diagnostics = tuple(item.diagnostic for item in skipped)
        self._skipped = skipped
        self._named: dict[str, dict[Source, Source]] = {}
        self._claims: dict[str, list[Claim]] = {}
        for claim in claims:
            self._claims.setdefault(claim.id, []).append(claim)
        groups = duplicates(records)
        for group in groups:
            for record in group:
                for name in (record.id, *record.aliases):
                    self._named.setdefault(name, {})[record] = group[0]
        evidence = self._evidence()
        self.sources = _with_namesakes([_with_evidence(merge(group), evidence.get(group[0], [])) for group in groups])
        self.merged = {record: source for group, source in zip(groups, self.sources, strict=True) for record in group}

    def _evidence(self) -> dict[Source, list[tuple[str, str]]]:
        """Map the first record of each source to the texts and snippets of the claims that rest on it."""
        evidence: dict[Source, list[tuple[str, str]]] = {}
        for claims in self._claims.values():
            for claim in claims:
                for key, snippet in zip(claim.source_ids, claim.snippets, strict=True):
                    if first := self._meant_in(claim.file, key):
                        evidence.setdefault(first, []).append((claim.text, snippet))
        return evidence

    def _meant_in(self, file: str, key: str) -> Source | None:
        named = self._named.get(key, {})
        meant = {first for record, first in named.items() if record.place.file == file} or set(named.values())
        return meant.pop() if len(meant) == 1 else None

    @property
    def keys(self) -> Iterable[str]:
        return self._named.keys()

    def knows(self, key: str) -> bool:
        return bool(key in self._named or key.casefold() in self._folded or self.claims_named(key))

    def records_named(self, key: str) -> list[Source]:
        """Return the records with this id or alias: an exact match first, then without regard to case."""
        return list(self._named.get(key) or self._folded.get(key.casefold()) or ())

    def named(self, key: str) -> list[Source]:
        """Return the sources that the key may mean. More than one makes it ambiguous."""
        return list(dict.fromkeys(self.merged[record] for record in self.records_named(key)))

    def claimed(self, key: str) -> list[list[tuple[str, Source | None]]]:
        """Return the source ids of a claim, each with its source: one list for each differing claim of that id."""
        readings: dict[frozenset[Source | str], list[tuple[str, Source | None]]] = {}
        for claim in self.claims_named(key):
            firsts = [(name, self._meant_in(claim.file, name)) for name in dict.fromkeys(claim.source_ids)]
            sources = [(name, self.merged[first] if first else None) for name, first in firsts]
            readings.setdefault(frozenset(source or name for name, source in sources), sources)
        return list(readings.values())

    def claims_named(self, key: str) -> list[Claim]:
        return self._claims.get(key) or self._claims.get(key.lower(), [])

    def linked(self, link: str) -> list[Source]:
        """Return the sources that a URL or DOI may mean. A page that is no source itself means its document."""
        keys = identities(link) + identities(link.partition("#page=")[0])
        return next((list(self._linked[key]) for key in keys if key in self._linked), [])

    def skipped_at(self, key: str) -> list[Place]:
        """Return where a skipped file, line or record holds this id, in any letter case."""
        return list(self._skipped_ids.get(key.casefold(), ()))

    @cached_property
    def _skipped_ids(self) -> dict[str, list[Place]]:
        places: dict[str, list[Place]] = {}
        for skipped in self._skipped:
            for key in {key.casefold() for key in skipped.ids}:
                places.setdefault(key, []).append(skipped.place)
        return places

    @cached_property
    def _folded(self) -> dict[str, list[Source]]:
        folded: dict[str, list[Source]] = {}
        for name, records in self._named.items():
            folded.setdefault(name.casefold(), []).extend(records)
        return folded

    @cached_property
    def _linked(self) -> dict[str, dict[Source, None]]:
        linked: dict[str, dict[Source, None]] = {}
        for record, source in self.merged.items():
            for key in record.identities:
                linked.setdefault(key, {})[source] = None
        return linked


def _with_evidence(source: Source, quoted: Sequence[tuple[str, str]]) -> Source:
    """`quoted` has the text and the snippet of each claim that rests on the source."""
    if not quoted:
        return source
    snippets = dict.fromkeys(snippet for _, snippet in quoted if snippet)
    texts = dict.fromkeys(text for text, _ in quoted if text)
    return replace(
        source, snippets=(*source.snippets, *snippets), claims=(*source.claims, *texts), claim_snippets=tuple(quoted)
    )


def _with_namesakes(sources: Sequence[Source]) -> list[Source]:
    """Every built-in style prints a source's title and links to its page, so only namesakes can print alike."""
    looks = [_look(source) for source in sources]
    groups = {look: Namesakes() for look, count in Counter(looks).items() if count > 1}
    marked = []
    for source, look in zip(sources, looks, strict=True):
        if look in groups and not source.written:
            source = replace(source, namesakes=groups[look])
            groups[look].sources.append(source)
        marked.append(source)
    return marked


def _look(source: Source) -> tuple[str, str]:
    return " ".join((source.title or source.id).split()), source.link if is_web_url(source.link) else ""
