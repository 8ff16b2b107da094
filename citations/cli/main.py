"""`citations`: the everyday command."""

import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, get_args

import click

from citations.cli import console, messages, options, protocol
from citations.cli.flags import Flags, Format, flags_from
from citations.cli.job import Job, expand
from citations.cli.reading import read_settings
from citations.cli.request import Request, files_job, folder_job
from citations.cli.running import BLOCKED, DELIVERABLE, FAILED, Outcome, attempt, check_job, render_job
from citations.cli.sources import sources
from citations.model import Code

Work = Callable[[Job], Outcome]

_inputs = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
_sources = click.option(
    "-s", "--sources", multiple=True, metavar="FILE", help="Evidence, registry, CSL-JSON or BibTeX. May be repeated."
)
_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON, one line for each report.")
_strict = click.option("--strict", is_flag=True, help="Warnings block delivery too.")


@click.group("citations", commands=[sources], context_settings=options.HELP)
@options.version
def cli() -> None:
    """Number the citations of a Markdown report, and say whether it may be delivered.

    Exit status: 0 deliverable, 1 blocked, 2 could not run.
    """


@cli.command(short_help="Finish a report, as Markdown, HTML or Word.")
@_inputs
@_sources
@options.file_option(
    "-o", "--output", help="Its suffix picks the format. [default: standard output, or report.md in a run folder]"
)
@click.option("--to", type=click.Choice(get_args(Format)), help="The format, whatever the suffix.")
@click.option("--no-evidence", is_flag=True, help="Leave the sources' snippets out of a page.")
@options.file_option("--reference-doc", help="A .docx whose styles and page setup a Word file takes.")
@_json
@_strict
@options.citations_json
@options.rendering
def render(inputs: tuple[str, ...], **values: Any) -> int:
    """Finish a report: citations, summary box, table of contents and bibliography.

    INPUT is a Markdown or .docx file, - for standard input, or a run folder, whose output is report.md inside it.
    Several files are the chapters of one report; several folders are a batch. Without sources, the report's own
    references are used.
    """
    return _run(render_job, expand(inputs), _request(**values), is_checking=False)


@cli.command(short_help="Check a report and its sources, and write nothing.")
@_inputs
@_sources
@click.option("--each", is_flag=True, help="The files are separate reports, not the chapters of one.")
@click.option(
    "--ignore",
    multiple=True,
    type=click.Choice(get_args(Code)),
    metavar="CODE",
    help="Drop the warnings with this code, such as unused_source. Errors stay. May be repeated.",
)
@_json
@click.option("--github", is_flag=True, help="Print GitHub Actions annotations.")
@_strict
@options.rendering
def check(inputs: tuple[str, ...], each: bool, **values: Any) -> int:
    """Report orphans, unused sources, bad records and unsupported figures. Writes no file.

    INPUT is a Markdown or .docx file, - for standard input, or a run folder. Several files are the chapters of one
    report, unless --each is given; several folders are a batch.
    """
    paths, request = expand(inputs), _request(**values)
    if request.flags.as_json and request.flags.github:
        raise click.UsageError("--json and --github do not go together")
    if each and not _has_folder(paths):
        return _check_each(paths, request)
    return _run(check_job, paths, request, is_checking=True)


def _request(sources: tuple[str, ...], outline: str | None, output: Path | None = None, **values: Any) -> Request:
    return Request(expand(sources), Path(outline) if outline else None, output, flags_from(values))


def _has_folder(inputs: list[Path]) -> bool:
    return any(path.is_dir() for path in inputs)


def _run(work: Work, inputs: list[Path], request: Request, is_checking: bool) -> int:
    if not _has_folder(inputs):
        return _show(work(files_job(inputs, request)))
    if len(inputs) == 1:
        return _show(work(folder_job(inputs[0], request)))
    _check_is_batch(inputs, request)
    from citations.cli.batch import run_batch

    with closing(run_batch(partial(_do_folder, work, request), inputs)) as outcomes:
        return _show_all(outcomes, "folder", request.flags, is_checking)


def _check_is_batch(inputs: list[Path], request: Request) -> None:
    if request.output or request.flags.citations_json:
        raise click.UsageError("a batch writes into each folder, so it takes neither -o nor --citations-json")
    for path in inputs:
        if path.suffix.lower() in (".md", ".markdown", ".docx") and path.is_file():
            raise click.UsageError(f"{path} is a file: give files or run folders, not both")


def _do_folder(work: Work, request: Request, folder: Path) -> Outcome:
    return attempt(lambda: work(folder_job(folder, request)), folder, "folder", request.flags)


def _check_each(files: list[Path], request: Request) -> int:
    jobs = [files_job([file], request) for file in files]
    settings = read_settings(request.sources, request.outline, request.flags)
    outcomes = (attempt(partial(check_job, job, settings), job.reports[0], "file", job.flags) for job in jobs)
    return _show_all(outcomes, "file", request.flags, is_checking=True)


def _show(outcome: Outcome) -> int:
    console.emit(outcome.data)
    console.tell(outcome.findings, err=False)
    console.tell(outcome.remarks)
    return outcome.status


def _show_all(outcomes: Iterable[Outcome], noun: str, flags: Flags, is_checking: bool) -> int:
    """Show each outcome as it comes, then a tally where the summaries went. Return the worst status."""
    statuses = [_show(outcome) for outcome in outcomes]
    deliverable, blocked, failed = map(statuses.count, (DELIVERABLE, BLOCKED, FAILED))
    total = messages.counted(len(statuses), noun)
    tally = f"{total}: {deliverable} deliverable, {blocked} blocked, {failed} could not run\n"
    console.tell(tally, err=flags.as_json or not is_checking)
    return max(statuses)


def _fail(error: BaseException) -> int:
    console.complain(error)
    if "--json" in sys.argv:
        console.emit_if_possible(protocol.to_json(protocol.failure(console.cause_of(error))))
    return FAILED


def main() -> NoReturn:
    console.run(cli, sys.argv[1:], _fail)
