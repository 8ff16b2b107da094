"""The standard streams, and ending plainly whatever happens."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn, TextIO

import click

from citations.model import CitationsError

EXPECTED_ERRORS = (CitationsError, OSError, MemoryError)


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


def emit_if_possible(data: bytes) -> None:
    """For a run that has failed already: the first cause is the one to tell."""
    with suppress(CitationsError):
        emit(data)


def _abandon(stream: TextIO) -> None:
    """Send the rest nowhere, or the flush at exit fails again, aloud."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def tell(text: str, err: bool = True) -> None:
    """Show text to people: on standard error, unless it is the command's very output."""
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
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error) or "out of memory"


def complain(error: BaseException) -> None:
    context = error.ctx if isinstance(error, click.UsageError) else None
    if context and cause_of(error).startswith("Usage:"):  # how click answers a group without a command
        tell(f"{cause_of(error)}\n")
    else:
        hint = f"See `{context.command_path} --help`.\n" if context else ""
        tell(f"error: {cause_of(error)}\n{hint}")


def run(command: click.Command, arguments: Sequence[str], fail: Callable[[BaseException], int]) -> NoReturn:
    """Run a command to its exit status. `fail` reports an error in the command's own way, and returns the status."""
    _reopen_closed_streams()
    try:
        with command.make_context(command.name, list(arguments)) as context:
            status = command.invoke(context)
    except click.exceptions.Exit as done:
        status = done.exit_code
    except (*EXPECTED_ERRORS, click.ClickException) as error:
        status = fail(error)
        emit_if_possible(b"")  # click may have left a --help that cannot be written
    if "novasvg" not in sys.modules:  # which would print every object of its own that is not collected
        gc.freeze()  # or the interpreter searches every object for cycles on its way out
    sys.exit(status)


def _reopen_closed_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
