"""Parse, transform, serialise."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from citations.collector import collector_paused
from citations.document import Chapter, Parsers
from citations.files import REPORT_LIMIT, check_size
from citations.model import Options, Result
from citations.narrow_blocks import narrow_block_parser
from citations.narrow_inline import narrow_inline_parser
from citations.positions import InputText
from citations.renderers.markdown import render_markdown
from citations.sources.pool import Pool
from citations.sources.source import Source
from citations.transform.settings import Settings
from citations.transform.visitor import Report

if TYPE_CHECKING:
    from citations.renderers.body.rendered import Rendered


def render(text: str, sources: Pool | None = None, *, file: str = "<report>", **options: Unpack[Options]) -> Result:
    """Number the citations of a Markdown report, and add its summary box, table of contents and bibliography.

    `sources` comes from `load_sources`; without it, the report's own references are its sources. `file` names the
    report in diagnostics. Raises `CitationsError` for options that do not go together and for input past a limit.
    """
    check_size(len(text), REPORT_LIMIT, file)
    with collector_paused():
        return finish_markdown([InputText(text, file)], Settings(sources, options))


def finish_markdown(texts: Sequence[InputText], settings: Settings) -> Result:
    report = _transform(texts, settings)
    markdown = render_markdown(report.chapters, settings.link)
    for chapter in report.chapters:
        chapter.env.clear()  # it points back at the chapter, which would leave every token to the garbage collector
    return report.result(markdown)


def check(text: str, sources: Pool | None = None, *, file: str = "<report>", **options: Unpack[Options]) -> Result:
    """Compare a report with the evidence of its sources, as `citations check` does. The arguments are `render`'s.

    The result has every diagnostic that rendering would give, those of the checks, and `passages`. It has no Markdown.
    """
    check_size(len(text), REPORT_LIMIT, file)
    return check_texts([InputText(text, file)], Settings(sources, options))


def check_texts(texts: Sequence[InputText], settings: Settings) -> Result:
    """Return all that rendering would report, and what only `check` looks for."""
    from citations.checks.report import cited_passages
    from citations.checks.table import run_checks

    report = _transform(texts, settings)
    findings = run_checks(cited_passages(report), settings.pool or Pool([]), report.numbering.sources)
    return replace(
        report.result(extra=findings.diagnostics),
        passages=findings.passages,
        figures_judged=findings.figures_judged,
        figures_on_claims=findings.figures_on_claims,
    )


def cited_sources(texts: Sequence[InputText], settings: Settings) -> list[Source]:
    return _transform(texts, settings).numbering.sources


def finish_document(
    texts: Sequence[InputText], settings: Settings, to: str, *, evidence: bool = True, reference_doc: Path | None = None
) -> tuple[Result, "Rendered"]:
    """Return the result with the report as a page ("html") or a Word file ("docx")."""
    from citations.renderers.body.parsing import page_chapters

    report = Report(page_chapters(texts), settings.for_html())
    if to == "docx":
        from citations.renderers.word.docx import render_word

        rendered = render_word(report, reference_doc)
    else:
        from citations.renderers.page.html_page import render_page

        rendered = render_page(report, evidence)
    return report.result(extra=rendered.diagnostics), rendered


def _transform(texts: Sequence[InputText], settings: Settings) -> Report:
    parsers = Parsers(narrow_block_parser(), narrow_inline_parser(), is_narrow=True)
    return Report([Chapter(text, parsers, {}) for text in texts], settings)
