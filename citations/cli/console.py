"""What people see, and ending plainly whatever happens."""

import gc
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn, TextIO

import click

from citations.model import CitationsError, Diagnostic, Result, Severity, Verdict

DELIVERABLE, BLOCKED, FAILED = 0, 1, 2
_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFO: "cyan"}
_ANNOTATIONS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "notice"}


def emit(data: bytes) -> None:
    """Write to standard output as bytes, whatever the locale and the platform's line ending."""
    try:
        sys.stdout.flush()
        # An unbuffered stream may take only a part.
        while data:
            data = data[sys.stdout.buffer.write(data) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        _abandon(sys.stdout)
        raise CitationsError(f"standard output: cannot be written: {error.strerror}") from error


def _abandon(stream: TextIO) -> None:
    """Send the rest nowhere, or the flush at exit fails again, aloud."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _one_line(text: str) -> str:
    """A report's text must not move the cursor or start a line of its own."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)


def for_people(diagnostics: Sequence[Diagnostic]) -> str:
    labels = {severity: click.style(severity, fg=colour, bold=True) for severity, colour in _COLOURS.items()}
    return "".join(
        f"{_one_line(d.file)}:{d.line}:{d.column}: {labels[d.severity]} {d.code} {_one_line(d.message)}\n"
        for d in diagnostics
    )


def for_github(diagnostics: Sequence[Diagnostic]) -> str:
    def escaped(text: str, special: str) -> str:
        return re.sub(f"[{special}]", lambda match: f"%{ord(match[0]):02X}", text)

    return "".join(
        f"::{_ANNOTATIONS[d.severity]} file={escaped(_one_line(d.file), '%:,')},line={d.line},col={d.column},"
        f"title={d.code}::{escaped(_one_line(d.message), '%')}\n"
        for d in diagnostics
    )


def status_of(result: Result, strict: bool) -> int:
    return BLOCKED if result.verdict is Verdict.BLOCK or (strict and result.verdict is Verdict.WARN) else DELIVERABLE


def summary(name: str, result: Result, strict: bool) -> str:
    counts = Counter(diagnostic.severity for diagnostic in result.diagnostics)
    numbers = {"source": len(result.citations), "error": counts[Severity.ERROR], "warning": counts[Severity.WARNING]}
    sources, errors, warnings = (f"{count} {noun}{'s' * (count != 1)}" for noun, count in numbers.items())
    word, colour = ("blocked", "red") if status_of(result, strict) else ("deliverable", "green")
    return f"{_one_line(name)}: {click.style(word, fg=colour, bold=True)}: {sources} cited, {errors}, {warnings}\n"


def tally(statuses: Sequence[int]) -> str:
    deliverable, blocked, failed = map(statuses.count, (DELIVERABLE, BLOCKED, FAILED))
    return f"{len(statuses)} folders: {deliverable} deliverable, {blocked} blocked, {failed} could not run\n"


def tell(text: str, err: bool = True) -> None:
    stream = sys.stderr if err else sys.stdout
    if not stream.isatty() or os.environ.get("NO_COLOR"):
        text = click.unstyle(text)
    if not err and not stream.isatty():
        emit(text.encode("utf-8", "backslashreplace"))
        return
    try:
        # A terminal in a narrow locale cannot show every key.
        click.echo(text.encode(stream.encoding, "backslashreplace").decode(stream.encoding), nl=False, err=err)
    except OSError:
        _abandon(stream)  # a message that nobody can read does not change the result


def cause_of(error: BaseException) -> str:
    if isinstance(error, click.ClickException):
        return error.format_message()
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
    return str(error) or "out of memory"


def complain(error: BaseException) -> None:
    context = error.ctx if isinstance(error, click.UsageError) else None
    if context and cause_of(error).startswith("Usage:"):  # how click answers a group without a command
        tell(f"{cause_of(error)}\n")
    else:
        hint = f"See `{context.command_path} --help`.\n" if context else ""
        tell(f"error: {cause_of(error)}\n{hint}")


EXPECTED = (CitationsError, OSError, MemoryError)


def run(command: click.Command, arguments: Sequence[str], fail: Callable[[BaseException], int]) -> NoReturn:
    """Run a command to its exit status. `fail` reports an error in the command's own way, and returns the status."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    try:
        with command.make_context(command.name, list(arguments)) as context:
            status = command.invoke(context)
    except click.exceptions.Exit as done:
        status = done.exit_code
    except (*EXPECTED, click.ClickException) as error:
        status = fail(error)
        with suppress(CitationsError):
            emit(b"")  # click may have left a --help that cannot be written
    gc.freeze()  # or the interpreter searches every object for cycles on its way out
    sys.exit(status)
