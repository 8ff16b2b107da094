"""Writing a job's outputs, without ever overwriting what was not ours to overwrite."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from citations.cli import protocol
from citations.cli.flags import Format
from citations.cli.job import Job, is_word_file
from citations.files import backup_of, is_special, write_files
from citations.model import CitationsError, Result

_MOVE_THE_LISTING = "put the list of citations elsewhere with --citations-json"
_MOVE_THE_OUTPUT = "name another output"


class Finished(NamedTuple):
    result: Result
    format: Format
    content: bytes
    pictures: dict[Path, bytes]
    has_evidence: bool = False


def is_markdown_file(job: Job, format: Format) -> bool:
    """Tell whether the report goes to a Markdown file, beside which other files can go."""
    return format == "markdown" and job.output is not None and not is_special(job.output)


def save(job: Job, finished: Finished) -> Path | None:
    """Write the output and what goes with it, all or nothing. Return where `citations.json` went."""
    # A picture is named for its content, so one that is there is the same, or was edited on purpose.
    files = {path: data for path, data in finished.pictures.items() if not path.exists()}
    back_up = _drafts_to_back_up(job, finished)
    listing = _listing_path(job, finished.format)
    if listing:
        _check_listing(listing, job, back_up)
        files[listing] = protocol.to_json(protocol.listing(finished.result), indent=2)
    if job.output:
        _check_is_no_input(job.output, job, _MOVE_THE_OUTPUT)
        files[job.output] = finished.content
    write_files(files, back_up=back_up)
    return listing


def _drafts_to_back_up(job: Job, finished: Finished) -> list[Path]:
    """Return the output, if it is a draft that may be rewritten and that this run changes."""
    output = job.output
    if not output or not (draft := _same_file_among(output, job.reports)):
        return []
    if not job.is_output_named:
        raise CitationsError(f"{output}: is the same file as {draft}; {_MOVE_THE_OUTPUT} with -o")
    if finished.format != "markdown" or is_word_file(draft):
        raise CitationsError(f"{output}: is the draft, and would be lost; {_MOVE_THE_OUTPUT}")
    return [] if output.read_bytes() == finished.content else [output]


def _listing_path(job: Job, format: Format) -> Path | None:
    if job.flags.citations_json:
        return job.flags.citations_json
    if job.output and is_markdown_file(job, format):
        return job.output.with_name("citations.json")
    return None


def _check_listing(listing: Path, job: Job, back_up: list[Path]) -> None:
    if _same_file_among(listing, [*job.reports, job.output, *map(backup_of, back_up)]):
        raise CitationsError(f"{listing}: is the report or its draft; {_MOVE_THE_LISTING}")
    held = listing.read_bytes() if listing.is_file() else b""
    if held.strip() and not protocol.is_listing(held):
        raise CitationsError(f"{listing}: holds something else, which would be lost; {_MOVE_THE_LISTING}")
    _check_is_no_input(listing, job, _MOVE_THE_LISTING)


def _check_is_no_input(path: Path, job: Job, advice: str) -> None:
    style = job.flags.rendering.get("style")
    inputs = [*job.sources, job.outline, job.flags.reference_doc, Path(style) if style else None]
    if found := _same_file_among(path, inputs):
        raise CitationsError(f"{path}: would overwrite an input ({found}); {advice}")


def _same_file_among(path: Path, others: Sequence[Path | None]) -> Path | None:
    return next((other for other in others if other and _is_same_file(path, other)), None)


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return not one.exists() and os.path.realpath(one) == os.path.realpath(other)
