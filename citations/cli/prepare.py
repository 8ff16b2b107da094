"""`prepare-citations`: the pipeline's render stage, with the flags, JSON and exit statuses of its script."""

import sys
from pathlib import Path
from typing import Any, NoReturn

import click

from citations.cli import console, options, protocol
from citations.cli.finishing import finish
from citations.cli.flags import flags_from
from citations.cli.job import STDIN, Job, expand
from citations.cli.reading import read_settings
from citations.cli.saving import save
from citations.model import CitationsError, Diagnostic, Severity

WRITTEN, FAILED, WRONG_USAGE = 0, 1, 2  # the exit statuses


@click.command("prepare-citations", context_settings=options.HELP, add_help_option=False)
@options.file_option("--report", required=True, help="The draft, with [^key] markers.")
@click.option("--evidence", required=True, multiple=True, metavar="FILE...", help="Source files, or a wildcard.")
@options.file_option("--output", help="The finished report. [default: rewrite the draft, keeping it as NAME.bak]")
@options.citations_json
@options.rendering
@options.version
@options.quick_help
def prepare(report: Path, evidence: tuple[str, ...], output: Path | None, outline: str | None, **values: Any) -> int:
    """Number a report's citations, write it with citations.json, and print the result as JSON.

    The exit status is 0 whenever a report was written: read "verdict" or "orphan_citations" before delivering it.
    """
    if STDIN in (report, output):
        raise CitationsError("-: prepare-citations works on files; `citations render -` is the filter")
    outline_path = Path(outline) if outline else None
    job = Job([report], expand(evidence), outline_path, output or report, flags_from(values), is_output_named=True)
    settings = read_settings(job.sources, job.outline, job.flags, fallback_lang="zh")
    finished = finish(job, settings, "markdown")
    listing = save(job, finished)
    _warn(finished.result.diagnostics)
    console.emit(protocol.to_json(protocol.success(job, finished.result, settings.pool, listing), indent=2))
    return WRITTEN


def _warn(diagnostics: list[Diagnostic]) -> None:
    if notable := [diagnostic for diagnostic in diagnostics if diagnostic.severity is not Severity.INFO]:
        from citations.cli.messages import folded

        console.tell("".join(f"WARN {line}\n" for line in folded(notable).splitlines()))


def _spread(arguments: list[str]) -> list[str]:
    """Click has no option that takes many values, so `--evidence a b` becomes `--evidence a --evidence b`."""
    spread: list[str] = []
    flag = ""
    for argument in arguments:
        if argument.startswith("-"):
            flag = argument.partition("=")[0]
        elif flag == "--evidence" and spread[-1] != flag:
            spread.append(flag)
        spread.append(argument)
    return spread


def _fail(error: BaseException) -> int:
    console.complain(error)
    console.emit_if_possible(protocol.to_json(protocol.failure(console.cause_of(error))))
    return WRONG_USAGE if isinstance(error, click.UsageError) else FAILED


def main() -> NoReturn:
    console.run(prepare, _spread(sys.argv[1:]), _fail)
