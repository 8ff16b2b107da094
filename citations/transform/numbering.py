"""Numbers by first appearance, and the citation that each run of markers becomes."""

import re
from collections.abc import Collection, Iterable, Iterator

from citation_syntax import Kind, Marker
from citations.document import Chapter, Cited, Left, Site
from citations.positions import ends_in_bare_url
from citations.sources.source import Source
from citations.styles.catalog import Style, anchor, range_spans
from citations.styles.spans import Span
from citations.transform.entries import Entry
from citations.transform.resolving import Meaning, Unlisted, resolve
from citations.transform.scope import Scope

_SAFE_KEY = r"[^\W_](?:[\w.:+/@-]*[^\W_])?"


class Group:
    """Sources that share one citation."""

    __slots__ = ("marker", "sources")

    def __init__(self, sources: list[Source], marker: Marker) -> None:
        self.sources = sources
        self.marker = marker  # the first of them, which may have a link


class Run:
    """The meaning of a run of markers, shared by all the places where it is written the same way."""

    __slots__ = ("is_plain", "items", "meanings", "parts")

    def __init__(self, meanings: list[Meaning], items: list[Group | Left | Unlisted], is_plain: bool) -> None:
        self.meanings, self.items = meanings, items
        self.is_plain = is_plain  # nothing but citations, and nothing to report
        self.parts: tuple[Cited | Left, ...] = ()


class Use:
    __slots__ = ("chapter", "run", "scope", "site")

    def __init__(self, scope: Scope, chapter: Chapter, site: Site, run: Run) -> None:
        self.scope, self.site, self.run = scope, site, run
        self.chapter = chapter  # the scope's own, or a passage


class Numbering:
    def __init__(self, style: Style, taken_labels: Collection[str]) -> None:
        self.style = style
        self.numbers: dict[Source, int] = {}
        self.sources: list[Source] = []
        self.uses: list[Use] = []
        self._joins = style.form in ("range", "")
        self._keys: dict[Source, str] = {}
        self._taken = set(taken_labels) if style.form == "footnote" else set()
        self._runs: dict[tuple[Scope, bool], tuple[dict[str, Run], dict[str, Meaning]]] = {}
        self._visited_entries: set[Entry] = set()
        self._citations: dict[Source, Cited] = {}

    def number(self, source: Source) -> int:
        """Return the source's number, giving it the next one on first use."""
        if source not in self.numbers:
            self.sources.append(source)
        return self.numbers.setdefault(source, len(self.sources))

    def visit(self, scope: Scope, chapter: Chapter, sites: Iterable[Site], in_entry: bool = False) -> None:
        runs, meanings = self._runs.setdefault((scope, in_entry), ({}, {}))
        for site in sites:
            token = site.token
            if site.markers[0].tentative and _is_part_of_url(site):
                continue
            if token.meta["in_math"]:
                run = self._run([resolve(marker, scope, True, in_entry) for marker in site.markers])
            elif (known := runs.get(token.content)) is not None:
                run = known
            else:
                found = [
                    meanings.get(m.text) or meanings.setdefault(m.text, resolve(m, scope, False, in_entry))
                    for m in site.markers
                ]
                run = runs[token.content] = self._run(found)
            if in_entry or token.meta["in_math"]:
                self._number_mentions(scope, run)
            self.uses.append(Use(scope, chapter, site, run))

    def visit_entry(self, scope: Scope, entry: Entry) -> None:
        if entry in self._visited_entries:
            return
        self._visited_entries.add(entry)
        self.visit(scope, entry.passage, entry.passage.all_sites(), in_entry=True)

    def _number_mentions(self, scope: Scope, run: Run) -> None:
        """A bare number in an entry or in math stays as it is. Where that is right, as in our own output, it cites."""
        for number in (n for meaning in run.meanings for n in meaning.mentions):
            if number == len(self.sources) + 1 and (source := scope.by_number[number][0].source):
                self.number(source)

    def _run(self, meanings: list[Meaning]) -> Run:
        """Number the sources of a run. The order stays and repeats go."""
        items: list[Group | Left | Unlisted] = []
        seen, is_plain, joins, numbers = set(), True, self._joins, self.numbers
        for marker, meant, problems, _ in meanings:
            is_plain = is_plain and not problems
            for item in meant:
                if not isinstance(item, Source):
                    items.append(item)
                    is_plain = False
                elif item not in seen or marker.link or marker.locator:
                    seen.add(item)
                    if item not in numbers:
                        self.number(item)
                    last = items[-1] if joins and items and not marker.link and not marker.locator else None
                    if isinstance(last, Group) and not last.marker.link:
                        last.sources.append(item)
                    else:
                        items.append(Group([item], marker))
        return Run(meanings, items, is_plain)

    def groups(self) -> Iterator[Group]:
        return (item for use in self.uses for item in use.run.items if isinstance(item, Group))

    def label(self, source: Source) -> str:
        """Return what stands between the brackets, in the text and before the entry."""
        if self.style.form not in ("key", "footnote"):
            return str(self.numbers[source])
        if source not in self._keys:
            names = (name for name in (source.id, *source.aliases) if re.fullmatch(_SAFE_KEY, name))
            key = base = next(names, None) or re.sub(r"[\W_]+", "_", source.id).strip("_") or "source"
            repeat = 1
            while key.casefold() in self._taken:
                key = f"{base}_{(repeat := repeat + 1)}"
            self._taken.add(key.casefold())
            self._keys[source] = key
        return self._keys[source]

    def citation(self, group: Group) -> Cited:
        """Return the citation in one of the built-in forms."""
        first = group.sources[0]
        if len(group.sources) > 1:
            return Cited(range_spans([self.numbers[source] for source in group.sources]), tuple(group.sources))
        if (cited := self._citations.get(first)) is None:
            text = f"[^{self.label(first)}]" if self.style.form == "footnote" else f"[{self.label(first)}]"
            cited = self._citations[first] = Cited([Span(text, anchor(self.numbers[first]))], (first,))
        if not group.marker.link:
            return cited
        # `[3](https://…)` shows its number without brackets, and goes on doing so.
        is_bare = group.marker.kind is Kind.NUMBER and self.style.form in ("number", "range")
        return Cited([Span(self.label(first))] if is_bare else cited.spans, (first,), group.marker.link)


def _is_part_of_url(site: Site) -> bool:
    """As in `https://x.org/?filter[1]=on`."""
    start, content = site.token.meta["offset"], site.holder.content
    end = start + len(site.token.content)
    return content[end : end + 1] in ("=", "/") and ends_in_bare_url(content[max(0, start - 2000) : start])
