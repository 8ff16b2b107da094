"""The entry of a source in a built-in style."""

from citations.sources.identity import is_web_url
from citations.sources.source import Source
from citations.styles.spans import Span


def entry_spans(source: Source, style: str) -> list[Span]:
    if style != "links":
        from citations.styles.gbt7714 import entry

        return entry(source, style)
    title, link = source.title or source.id, source.link
    if is_web_url(link):
        return [Span(title, link)]
    is_script = link.lower().startswith(("javascript:", "vbscript:", "data:"))
    return [Span(f"{title} ({link})" if link and not is_script else title)]
