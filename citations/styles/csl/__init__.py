"""Citations and entries in any CSL style, made by pandoc's citeproc."""

from collections.abc import Sequence

from citations.styles.cite import Cite
from citations.styles.csl.citeproc import Formatted, run_citeproc
from citations.styles.csl.files import load_style
from citations.styles.csl.rivals import format_in_parts, gains_from_parts

__all__ = ["Formatted", "format_with_csl"]


def format_with_csl(style: str, clusters: Sequence[Sequence[Cite]], lang: str) -> Formatted:
    """Format the clusters, which are in reading order. A style that prescribes a language overrules `lang`."""
    loaded = load_style(style, lang)
    written = [tuple(dict.fromkeys(cluster)) for cluster in clusters]
    if loaded.mentions("position=", "et-al-subsequent-"):
        return run_citeproc(loaded, written)
    # In any other style a citation reads the same wherever it stands.
    distinct = list(dict.fromkeys(written))
    run = format_in_parts if gains_from_parts(loaded, distinct) else run_citeproc
    formatted = run(loaded, distinct)
    citations = dict(zip(distinct, formatted.citations, strict=True))
    return formatted._replace(citations=[citations[cluster] for cluster in written])
