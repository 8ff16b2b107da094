"""The bibliography, and what becomes of the references that the report had."""

from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from citation_syntax.grammar import as_number
from citations.document import LINK_DEFINITIONS, Cited
from citations.escaping import markdown_of
from citations.model import Diagnostic, Place, Severity
from citations.sources.identity import is_web_url
from citations.sources.source import Source
from citations.styles.catalog import anchor
from citations.styles.cite import Cite
from citations.styles.entries import entry_spans
from citations.styles.spans import Span
from citations.transform import building
from citations.transform.building import Line
from citations.transform.entries import Entry
from citations.transform.entry_lists import is_others_label
from citations.transform.labels import Labels
from citations.transform.naming import comparable
from citations.transform.numbering import Numbering
from citations.transform.scope import Scope


class Bibliography:
    def __init__(self, numbering: Numbering, own: dict[Source, tuple[Scope, Entry]], language: str) -> None:
        self._numbering, self._style = numbering, numbering.style
        self.csl_citations: Iterator[Cited] | None = None
        self.diagnostics: list[Diagnostic] = []
        self._lines: dict[Source, Line] = {}
        if self._style.is_csl:
            self._use_csl(language)
            return
        self._is_list = self._style.name == "links" and self._style.form in ("number", "range")
        for source, number in numbering.numbers.items():
            label = "" if self._is_list else f"[{numbering.label(source)}]"
            if source in own:
                self._lines[source] = Line((), own[source][1].passage, label, number)
            else:
                self._lines[source] = Line(entry_spans(source, self._style.name), None, label, number)

    def _use_csl(self, language: str) -> None:
        from citations.styles.csl import format_with_csl

        numbers, groups = self._numbering.numbers, list(self._numbering.groups())
        clusters = [[Cite(source) for source in group.sources] for group in groups]
        citations, entries = format_with_csl(self._style.name, clusters, language)
        self._is_list = False
        self._lines = {source: Line(spans, None, label, numbers[source]) for source, label, spans in entries}
        self.csl_citations = (
            Cited(_pointing_at(numbers[group.sources[0]], spans), tuple(group.sources), group.marker.link)
            for spans, group in zip(citations, groups, strict=True)
        )

    @property
    def printed_numbers(self) -> set[int]:
        if self._is_list:
            return set(self._numbering.numbers.values())
        labels = [line.label.strip("[]().") for line in self._lines.values() if self._style.form != "footnote"]
        return {number for label in labels if (number := as_number(label)) is not None}

    def insert(self, scopes: Sequence[Scope], others: Sequence[Entry], labels: Labels) -> None:
        home = _home(scopes)
        references, tokens = home.references, []
        has_label = bool(references and references.label)
        if references and references.needs_links:
            # Or the next run would not know the section.
            has_label = has_label and all(is_web_url(source.link) or source.doi for source in self._lines)
        if references and references.label and self._style.form == "key":
            # Without numbers, only its label marks the list as references.
            has_label = has_label and references.is_section
        if not has_label and (others or self._style.form != "footnote"):
            tokens += building.heading(labels.references, "citation-references-label")
        tokens += self._entries()
        if others:
            tokens += building.bold_label(labels.others, "citation-others-label")
            lines = (Line((), entry.passage, entry.lead) for entry in others)
            tokens += building.bullets(map(building.item, lines), "citation-others")
            message = f"{len(others)} of the report's own references are not cited as sources; see {labels.others}"
            self.diagnostics.append(Diagnostic("reference_section", Severity.WARNING, message, *others[0].place))
        for scope in scopes:
            self._account_for(scope, set(others), is_home=scope is home)
        home.chapter.insert(references.line if references else len(home.chapter.source.lines), tokens)

    def _entries(self) -> list[Token]:
        lines, tokens = self._lines.values(), []
        if self._is_list:
            items = (token for line in lines for token in building.item(line))
            return building.wrapped("ordered_list", "ol", items, "citation-references")
        for line in lines:
            if self._style.form == "footnote":
                line = line._replace(label=f"[^{line.label[1:]}:")
            tokens += building.paragraph(line, "citation-entry")
        return tokens

    def _account_for(self, scope: Scope, kept: set[Entry], is_home: bool) -> None:
        """Quote everything that went and did not come back."""
        chapter, references = scope.chapter, scope.references
        if references and not is_home:
            references = references.without_label()
        for block in references.dividers if references else ():
            block.is_removed = True
            if not is_others_label(chapter, block):
                self._report_removed(scope, block.first, block.end)
        for entry in scope.entries:
            if entry not in kept and not self._came_back(entry, entry.source):
                self._report_removed(scope, entry.first, entry.end)
            if scope.block_of(entry).kind == LINK_DEFINITIONS:
                chapter.env["references"].pop(str(entry.number), None)

    def account_for_definitions(self, scope: Scope) -> None:
        for entry in scope.definitions:
            if scope.block_of(entry).is_removed:
                named = scope.pool.named(entry.key) if scope.pool else [entry.source]
                if not (named and self._came_back(entry, named[0])):
                    self._report_removed(scope, entry.first, entry.end, entry.key)

    def _came_back(self, entry: Entry, source: Source | None) -> bool:
        if not source or not (line := self._lines.get(source)):
            return False
        if line.passage:
            return line.passage.source.text == entry.passage.source.text
        return comparable(markdown_of(line.spans)) == comparable(entry.text)

    def _report_removed(self, scope: Scope, first: int, end: int, key: str | None = None) -> None:
        source = scope.chapter.source
        message, place = f"removed: {source.between(first, end).strip()}", Place(source.file, first + 1)
        self.diagnostics.append(Diagnostic("removed_text", Severity.INFO, message, *place, key))


def _pointing_at(number: int, spans: list[Span]) -> list[Span]:
    return [span._replace(href=anchor(number)) for span in spans]


def _home(scopes: Sequence[Scope]) -> Scope:
    """The last chapter, unless an earlier one is there only to hold the references."""
    holders = (scope for scope in reversed(scopes) if scope.references and not any(scope.live_sites()))
    return scopes[-1] if scopes[-1].references or len(scopes) == 1 else next(holders, scopes[-1])
