"""Citations and entries in any CSL style, made by pandoc's citeproc."""

from collections.abc import Iterable, Mapping, Sequence

from citations.sources.source import Source
from citations.styles.cite import Cite
from citations.styles.csl.citeproc import Formatted
from citations.styles.csl.files import CslStyle, load_style
from citations.styles.csl.free_text import stand_ins
from citations.styles.csl.rivals import format_in_parts, format_whole, gains_from_parts
from citations.styles.csl.writing import Cluster

__all__ = ["Formatted", "format_with_csl"]


def format_with_csl(
    style: str, clusters: Sequence[Sequence[Cite]], lang: str, free_text: Iterable[Source] = ()
) -> Formatted:
    """Format the clusters, which are in reading order. A style that prescribes a language overrules `lang`.

    `free_text` has the sources whose entries will be printed in the report's own words.
    """
    stand_in = stand_ins(free_text)
    clusters = [[_with_stand_in(cite, stand_in) for cite in cluster] for cluster in clusters]
    formatted = _formatted(load_style(style, lang), [tuple(dict.fromkeys(cluster)) for cluster in clusters])
    original = {new: old for old, new in stand_in.items()}
    entries = [(original.get(source, source), label, spans) for source, label, spans in formatted.entries]
    return Formatted(formatted.citations, entries)


def _with_stand_in(cite: Cite, stand_in: Mapping[Source, Source]) -> Cite:
    return cite._replace(source=stand_in[cite.source]) if cite.source in stand_in else cite


def _formatted(style: CslStyle, clusters: Sequence[Cluster]) -> Formatted:
    if style.mentions("position=", "et-al-subsequent-"):
        return format_whole(style, clusters)
    # In any other style a citation reads the same wherever it stands.
    distinct = list(dict.fromkeys(clusters))
    run = format_in_parts if gains_from_parts(style, distinct) else format_whole
    formatted = run(style, distinct)
    citations = dict(zip(distinct, formatted.citations, strict=True))
    return formatted._replace(citations=[citations[cluster] for cluster in clusters])
