"""`prepare-citations`: the pipeline's render stage, with the flags, JSON and exit statuses of its script."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import click

from citations.api import finish_markdown
from citations.cli import console, options, protocol
from citations.cli.job import STDIN, Job, expand
from citations.cli.saving import encode_report, save
from citations.model import CitationsError, Severity


@click.command("prepare-citations", context_settings=options.HELP)
@click.option("--report", required=True, metavar="FILE", help="The draft, with [^key] markers.")
@click.option("--evidence", required=True, multiple=True, metavar="FILE...", help="Source files, or a wildcard.")
@click.option(
    "--output",
    metavar="FILE",
    callback=options.file_name,
    help="The finished report. [default: rewrite the draft, keeping it as NAME.bak]",
)
@options.citations_json
@options.rendering
@click.version_option(package_name="markdown-citations")
def prepare(report: str, evidence: tuple[str, ...], output: str | None, outline: str | None, **flags: Any) -> int:
    """Number a report's citations, write it with citations.json, and print the result as JSON.

    The exit status is 0 whenever a report was written: read "verdict" or "orphan_citations" before delivering it.
    """
    if STDIN in (Path(report), Path(output or report)):
        raise CitationsError("-: prepare-citations works on files; `citations render -` is the filter")
    job = Job([Path(report)], expand(evidence), Path(outline) if outline else None, Path(output or report), flags)
    texts, settings = job.read_reports(), job.settings(fallback_lang="zh")
    result = finish_markdown(texts, settings)
    listing = save(job, encode_report(result, job), result, is_markdown=True)
    if notable := [d for d in result.diagnostics if d.severity is not Severity.INFO]:
        console.tell("".join(f"WARN {line}\n" for line in console.for_people(notable).splitlines()))
    console.emit(protocol.to_json(protocol.success(job, result, settings.pool, listing), indent=2))
    return 0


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
    with suppress(CitationsError):
        console.emit(protocol.to_json(protocol.failure(console.cause_of(error))))
    return 2 if isinstance(error, click.UsageError) else 1


def main() -> NoReturn:
    console.run(prepare, _spread(sys.argv[1:]), _fail)
