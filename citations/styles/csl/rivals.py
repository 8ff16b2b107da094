"""Formatting many sources in an author-date style, in time that grows in step with their number.

To tell "Ng, 2020a" from "Ng, 2020b", citeproc compares each source with every other, which for 2,000 sources with
authors takes minutes. So all is first formatted without that step. Only the sources that have a rival are then
formatted again with it, a few at a time. Where none has a rival, that saves a quarter of pandoc's time at any size.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from citations.sources.csl_terms import NAME_VARIABLES
from citations.sources.names import Name
from citations.sources.source import Source
from citations.styles.cite import Cite
from citations.styles.csl.citeproc import Formatted, cited_in, run_citeproc
from citations.styles.csl.files import CslStyle
from citations.styles.csl.writing import Cluster
from citations.styles.spans import Span, plain

PART_SIZE = 150  # sources
_DISAMBIGUATION = rb"""\sdisambiguate-add-[a-z-]+=["']true["']"""
# With these, what is printed for a source depends on more than its rivals.
_WHOLE_LIST = ("citation-number", "subsequent-author-substitute", "disambiguate=", "all-names")

Rivals = Mapping[Source, Sequence[Sequence[Source]]]  # the groups of rivals that a source is in


def gains_from_parts(style: CslStyle, clusters: Sequence[Cluster]) -> bool:
    is_author_date = style.mentions("disambiguate-add-") and not style.mentions(*_WHOLE_LIST)
    sources = cited_in(clusters)
    return is_author_date and (len(sources) > PART_SIZE or not _likely_have_rivals(sources))


def _likely_have_rivals(sources: Sequence[Source]) -> bool:
    """Guess whether a second run will be needed, which for few sources costs more than the first one saves."""
    leads = [_lead(source) for source in sources]
    return len(set(leads)) < len(leads)


def _lead(source: Source) -> str:
    """Return what a citation of the source is likely to open with."""
    first: Name = next((source.csl[role][0] for role in NAME_VARIABLES if role in source.csl), {})
    return first.get("family") or first.get("literal") or source.title


def format_in_parts(style: CslStyle, clusters: Sequence[Cluster]) -> Formatted:
    """Return what one run of citeproc would. No two of the clusters are the same."""
    sources = cited_in(clusters)
    order = {source: number for number, source in enumerate(sources)}
    everything = list(dict.fromkeys([*clusters, *map(_alone, sources)]))
    draft = run_citeproc(style._replace(xml=re.sub(_DISAMBIGUATION, b"", style.xml)), everything)
    citations = dict(zip(everything, draft.citations, strict=True))
    entries = {entry[0]: entry for entry in draft.entries}
    for part, involved in _parts(clusters, _rivals(sources, citations)):
        # The rivals come first and in reading order, which decides who is "a" where their entries sort alike.
        opening = [_alone(source) for source in sorted(involved, key=order.__getitem__)]
        final = run_citeproc(style, [*opening, *part])
        citations.update(zip(part, final.citations[len(opening) :], strict=True))
        settled = set(cited_in(part))
        entries.update((entry[0], entry) for entry in final.entries if entry[0] in settled)
    return Formatted([citations[cluster] for cluster in clusters], list(entries.values()))


def _alone(source: Source) -> Cluster:
    return (Cite(source),)


def _rivals(sources: Sequence[Source], citations: Mapping[Cluster, list[Span]]) -> Rivals:
    """Rivals are cited alike, or have different first authors of one family name."""
    by_citation: dict[str, list[Source]] = {}
    by_family: dict[str, list[tuple[Source, Name]]] = {}
    for source in sources:
        by_citation.setdefault(plain(citations[_alone(source)]), []).append(source)
        for name in _first_names(source):
            by_family.setdefault(name["family"].split()[-1].casefold(), []).append((source, name))
    groups = [group for group in by_citation.values() if len(group) > 1]
    for named in by_family.values():
        if any(name != named[0][1] for _, name in named):
            groups.append([source for source, _ in named])
    rivals: dict[Source, list[list[Source]]] = {}
    for group in groups:
        for source in group:
            rivals.setdefault(source, []).append(group)
    return rivals


def _first_names(source: Source) -> list[Name]:
    firsts = (source.csl[role][0] for role in NAME_VARIABLES if role in source.csl)
    return [name for name in firsts if "family" in name]


def _parts(clusters: Sequence[Cluster], rivals: Rivals) -> Iterator[tuple[list[Cluster], set[Source]]]:
    """Yield the clusters that cite a source with a rival, each batch with the sources that citeproc needs for it."""
    part: list[Cluster] = []
    involved: set[Source] = set()
    for cluster, groups in _with_their_rivals(clusters, rivals):
        needed = {cite.source for cite in cluster}.union(*groups)
        # A group of rivals cannot be divided, so a part grows with the largest that it holds.
        is_full = len(involved | needed) > max(PART_SIZE, 2 * len(needed))
        if is_full and not needed <= involved:
            yield part, involved
            part, involved = [], set()
        part.append(cluster)
        involved |= needed
    if part:
        yield part, involved


def _with_their_rivals(clusters: Sequence[Cluster], rivals: Rivals) -> list[tuple[Cluster, list[Sequence[Source]]]]:
    """Clusters with the same large group come together, so that few parts need that group."""
    found = []
    for cluster in clusters:
        if groups := [group for cite in cluster for group in rivals.get(cite.source, ())]:
            found.append((cluster, sorted(groups, key=len, reverse=True)))
    return sorted(found, key=lambda pair: [(len(group), group[0].id) for group in pair[1]])
