"""The entry of a source in a built-in style, and what any style has to report about its entries."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from citations.model import Diagnostic, Severity
from citations.sources.identity import is_web_url
from citations.sources.source import Format, Source
from citations.styles.catalog import STYLES
from citations.styles.spans import Span


def entry_spans(source: Source, style: str) -> list[Span]:
    """Return the entry without its label. No other source of the pool has the same one."""
    spans = _own_spans(source, style)
    note = _note(source, style)
    return [*spans, Span(f" ({note})")] if note else spans


def _own_spans(source: Source, style: str) -> list[Span]:
    if style != "links":
        from citations.styles.gbt7714 import entry

        return entry(source, style)
    title, link = _whole_title(source), source.link
    if is_web_url(link):
        return [Span(title, link)]
    is_script = link.lower().startswith(("javascript:", "vbscript:", "data:"))
    says_more = link not in ("", title) and not is_script
    return [Span(f"{title} ({link})" if says_more else title)]


def _whole_title(source: Source) -> str:
    """One volume of a larger work has a title of its own too."""
    is_bibliographic = source.format in (Format.CSL_JSON, Format.BIBTEX)
    if is_bibliographic and "volume-title" in source.csl and "container-title" not in source.csl:
        return f"{source.title}: {source.csl['volume-title']}"
    return source.title or source.id


def _note(source: Source, style: str) -> str:
    if not (namesakes := source.namesakes):
        return ""
    if style not in namesakes.notes:
        from citations.styles.namesakes import telling_notes

        namesakes.notes[style] = telling_notes({other: _own_spans(other, style) for other in namesakes.sources})
    return namesakes.notes[style].get(source, "")


def entry_diagnostics(sources: Iterable[Source], style: str) -> list[Diagnostic]:
    """Report each date of the cited sources that can be read two ways, if the style would print more than its year."""
    if style == "links":
        return []
    return [diagnostic for source in sources for diagnostic in _two_way_dates(source, style)]


def _two_way_dates(source: Source, style: str) -> Iterator[Diagnostic]:
    from citations.sources.dates import iso_date, two_readings

    for variable in ("issued", "accessed"):
        written = source.csl.get(variable, {}).get("raw", "")
        if not (readings := two_readings(written)):
            continue
        decided = replace(source, csl={**source.csl, variable: {"date-parts": readings[:1]}})
        if style in STYLES and _own_spans(decided, style) == _own_spans(source, style):
            continue
        choices = " or ".join(map(iso_date, readings))
        message = f"{source.id}: the date {written} can be read two ways, so only its year is printed; write {choices}"
        yield Diagnostic("unreadable_source", Severity.WARNING, message, *source.place, source.id)
