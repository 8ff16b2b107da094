"""Doing one job for `citations render` or `citations check`, up to what is to be printed."""

import gc
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from citations.cli import console, finishing, messages, protocol
from citations.cli.flags import Flags, Format
from citations.cli.job import Job
from citations.cli.reading import read_settings
from citations.cli.request import format_of
from citations.cli.saving import save
from citations.model import CitationsError, Result, Verdict
from citations.settings import Settings

DELIVERABLE, BLOCKED, FAILED = 0, 1, 2  # the exit statuses


class Outcome(NamedTuple):
    status: int
    data: bytes = b""  # a report or JSON, for standard output
    findings: str = ""  # for people, on standard output
    remarks: str = ""  # for people, on standard error


def render_job(job: Job) -> Outcome:
    format = format_of(job)
    _check_flags_fit(job, format)
    settings = read_settings(job.sources, job.outline, job.flags)
    finished = finishing.finish(job, settings, format)
    listing = save(job, finished)
    result = finished.result
    status = _status_of(result, job.flags)
    note = messages.SNIPPETS_NOTE if finished.has_evidence else ""
    summary = messages.summary(str(job.output or job.name), result, status == BLOCKED, note)
    remarks = messages.folded(result.diagnostics) + summary
    if job.flags.as_json:
        return Outcome(status, protocol.to_json(protocol.success(job, result, settings.pool, listing)), remarks=remarks)
    return Outcome(status, b"" if job.output else finished.content, remarks=remarks)


def _check_flags_fit(job: Job, format: Format) -> None:
    flags = job.flags
    if flags.no_evidence and format != "html":
        raise CitationsError("--no-evidence is for a page (-o NAME.html or --to html); no other format holds snippets")
    if flags.reference_doc and format != "docx":
        raise CitationsError("--reference-doc is for a Word file (-o NAME.docx or --to docx)")
    if flags.as_json and not job.output:
        raise CitationsError("--json needs an output file (-o)")
    if format == "docx" and not job.output:
        raise CitationsError("--to docx needs an output file (-o)")


def check_job(job: Job, settings: Settings | None = None) -> Outcome:
    """Jobs that have the same sources and outline may share their `settings`."""
    settings = settings or read_settings(job.sources, job.outline, job.flags)
    result = finishing.check(job, settings)
    status = _status_of(result, job.flags)
    if job.flags.as_json:
        return Outcome(status, protocol.to_json(protocol.checked(job, result, settings.pool)))
    show = messages.for_github if job.flags.github else messages.folded
    summary = messages.summary(job.name, result, status == BLOCKED, messages.figures_note(result))
    return Outcome(status, findings=show(result.diagnostics) + summary)


def _status_of(result: Result, flags: Flags) -> int:
    blocking = (Verdict.BLOCK, Verdict.WARN) if flags.strict else (Verdict.BLOCK,)
    return BLOCKED if result.verdict in blocking else DELIVERABLE


def attempt(work: Callable[[], Outcome], path: Path, kind: Literal["file", "folder"], flags: Flags) -> Outcome:
    """Do one job of many, whose failure must not stop the others."""
    try:
        return work()
    except console.EXPECTED_ERRORS as error:
        cause = console.cause_of(error)
        if not cause.startswith(str(path)):
            cause = f"{path}: {cause}"
        answer = protocol.failure(cause) | {kind: str(path.absolute())}
        return Outcome(FAILED, protocol.to_json(answer) if flags.as_json else b"", remarks=f"error: {cause}\n")
    finally:
        gc.collect(0)  # the command runs with the collector off
