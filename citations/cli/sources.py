"""`citations sources`: looking after a registry, and exporting sources."""

import sys
from pathlib import Path
from typing import Any

import click

from citations.api import cited_sources
from citations.cli import console, messages, options
from citations.cli.flags import flags_from
from citations.cli.job import Job, expand
from citations.cli.reading import read_draft, read_settings
from citations.files import SOURCE_LIMIT, UndecodableError, backup_of, decode_json, read_stream
from citations.model import CitationsError

_registry = click.argument("registry", type=click.Path(path_type=Path))


@click.group()
def sources() -> None:
    """Add to a registry, merge its duplicates, or export sources."""


@sources.command(short_help="Add one record to a registry, and print its id.")
@_registry
def add(registry: Path) -> None:
    """Add the JSON record on standard input to REGISTRY, and print its id.

    A source that is already there keeps its id and gains the new used_in. Parallel callers are safe.
    """
    from citations.sources.registry.edit import add_source

    try:
        record = decode_json(read_stream(sys.stdin.buffer, "<stdin>", SOURCE_LIMIT), "<stdin>")
    except UndecodableError as error:
        raise CitationsError("<stdin>: the record is not UTF-8 text") from error
    console.emit(f"{add_source(registry, record)}\n".encode("utf-8", "backslashreplace"))


@sources.command(short_help="Merge a registry's duplicates in place.")
@_registry
def dedupe(registry: Path) -> None:
    """Merge the duplicates in REGISTRY, keeping the old file as NAME.bak.

    Dropped ids become aliases, so no draft needs a change.
    """
    from citations.sources.registry.edit import dedupe

    merges, diagnostics = dedupe(registry)
    console.tell(messages.in_full(diagnostics))
    lines = [f"{merge.id} now includes {', '.join(merge.dropped)}\n" for merge in merges]
    last = f"the old file is {backup_of(registry)}" if merges else "no duplicates"
    console.tell("".join(lines) + f"{registry}: {last}\n", err=False)


@sources.command()
@click.argument("files", metavar="SOURCES...", nargs=-1, required=True)
@click.option("--to", type=click.Choice(["csl-json", "bibtex"]), required=True, help="The format to print.")
@click.option("--cited", metavar="REPORT", type=click.Path(path_type=Path), help="Only what this report cites.")
@options.encodings
def export(files: tuple[str, ...], to: str, cited: Path | None, **values: Any) -> None:
    """Print the merged sources of any source files."""
    from citations.sources.export import export

    job = Job([cited] if cited else [], expand(files), None, None, flags_from(values))
    settings = read_settings(job.sources, job.outline, job.flags)
    assert settings.pool
    console.tell(messages.in_full(settings.pool.diagnostics))
    chosen = cited_sources(read_draft(job).chapters, settings) if cited else settings.pool.sources
    console.emit(export(chosen, to).encode("utf-8", "backslashreplace"))
