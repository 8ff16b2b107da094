"""What the page shows of a source when the reader points at a citation."""

import re
from html import escape

from citations.renderers.body.phrases import QUALITIES, Words
from citations.sources.dates import iso_date
from citations.sources.identity import is_web_url
from citations.sources.source import Source
from citations.sources.values import text_of
from citations.transform.visitor import Report


def source_cards(report: Report, words: Words, evidence: bool) -> str:
    """One card for each source, in the order of their numbers."""
    numbering, is_csl = report.numbering, report.settings.style.is_csl
    # A CSL style prints labels of its own, which need not be our numbers.
    return "\n".join(_card(s, "" if is_csl else f"[{numbering.label(s)}] ", words, evidence) for s in numbering.sources)


def _card(source: Source, label: str, words: Words, evidence: bool) -> str:
    title = escape(source.title or source.id)
    if is_web_url(source.link):
        title = f'<a href="{escape(source.link)}" tabindex="-1">{title}</a>'
    venue = text_of(source.csl.get("container-title") or source.csl.get("publisher"))
    facts = " · ".join(filter(None, (venue, _site(source), _date(source))))
    quality = _quality(source, words)
    badge = f'<span class="card-quality">{escape(quality)}</span>' if quality else ""
    texts = dict.fromkeys(source.snippets) if evidence else {}
    snippets = "".join(f"<blockquote>{escape(text)}</blockquote>" for text in texts if text)
    return (
        f'<section><p class="card-title">{escape(label)}{title}</p>'
        f'<p class="card-facts">{badge}{escape(facts)}</p>{snippets}</section>'
    )


def _site(source: Source) -> str:
    host = re.match(r"\w+://(?:[^/?#]*@)?(?:www\.)?([^/?#]*)", source.link)
    return host[1] if host and is_web_url(source.link) else ""


def _date(source: Source) -> str:
    match source.csl.get("issued"):
        case {"date-parts": [list(parts), *_]} if all(isinstance(part, int | str) for part in parts):
            return iso_date(parts)
        case {"literal": text} | {"raw": text}:
            return text_of(text)
    return ""


def _quality(source: Source, words: Words) -> str:
    if source.quality:
        return dict(zip(QUALITIES, words.qualities, strict=True)).get(source.quality.lower(), source.quality)
    tier = text_of(source.record.get("tier"))
    return words.tier.format(tier) if tier.isdecimal() else tier
