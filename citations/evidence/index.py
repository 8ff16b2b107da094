"""The evidence of a run's sources, prepared for look-up. Each part is built when it is first needed."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from citations.evidence.excerpts import Excerpt, excerpts_of
from citations.evidence.matcher import Matcher, Shortlist
from citations.evidence.mentions import Mentions
from citations.evidence.quotations import Wording
from citations.evidence.words import is_unspaced
from citations.sources.source import Source


class SourceEvidence:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.excerpts = excerpts_of(source)
        self.snippets = [excerpt for excerpt in self.excerpts if excerpt.kind == "snippet"]
        self.shortlist = Shortlist(self.excerpts)

    @cached_property
    def snippet_mentions(self) -> Mentions:
        return Mentions(self.snippets)

    @cached_property
    def claim_mentions(self) -> Mentions:
        return Mentions(excerpt for excerpt in self.excerpts if excerpt.kind == "claim")

    @cached_property
    def snippets_under(self) -> dict[str, list[Excerpt]]:
        """Map the text of a claim to the snippets that it rests on."""
        by_text = {excerpt.text: excerpt for excerpt in self.excerpts}
        snippets = defaultdict(list)
        for claim, snippet in self.source.claim_snippets:
            if snippet in by_text:
                snippets[claim].append(by_text[snippet])
        return dict(snippets)

    @cached_property
    def heading_mentions(self) -> Mentions:
        """The numbers of the title and the date of publication, by which a report may name the source."""
        headings = [self.source.title, _published(self.source)]
        return Mentions(Excerpt(self.source, heading, "snippet") for heading in headings)

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.excerpts)

    def has_script_of(self, text: str) -> bool:
        """Tell whether there are words to compare: English evidence has none for a Chinese passage."""
        return is_unspaced(text) in self._scripts

    @cached_property
    def _scripts(self) -> set[bool]:
        return {is_unspaced(excerpt.text) for excerpt in self.excerpts}


class EvidenceIndex:
    """Make one for a report, from all its sources."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._of = {source: SourceEvidence(source) for source in dict.fromkeys(sources)}
        self._excerpts = list(chain.from_iterable(evidence.excerpts for evidence in self._of.values()))
        self.shortlist = Shortlist(self._excerpts)

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self._excerpts)

    def of(self, source: Source) -> SourceEvidence:
        return self._of[source]


def _published(source: Source) -> str:
    match source.csl.get("issued"):
        case {"date-parts": [list(parts), *_]}:
            return "-".join(str(part).zfill(2) for part in parts)
    return ""
