"""GB/T 7714 entries: a source's fields, set in the layout of an edition."""

from citations.sources.source import Source
from citations.styles.gbt7714.editions import EDITIONS
from citations.styles.gbt7714.fields import fields_of
from citations.styles.gbt7714.layout import lay_out
from citations.styles.joining import merged
from citations.styles.spans import Span, link


def entry(source: Source, edition: str) -> list[Span]:
    """Return the entry without its label. Unless it prints the source's link, its title is the link."""
    rules = EDITIONS[edition]
    fields = fields_of(source, rules)
    spans = lay_out(rules.layout, fields)
    if all(span.href != source.link for span in spans):
        fields["title"] = [link(span.text, source.link)._replace(tags=span.tags) for span in fields["title"]]
        spans = lay_out(rules.layout, fields)
    return merged(spans)
