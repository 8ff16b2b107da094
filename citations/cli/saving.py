"""Writing a job's outputs, without ever overwriting what was not ours to overwrite."""

import json
import os
from pathlib import Path

from citations.cli.job import Job
from citations.cli.protocol import manifest, to_json
from citations.files import backup_of, write_files
from citations.model import CitationsError, Result


def encode_report(result: Result, job: Job) -> bytes:
    # Markdown reads `&#8217;`, so a source's title survives in any encoding.
    return result.markdown.encode(job.flags["encoding"], "xmlcharrefreplace")


def save(job: Job, content: bytes, result: Result, is_markdown: bool) -> Path | None:
    """Write the output and what goes with it, all or nothing. Return where `citations.json` went."""
    output, named = job.output, job.flags.get("citations_json")
    is_file = output is not None and (output.is_file() or not output.exists())
    listing = (
        Path(named) if named else output.with_name("citations.json") if output and is_file and is_markdown else None
    )
    files: dict[Path, bytes] = {}
    back_up: list[Path] = []
    if output and any(same_file(output, report) for report in job.reports):
        if not is_markdown:
            raise CitationsError(f"{output}: is the draft, and would be lost; name another output")
        if output.read_bytes() != content:
            back_up.append(output)
    if listing:
        _check_listing(listing, [*job.reports, *map(backup_of, back_up), *filter(None, [output])])
        files[listing] = to_json(manifest(result), indent=2)
    if output:
        files[output] = content
    for path in files:
        for protected in filter(None, [*job.sources, job.outline, job.flags["style"] and Path(job.flags["style"])]):
            if same_file(path, protected):
                advice = "move it with --citations-json" if path == listing else "name another output"
                raise CitationsError(f"{path}: would overwrite an input ({protected}); {advice}")
    write_files(files, back_up=back_up)
    return listing


def same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return not one.exists() and os.path.realpath(one) == os.path.realpath(other)


def _check_listing(path: Path, reports: list[Path]) -> None:
    advice = "put the list of citations elsewhere with --citations-json"
    if any(same_file(path, report) for report in reports):
        raise CitationsError(f"{path}: is the report or its draft; {advice}")
    if path.is_file() and not _is_listing(path.read_bytes()):
        raise CitationsError(f"{path}: holds something else, which would be lost; {advice}")


def _is_listing(content: bytes) -> bool:
    try:
        listing = json.loads(content)
    except (ValueError, RecursionError):
        return not content.strip()
    return isinstance(listing, dict) and isinstance(listing.get("citations"), list) and "total_citations" in listing
