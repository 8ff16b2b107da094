"""Doing one job for `citations render` or `citations check`, up to what is to be printed."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from citations import api
from citations.cli import console, protocol
from citations.cli.job import STDIN, Job
from citations.cli.saving import encode_report, same_file, save
from citations.model import CitationsError

_SUFFIXES = {".html": "html", ".htm": "html", ".docx": "docx"}
_NOT_MARKDOWN = (".pdf", ".doc", ".odt", ".rtf", ".epub", ".tex", ".json", ".jsonl", ".bib", ".csl")


class Outcome(NamedTuple):
    status: int
    data: bytes  # for standard output
    text: str  # for people


def render_job(job: Job) -> Outcome:
    to, as_json, strict = _format_of(job), job.flags["as_json"], job.flags["strict"]
    if not job.output and (as_json or to == "docx"):
        raise CitationsError(f"{'--json' if as_json else '--to docx'} needs an output file (-o)")
    if job.output and not job.flags["output"] and same_file(job.output, job.reports[0]):
        raise CitationsError(f"{job.output}: is the same file as {job.reports[0]}; name another output with -o")
    texts, settings = job.read_reports(), job.settings()
    if to == "markdown":
        result = api.finish_markdown(texts, settings)
        content = encode_report(result, job)
    else:
        result, rendered = api.finish_document(texts, settings, to)
        content = rendered.content
    listing = save(job, content, result, is_markdown=to == "markdown")
    if as_json:
        content = protocol.to_json(protocol.success(job, result, settings.pool, listing))
    text = console.for_people(result.diagnostics) + console.summary(str(job.output or _name(job)), result, strict)
    return Outcome(console.status_of(result, strict), content if as_json or not job.output else b"", text)


def check_job(job: Job) -> Outcome:
    texts, settings, strict = job.read_reports(), job.settings(), job.flags["strict"]
    result = api.check(texts, settings)
    status = console.status_of(result, strict)
    if job.flags["as_json"]:
        return Outcome(
            status, protocol.to_json(protocol.success(job._replace(output=None), result, settings.pool, None)), ""
        )
    show = console.for_github if job.flags["github"] else console.for_people
    return Outcome(status, b"", show(result.diagnostics) + console.summary(_name(job), result, strict))


def attempt(do: Callable[[Job], Outcome], make_job: Callable[[], Job], as_json: bool, name: Path) -> Outcome:
    """Do one job of a batch, whose failure must not stop the others."""
    try:
        return do(make_job())
    except console.EXPECTED as error:
        cause = console.cause_of(error)
        cause = cause if cause.startswith(str(name)) else f"{name}: {cause}"
        data = protocol.to_json(protocol.failure(cause) | {"folder": str(name.absolute())}) if as_json else b""
        return Outcome(console.FAILED, data, f"error: {cause}\n")


def _name(job: Job) -> str:
    return ", ".join("<stdin>" if path == STDIN else str(path) for path in job.reports)


def _format_of(job: Job) -> str:
    to, suffix = job.flags["to"], job.output.suffix.lower() if job.output else ""
    if suffix in _NOT_MARKDOWN and not to:
        raise CitationsError(f"{job.output}: {suffix} is no output format; use .md, .html or .docx, or say --to")
    return str(to or _SUFFIXES.get(suffix, "markdown"))
