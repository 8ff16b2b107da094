"""`citations`: the everyday command."""

import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import click

from citations.cli import console, options, protocol
from citations.cli.job import Job, expand, folder_job
from citations.cli.running import Outcome, attempt, check_job, render_job
from citations.cli.sources import sources
from citations.model import CitationsError

_inputs = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
_sources = click.option(
    "-s", "--sources", multiple=True, metavar="FILE", help="Evidence, registry, CSL-JSON or BibTeX. May be repeated."
)
_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON, one line for each report.")
_strict = click.option("--strict", is_flag=True, help="Warnings block delivery too.")


@click.group("citations", commands=[sources], context_settings=options.HELP)
@click.version_option(package_name="markdown-citations")
def cli() -> None:
    """Number the citations of a Markdown report, and say whether it may be delivered.

    Exit status: 0 deliverable, 1 blocked, 2 could not run.
    """


@cli.command(short_help="Finish a report, as Markdown, HTML or Word.")
@_inputs
@_sources
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    callback=options.file_name,
    help="Its suffix picks the format. [default: standard output, or report.md in a run folder]",
)
@click.option("--to", type=click.Choice(["markdown", "html", "docx"]), help="The format, whatever the suffix.")
@_json
@_strict
@options.citations_json
@options.rendering
def render(**flags: Any) -> int:
    """Finish a report: citations, summary box, table of contents and bibliography.

    INPUT is a Markdown file, - for standard input, or a run folder, whose output is report.md inside it. Several files
    are the chapters of one report; several folders are a batch. Without sources, the report's own references are used.
    """
    return _run(render_job, flags, err=True)


@cli.command(short_help="Check a report and its sources, and write nothing.")
@_inputs
@_sources
@_json
@click.option("--github", is_flag=True, help="Print GitHub Actions annotations.")
@_strict
@options.rendering
def check(**flags: Any) -> int:
    """Report orphans, unused sources, bad records and unsupported figures. Writes no file.

    INPUT is a Markdown file, - for standard input, or a run folder. Several files are the chapters of one report;
    several folders are a batch.
    """
    if flags["as_json"] and flags["github"]:
        raise click.UsageError("--json and --github do not go together")
    return _run(check_job, flags, err=False)


def _run(do: Callable[[Job], Outcome], flags: dict[str, Any], err: bool) -> int:
    inputs = expand(flags["inputs"])
    if len(inputs) == 1 or not any(path.is_dir() for path in inputs):
        return _show(do(_job(inputs, flags)), err)
    if flags.get("output") or flags.get("citations_json"):
        raise click.UsageError("a batch writes into each folder, so it takes neither -o nor --citations-json")
    if files := [path for path in inputs if path.suffix.lower() in (".md", ".markdown") and path.is_file()]:
        raise click.UsageError(f"{files[0]} is a file: give the chapters of one report, or run folders, not both")
    from citations.cli.batch import run_batch

    with closing(run_batch(partial(_in_batch, do, flags), inputs)) as outcomes:
        statuses = [_show(outcome, err) for outcome in outcomes]
    console.tell(console.tally(statuses), err or flags["as_json"])
    return max(statuses)


def _show(outcome: Outcome, err: bool) -> int:
    console.emit(outcome.data)
    console.tell(outcome.text, err or outcome.status == console.FAILED)
    return outcome.status


def _in_batch(do: Callable[[Job], Outcome], flags: dict[str, Any], folder: Path) -> Outcome:
    return attempt(do, lambda: _job([folder], flags, is_folder=True), flags["as_json"], folder)


def _job(inputs: list[Path], flags: dict[str, Any], is_folder: bool = False) -> Job:
    source_files, outline = expand(flags["sources"]), Path(flags["outline"]) if flags["outline"] else None
    named, to = flags.get("output"), flags.get("to")
    output = Path(named) if named and named not in ("-", "/dev/stdout") else None
    if is_folder or inputs[0].is_dir():
        job = folder_job(inputs[0], source_files, outline, flags)
        return job._replace(output=output if named else inputs[0] / f"report.{to if to in ('html', 'docx') else 'md'}")
    # `-s a.json b.json` would make a chapter of the second file.
    if stray := [path for path in inputs if path.suffix.lower() in (".json", ".jsonl", ".bib")]:
        raise CitationsError(f"{stray[0]}: is a source file, not a report; put -s before each, or quote the wildcard")
    return Job(inputs, source_files, outline, output, flags)


def _fail(error: BaseException) -> int:
    console.complain(error)
    if "--json" in sys.argv:
        with suppress(CitationsError):
            console.emit(protocol.to_json(protocol.failure(console.cause_of(error))))
    return console.FAILED


def main() -> NoReturn:
    console.run(cli, sys.argv[1:], _fail)
