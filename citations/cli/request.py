"""From the inputs of `citations`, files or run folders, to its jobs."""

from pathlib import Path
from typing import NamedTuple

from citations.cli.flags import Flags, Format
from citations.cli.job import Job
from citations.model import CitationsError

_SOURCE_SUFFIXES = (".json", ".jsonl", ".bib")
_OTHER_DOCUMENT_SUFFIXES = (".pdf", ".doc", ".odt", ".rtf", ".epub")
_FORMATS: dict[str, Format] = {".html": "html", ".htm": "html", ".docx": "docx"}
_FOLDER_OUTPUTS: dict[Format, str] = {"markdown": "report.md", "html": "report.html", "docx": "report.docx"}


class Request(NamedTuple):
    """What the command line says of every job."""

    sources: list[Path]
    outline: Path | None
    output: Path | None  # as -o names it
    flags: Flags


def files_job(chapters: list[Path], request: Request) -> Job:
    for path in chapters:
        if path.suffix.lower() in _SOURCE_SUFFIXES:  # `-s a.json b.json` would make a chapter of the second file
            raise CitationsError(f"{path}: is a source file, not a report; put -s before each, or quote the wildcard")
        if path.suffix.lower() in _OTHER_DOCUMENT_SUFFIXES:
            raise CitationsError(f"{path}: {path.suffix} is no input format; save the report as Markdown or .docx")
    return Job(chapters, request.sources, request.outline, _named_output(request), request.flags, is_output_named=True)


def folder_job(folder: Path, request: Request) -> Job:
    draft = _first_existing(folder / "stitched.md", folder / "sections" / "s_full.md")
    if not draft:
        raise CitationsError(f"{folder}: not a run folder: it holds neither stitched.md nor sections/s_full.md")
    sources = [*sorted(folder.glob("sub_reports/*.evidence.json")), *request.sources]
    if not sources:
        raise CitationsError(f"{folder}: the run folder holds no sub_reports/*.evidence.json; name sources with -s")
    outline = request.outline or _first_existing(folder / "outline.json")
    if request.output:
        return Job([draft], sources, outline, _named_output(request), request.flags, is_output_named=True)
    return Job([draft], sources, outline, folder / _FOLDER_OUTPUTS[request.flags.to or "markdown"], request.flags)


def _first_existing(*paths: Path) -> Path | None:
    return next((path for path in paths if path.exists()), None)


def _named_output(request: Request) -> Path | None:
    is_standard_output = request.output in (Path("-"), Path("/dev/stdout"))
    return None if is_standard_output else request.output


def format_of(job: Job) -> Format:
    if job.flags.to or not job.output:
        return job.flags.to or "markdown"
    suffix = job.output.suffix.lower()
    if suffix in (*_SOURCE_SUFFIXES, *_OTHER_DOCUMENT_SUFFIXES, ".tex", ".csl"):
        raise CitationsError(f"{job.output}: {suffix} is no output format; use .md, .html or .docx, or say --to")
    return _FORMATS.get(suffix, "markdown")
