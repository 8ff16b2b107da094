"""Read, plan and write: the functions that the library and the commands share."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from citation_syntax.context import IS_NOTE
from citations.files import REPORT_LIMIT, check_size
from citations.model import Options, Result
from citations.parsing.block_parser import shared_block_parser
from citations.parsing.document import parse_chapter
from citations.parsing.positions import InputText
from citations.plan import Plan
from citations.renderers.markdown.report import render_markdown
from citations.settings import Settings
from citations.sources.pool import Pool
from citations.sources.source import Source
from citations.visitor import visit

if TYPE_CHECKING:
    from citations.renderers.body.rendered import Rendered


def render(text: str, sources: Pool | None = None, *, file: str = "<report>", **options: Unpack[Options]) -> Result:
    """Number the citations of a Markdown report, and add its summary box, table of contents and bibliography.

    `sources` comes from `load_sources`; without it, the report's own references are its sources. `file` names the
    report in diagnostics. Raises `CitationsError` for options that do not go together and for input past a limit.
    """
    check_size(len(text), REPORT_LIMIT, file)
    return finish_markdown([InputText(text, file)], Settings(sources, options))


def finish_markdown(texts: Sequence[InputText], settings: Settings) -> Result:
    plan = plan_of(texts, settings)
    return plan.result(render_markdown(plan))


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

    plan = plan_of(texts, settings)
    findings = run_checks(list(cited_passages(plan)), settings.pool or Pool([]), plan.numbering.sources)
    return replace(
        plan.result(extra=findings.diagnostics),
        passages=findings.passages,
        figures_judged=findings.figures_judged,
        figures_on_claims=findings.figures_on_claims,
    )


def cited_sources(texts: Sequence[InputText], settings: Settings) -> list[Source]:
    return plan_of(texts, settings).numbering.sources


def finish_document(
    texts: Sequence[InputText], settings: Settings, to: str, *, evidence: bool = True, reference_doc: Path | None = None
) -> tuple[Result, "Rendered"]:
    """Return the result with the report as a page ("html") or a Word file ("docx")."""
    from citations.renderers.body.parsing import page_chapters

    plan = visit(page_chapters(texts, settings), settings.for_document())
    if to == "docx":
        from citations.renderers.word.docx import render_word

        rendered = render_word(plan, reference_doc)
    else:
        from citations.renderers.page.html_page import render_page

        rendered = render_page(plan, evidence)
    return plan.result(extra=rendered.diagnostics), rendered


def plan_of(texts: Sequence[InputText], settings: Settings) -> Plan:
    parser = shared_block_parser()
    return visit([parse_chapter(text, parser, {IS_NOTE: settings.is_note}) for text in texts], settings)
