"""What the page shows when the reader points at a citation.

A source and each quote from it are stored once. A citation refers to them by number, and `cards.js` builds the card.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from sys import intern
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token

from citations.renderers.body.phrases import Words
from citations.renderers.body.source_facts import date_of, quality_of, site_of, venue_of
from citations.sources.identity import is_web_url
from citations.sources.source import Source

_MOST_SOURCES = 12  # on one card, as in cards.js


class Quote(NamedTuple):
    text: str
    kind: str  # "snippet", "claim", or "linked" for the words that a citation's own link points to
    opens: bool = True  # the card shows it at once, and folds the others
    marks: tuple[tuple[int, int], ...] = ()


class Cards:
    def __init__(self, sources: Mapping[int, Source], labels: Mapping[int, str], words: Words) -> None:
        self._sources, self._labels, self._words = sources, labels, words
        self._stored: dict[int, dict[tuple[str, str], int]] = {number: {} for number in sources}
        self._references: dict[int, dict[int, str]] = {number: {} for number in sources}  # then by run

    @property
    def has_evidence(self) -> bool:
        return any(kind != "linked" for quotes in self._stored.values() for _, kind in quotes)

    def add_evidence(self, runs: Sequence[int], number: int, quotes: Sequence[Quote]) -> None:
        """Note what the citations of these runs show of one source."""
        references = intern(",".join(self._refer(number, quote) for quote in quotes))
        for run in runs if quotes else ():
            self._references[number][run] = references

    def attributes(self, citation: Token) -> dict[str, str]:
        """Return what the script needs to build the citation's card."""
        numbers, run = sorted(citation.meta["numbers"]), citation.meta["run"]
        attributes = {"data-sources": _as_ranges(numbers)}
        references = [self._references[number].get(run) for number in numbers[:_MOST_SOURCES]]
        if link := citation.meta.get("link"):
            references[:0] = [self._refer(numbers[0], quote) for quote in _linked_words(link)]
        if any(references):
            attributes["data-passage"] = f"[{','.join(filter(None, references))}]"
        return attributes

    def _refer(self, number: int, quote: Quote) -> str:
        """Store the quote if it is new, and return the JSON that `cards.js` finds it by."""
        stored = self._stored[number]
        index = stored.setdefault((quote.text, quote.kind), len(stored))
        marks = "".join(f",[{start},{end}]" for start, end in quote.marks)
        return f"[{number},{index},{int(quote.opens)}{marks}]"

    def html(self) -> Iterator[str]:
        words = self._words
        yield (
            f'<button class="card-close" aria-label="{words.close}" data-more="{words.more}"'
            f' data-more-sources="{words.more_sources}">×</button>'
        )
        yield from map(self._section, self._sources)

    def _section(self, number: int) -> str:
        source = self._sources[number]
        title = escape(source.title or source.id)
        if is_web_url(source.link):
            title = f'<a href="{escape(source.link)}">{title}</a>'
        facts = " · ".join(filter(None, (venue_of(source), site_of(source.link), date_of(source))))
        quality = quality_of(source, self._words)
        badge = f'<span class="card-quality">{escape(quality)}</span>' if quality else ""
        quotes = "".join(self._quote(text, kind) for text, kind in self._stored[number])
        return (
            f'\n<section data-number="{number}"><p class="card-title">{escape(self._labels[number])} {title}</p>'
            f'<p class="card-facts">{badge}{escape(facts)}</p>{quotes}</section>'
        )

    def _quote(self, text: str, kind: str) -> str:
        label = {"claim": self._words.claim, "linked": self._words.quoted}.get(kind)
        heading = f'<small class="{kind}">{label}</small>' if label else ""
        # A browser would drop a NUL and read CR LF as one character, and so shift the marks.
        text = escape(text.replace("\r", " ").replace("\0", " "))
        return f"<blockquote>{heading}<span>{text}</span></blockquote>"


def _as_ranges(numbers: Iterable[int]) -> str:
    """Write 1, 2, 3 and 7 as "1-3 7"."""
    ranges: list[list[int]] = []
    for number in numbers:
        if ranges and ranges[-1][1] == number - 1:
            ranges[-1][1] = number
        else:
            ranges.append([number, number])
    return " ".join(f"{first}-{last}" if first < last else str(first) for first, last in ranges)


def _linked_words(url: str) -> Iterator[Quote]:
    """Read a text fragment, which is `#:~:text=[prefix-,]start[,end][,-suffix]`, perhaps several times."""
    for directive in url.partition(":~:")[2].split("&"):
        name, _, value = directive.partition("=")
        terms = [term for term in value.split(",") if not term.startswith("-") and not term.endswith("-")]
        if name == "text" and any(terms):
            yield Quote(" … ".join(unquote(term).strip() for term in terms), "linked")
