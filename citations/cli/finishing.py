"""Taking a job from its files through the library, to a finished report or to what `check` finds."""

from dataclasses import replace
from pathlib import Path

from citations import api
from citations.cli.flags import Format
from citations.cli.job import Job
from citations.cli.reading import Draft, read_draft
from citations.cli.saving import Finished, is_markdown_file
from citations.model import Result, Severity
from citations.settings import Settings


def finish(job: Job, settings: Settings, format: Format) -> Finished:
    draft = read_draft(job, _picture_folder(job, format))
    if format == "markdown":
        result = api.finish_markdown(draft.chapters, settings)
        # Markdown reads `&#8217;`, so a source's title survives in any encoding.
        content = result.markdown.encode(job.flags.encoding, "xmlcharrefreplace")
        return Finished(_with_diagnostics_of(draft, result), format, content, draft.pictures)
    result, rendered = api.finish_document(
        draft.chapters, settings, format, evidence=not job.flags.no_evidence, reference_doc=job.flags.reference_doc
    )
    return Finished(_with_diagnostics_of(draft, result), format, rendered.content, {}, rendered.has_evidence)


def check(job: Job, settings: Settings) -> Result:
    draft = read_draft(job, picture_folder=Path("media"))  # nothing is written; the folder keeps the text short
    result = _with_diagnostics_of(draft, api.check_texts(draft.chapters, settings))
    kept = [
        found for found in result.diagnostics if found.severity is Severity.ERROR or found.code not in job.flags.ignore
    ]
    return replace(result, diagnostics=kept)


def _picture_folder(job: Job, format: Format) -> Path | None:
    if job.output and is_markdown_file(job, format):
        return job.output.with_name(f"{job.output.stem}_media")
    return None


def _with_diagnostics_of(draft: Draft, result: Result) -> Result:
    return replace(result, diagnostics=[*draft.diagnostics, *result.diagnostics])
