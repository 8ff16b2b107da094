"""Diagnostics and summaries, as people and GitHub read them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from citations.cli.job import is_word_file
from citations.model import Diagnostic, Result, Severity

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFO: "cyan"}
_ANNOTATIONS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "notice"}
_FLOOD = 10  # more diagnostics of one kind than this are folded
_SHOWN_OF_A_FLOOD = 5
_LONGEST_MESSAGE = 500
_KEPT_AT_EACH_END = 200  # of a longer message, whose advice may come last

SNIPPETS_NOTE = "the page holds evidence snippets, which --no-evidence leaves out"


def in_full(diagnostics: Sequence[Diagnostic]) -> str:
    return "".join(map(_line, diagnostics))


def folded(diagnostics: Sequence[Diagnostic]) -> str:
    """A flood of one kind would push the other kinds off the screen, so it shows as its first few and a count."""
    return "".join(_folded_lines(diagnostics))


def _folded_lines(diagnostics: Sequence[Diagnostic]) -> Iterator[str]:
    totals = Counter(map(_kind, diagnostics))
    seen: Counter[str] = Counter()
    for diagnostic in diagnostics:
        kind = _kind(diagnostic)
        seen[kind] += 1
        if totals[kind] <= _FLOOD or seen[kind] <= _SHOWN_OF_A_FLOOD:
            yield _line(diagnostic)
        elif seen[kind] == _SHOWN_OF_A_FLOOD + 1:
            rest = totals[kind] - _SHOWN_OF_A_FLOOD
            yield _line(diagnostic, f"and {rest} more of this kind from here on; the JSON result lists them all")


def _kind(diagnostic: Diagnostic) -> str:
    return f"{diagnostic.severity} {diagnostic.code}"


def _line(diagnostic: Diagnostic, message: str | None = None) -> str:
    place = f"{_one_line(diagnostic.file)}:{diagnostic.line}:{diagnostic.column}"
    severity = click.style(diagnostic.severity, fg=_COLOURS[diagnostic.severity], bold=True)
    return f"{place}: {severity} {diagnostic.code} {_one_line(message or _message(diagnostic))}\n"


def _message(diagnostic: Diagnostic) -> str:
    message = _shortened(diagnostic.message)
    if diagnostic.context and is_word_file(Path(diagnostic.file)):  # Word shows no line numbers
        return f"{message} (at: {diagnostic.context})"
    return message


def _shortened(message: str) -> str:
    if len(message) <= _LONGEST_MESSAGE:
        return message
    cut = len(message) - 2 * _KEPT_AT_EACH_END
    return f"{message[:_KEPT_AT_EACH_END]} [... {cut} more characters ...] {message[-_KEPT_AT_EACH_END:]}"


def _one_line(text: str) -> str:
    """A report's text must not move the cursor or start a line of its own."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)


def for_github(diagnostics: Sequence[Diagnostic]) -> str:
    return "".join(map(_annotation, diagnostics))


def _annotation(diagnostic: Diagnostic) -> str:
    file = _percent_escaped(diagnostic.file, "%:,")
    properties = f"file={file},line={diagnostic.line},col={diagnostic.column},title={diagnostic.code}"
    return f"::{_ANNOTATIONS[diagnostic.severity]} {properties}::{_percent_escaped(diagnostic.message, '%')}\n"


def _percent_escaped(text: str, special: str) -> str:
    return re.sub(f"[{special}]", lambda match: f"%{ord(match[0]):02X}", _one_line(text))


def summary(name: str, result: Result, is_blocked: bool, note: str = "") -> str:
    severities = Counter(diagnostic.severity for diagnostic in result.diagnostics)
    sources = counted(len(result.citations), "source")
    errors = counted(severities[Severity.ERROR], "error")
    warnings = counted(severities[Severity.WARNING], "warning")
    word, colour = ("blocked", "red") if is_blocked else ("deliverable", "green")
    line = f"{_one_line(name)}: {click.style(word, fg=colour, bold=True)}: {sources} cited, {errors}, {warnings}"
    return f"{line}; {note}\n" if note else f"{line}\n"


def figures_note(result: Result) -> str:
    judged = f"{counted(result.figures_judged, 'figure')} judged"
    if not result.figures_judged:
        return judged
    return f"{judged}, {result.figures_on_claims} resting on a claim's text alone"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
