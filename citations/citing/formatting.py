"""Built-in and CSL styles behind one interface: clusters go in, and citations and entries come out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citation_syntax.brackets import as_number
from citations.citing.clusters import Cluster
from citations.citing.numbering import Listed, Numbering
from citations.edits import Cited, Part, Words
from citations.styles.catalog import Style, anchor, range_spans
from citations.styles.entries import entry_spans
from citations.styles.spans import Span


class Printed(NamedTuple):
    listed: Listed
    label: str  # such as "[1]"; empty where a Markdown list does the counting, or the style has no labels
    spans: Sequence[Span]  # empty if the report's own words are printed


class Formatted(NamedTuple):
    citations: Sequence[Sequence[Part]]  # one for each cluster
    entries: Sequence[Printed]
    is_ordered_list: bool = False

    @property
    def numbers(self) -> set[int]:
        """Those that a reader finds in the bibliography."""
        if self.is_ordered_list:
            return {entry.listed.number for entry in self.entries}
        labels = (as_number(entry.label.strip("[]().")) for entry in self.entries)
        return {number for number in labels if number is not None}


def format_clusters(clusters: Sequence[Cluster], numbering: Numbering, style: Style, language: str) -> Formatted:
    if style.is_csl and clusters:
        return _in_csl(clusters, numbering, style, language)
    counts_from_one = all(entry.number == count for count, entry in enumerate(numbering.listed, 1))
    is_ordered_list = style.name == "links" and style.form in ("number", "range") and counts_from_one
    entries = [_entry(listed, numbering, style, is_ordered_list) for listed in numbering.listed]
    return Formatted(list(_citations_of(clusters, numbering, style)), entries, is_ordered_list)


def _citations_of(clusters: Sequence[Cluster], numbering: Numbering, style: Style) -> Iterator[Sequence[Part]]:
    """Clusters of the very same members share their citation."""
    made: dict[tuple[int, ...], Sequence[Part]] = {}
    for cluster in clusters:
        members = tuple(map(id, cluster.members))
        if members not in made:
            made[members] = citation_of(cluster, numbering, style)
        yield made[members]


def citation_of(cluster: Cluster, numbering: Numbering, style: Style) -> list[Part]:
    """Return the citation in a built-in form, with the words around it: `see [1] (p. 4)`."""
    first = cluster.members[0]
    numbers = tuple(map(numbering.number_of, cluster.members))
    if len(numbers) > 1:
        return [Cited(range_spans(numbers), tuple(found.cite.source for found in cluster.members), numbers)]
    source, prefix, locator, suffix, _ = first.cite
    label = ("^" if style.form == "footnote" else "") + numbering.label(source, numbers[0])
    parts: list[Part] = [Cited([Span(f"[{label}]", anchor(numbers[0]))], (source,), numbers, first.link)]
    if prefix:
        parts.insert(0, Words(f"{prefix} "))
    if locator or suffix:
        parts.append(Words((f" ({locator})" if locator else "") + suffix))
    return parts


def _entry(listed: Listed, numbering: Numbering, style: Style, is_ordered_list: bool) -> Printed:
    label = numbering.label(listed.source, listed.number)
    spans = entry_spans(listed.source, style.name) if listed.source and not listed.words else []
    if style.form == "footnote":
        return Printed(listed, f"[^{label}]:", spans)
    return Printed(listed, "" if is_ordered_list else f"[{label}]", spans)


def _in_csl(clusters: Sequence[Cluster], numbering: Numbering, style: Style, language: str) -> Formatted:
    from citations.styles.csl import format_with_csl

    cites = [[found.cite for found in cluster.members] for cluster in clusters]
    citations, entries = format_with_csl(style.name, cites, language)
    listed = {entry.source: entry for entry in numbering.listed}
    printed = [
        Printed(listed[source], label, () if listed[source].words else spans) for source, label, spans in entries
    ]
    parts = [[_csl_citation(cluster, spans, numbering)] for cluster, spans in zip(clusters, citations, strict=True)]
    return Formatted(parts, printed)


def _csl_citation(cluster: Cluster, spans: Sequence[Span], numbering: Numbering) -> Cited:
    numbers = tuple(map(numbering.number_of, cluster.members))
    sources = tuple(found.cite.source for found in cluster.members)
    link = cluster.members[0].link if len(sources) == 1 else ""
    return Cited([span._replace(href=anchor(numbers[0])) for span in spans], sources, numbers, link)
