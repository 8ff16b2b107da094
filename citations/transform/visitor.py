"""The visitor: runs the passes over the chapters of one report, in the order in which each needs the last."""

from collections.abc import Sequence
from functools import cached_property

from citation_syntax import Kind
from citations.document import GENERATED, Block, Chapter, Site
from citations.model import Citation, Diagnostic, Result, Severity
from citations.sources.source import Source
from citations.transform import footnotes, summary
from citations.transform.bibliography import Bibliography
from citations.transform.choosing import choose_list
from citations.transform.entries import Entry
from citations.transform.finishing import Finisher, claim_leaks
from citations.transform.headings import Heading, read_headings, with_anchors
from citations.transform.labels import Labels, language_of
from citations.transform.lookalikes import leave_list_if_unread
from citations.transform.naming import Namer, make_own_sources
from citations.transform.numbering import Numbering
from citations.transform.scope import Scope
from citations.transform.settings import Settings
from citations.transform.skipped import report_skipped
from citations.transform.toc import Contents


class Report:
    """Rewrites the chapters' blocks in place, ready for a renderer, and keeps what it learned."""

    def __init__(self, chapters: Sequence[Chapter], settings: Settings, id_prefix: str = "") -> None:
        self.chapters, self.settings, self.id_prefix = chapters, settings, id_prefix
        self.scopes = [Scope(chapter, settings) for chapter in chapters]
        self.numbering = Numbering(settings.style, ())
        self.diagnostics: list[Diagnostic] = []
        self.summary: Block | None = None
        self.summary_was_present = False
        self.toc_items = 0
        self._findings: list[Chapter] = []
        namer = Namer(settings.pool, settings.style) if settings.pool else None
        for scope in self.scopes:
            choose_list(scope, namer)
            self.diagnostics += leave_list_if_unread(scope)
        if any(scope.rival for scope in self.scopes):
            self._refuse()
        else:
            self._rewrite()

    def _refuse(self) -> None:
        """Where bare numbers could mean either of two lists, change nothing."""
        for scope in self.scopes:
            if scope.rival and scope.references:
                lines = sorted((scope.references.line + 1, scope.rival.start + 1))
                firsts = {",".join(m.keys): site for site, m in reversed(list(scope.bare_numbers(scope.rival)))}
                for key, site in firsts.items():
                    message = (
                        f"[{key}] could mean the list on line {lines[0]} or on line {lines[1]}; nothing was changed"
                    )
                    place = scope.chapter.place(site.start)
                    self.diagnostics.append(Diagnostic("ambiguous_references", Severity.ERROR, message, *place, key))
            for block in scope.chapter.blocks:
                block.is_removed = False

    def _rewrite(self) -> None:
        settings, scopes = self.settings, self.scopes
        contents = Contents(self.chapters, self.labels) if settings.wants_toc else None
        if settings.wants_summary:
            self._add_summary()
        for scope in scopes:
            findings = self._findings if scope is scopes[0] else []
            scope.find_entries_in_use(site for finding in findings for site in finding.all_sites())
        own = {} if settings.pool else make_own_sources(scopes)
        self.numbering = Numbering(settings.style, footnotes.separate_labels(scopes))
        self._number_text()
        others = self._number_entries(own) if self.numbering.numbers else []
        bibliography = Bibliography(self.numbering, own, self.language if settings.style.is_csl else "")
        finisher = Finisher(self.numbering, bibliography.printed_numbers, bibliography.csl_citations)
        finisher.finish()
        for scope in scopes:
            report_skipped(scope, finisher)
            scope.restore_uncited(self.numbering.numbers)
            bibliography.account_for_definitions(scope)
            footnotes.relabel_definitions(scope)
        if self.numbering.numbers:
            bibliography.insert(scopes, others, self.labels)
        else:
            self._note_no_citations()
        self.diagnostics += finisher.diagnostics + bibliography.diagnostics
        if contents:
            self.toc_items, self.headings = contents.insert(self.chapters, self.id_prefix)
            self.diagnostics += contents.diagnostics

    def _add_summary(self) -> None:
        first, settings = self.chapters[0], self.settings
        self.summary = summary.summary_box(first, self.labels.summary)
        self.summary_was_present = bool(self.summary) or summary.findings_stand(first, settings.findings)
        if settings.findings and not self.summary_was_present:
            label, outline = self.labels.summary, settings.outline_file
            self.summary, self._findings = summary.insert_summary(first, settings.findings, label, outline)

    def _number_text(self) -> None:
        for scope in self.scopes:
            chapter = scope.chapter
            sites: list[Site] = []
            for block in chapter.blocks:
                if block.kind == GENERATED:
                    self.numbering.visit(scope, chapter, sites)
                    sites = []
                    for finding in self._findings:
                        self.numbering.visit(scope, finding, finding.all_sites())
                elif not block.is_removed:
                    sites += chapter.sites(block)
            self.numbering.visit(scope, chapter, sites)

    def _number_entries(self, own: dict[Source, tuple[Scope, Entry]]) -> list[Entry]:
        """Number what the entries themselves cite, and return those that go under Other references."""
        numbering, done = self.numbering, 0
        entries = [(scope, entry) for scope in self.scopes for entry in scope.entries]

        def is_replaced(entry: Entry) -> bool:
            return entry.source in numbering.numbers if own else entry.source is not None

        def visit_cited() -> None:
            nonlocal done
            while own and done < len(numbering.sources):
                numbering.visit_entry(*own[numbering.sources[done]])
                done += 1

        visit_cited()
        for scope, entry in entries:
            if not is_replaced(entry):
                numbering.visit_entry(scope, entry)
                visit_cited()
        others = [entry for _, entry in entries if not is_replaced(entry) and (entry.text or entry.lead)]
        return list({(entry.chapter, entry.lead, entry.text): entry for entry in others}.values())

    def _note_no_citations(self) -> None:
        uses = self.numbering.uses
        has_registry_ids = any(m.kind is Kind.REGISTRY for use in uses for m in use.site.markers)
        if self.settings.pool or has_registry_ids:
            cause = "though sources were given" if self.settings.pool else "as the [src_…] markers have no sources (-s)"
            place = self.chapters[0].source.file, 1, 1
            self.diagnostics.append(Diagnostic("no_citations", Severity.WARNING, f"nothing is cited, {cause}", *place))

    @cached_property
    def language(self) -> str:
        if self.settings.lang != "auto":
            return self.settings.lang
        return language_of(text for chapter in self.chapters for text in chapter.prose(chapter.blocks))

    @cached_property
    def labels(self) -> Labels:
        return self.settings.labels(self.language)

    @cached_property
    def headings(self) -> list[Heading]:
        return with_anchors(read_headings(self.chapters))

    def result(self, markdown: str = "", extra: Sequence[Diagnostic] = ()) -> Result:
        pool = self.settings.pool
        order = {chapter.source.file: n for n, chapter in enumerate(self.chapters, 1)}
        order[self.settings.outline_file.file] = 0
        found = sorted(
            [*self.diagnostics, *extra], key=lambda d: (order.get(d.file, len(order)), d.file, d.line, d.column)
        )
        citations = [
            Citation(n, s.id, s.link, s.title or s.id, s.quality or "tertiary", tuple(sorted(s.aliases)))
            for s, n in self.numbering.numbers.items()
        ]
        diagnostics = [*(pool.diagnostics if pool else ()), *found]
        leaks, is_inserted = claim_leaks(found, pool), bool(self._findings)
        return Result(markdown, citations, diagnostics, leaks, is_inserted, self.summary_was_present, self.toc_items)
