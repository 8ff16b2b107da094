"""The options that the commands share."""

import codecs
from collections.abc import Callable
from typing import Any, TypeVar

import click

from citations.styles.catalog import FORMS, STYLES
from citations.transform.labels import LABELS

Command = TypeVar("Command", bound=Callable[..., Any])
HELP = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


def _encoding(context: click.Context, parameter: click.Parameter, name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"{name} is not a text encoding") from None
    return codecs.lookup(name).name


def file_name(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    """An unset shell variable must not pass for no option, nor `out/` for a file named `out`."""
    if name is not None and name[-1:] in ("", "/", "\\"):
        raise click.BadParameter(f"{name!r} is not the name of a file")
    return name


def _options(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


encodings = _options(
    click.option(
        "--encoding", default="utf-8", metavar="NAME", callback=_encoding, help="Of the report. [default: utf-8]"
    ),
    click.option(
        "--source-encoding",
        default="utf-8",
        metavar="NAME",
        callback=_encoding,
        help="Of source files and the outline. [default: utf-8]",
    ),
)
rendering = _options(
    click.option("--outline", metavar="FILE", help="outline.json: key findings, language, table of contents."),
    click.option("--style", metavar="NAME", help=f"{', '.join(STYLES)}, a CSL style's name, or a .csl file."),
    click.option(
        "--cite",
        type=click.Choice(FORMS),
        metavar="FORM",
        help="number: [3][1], range: [1,3-5], key: [src_042], or footnote: [^id].",
    ),
    click.option("--link", is_flag=True, help="Link each citation to its entry."),
    click.option("--toc/--no-toc", default=None, help="Table of contents. [default: as the outline says]"),
    click.option("--l0/--no-l0", default=True, help="Summary box from the outline's key findings. [default: on]"),
    click.option("--lang", metavar="LANG", help=f"Language of the labels: {', '.join(LABELS)}, auto."),
    click.option("--l0-label", metavar="TEXT", help="Label of the summary box."),
    click.option("--toc-label", metavar="TEXT", help="Heading of the table of contents."),
    click.option("--references-label", metavar="TEXT", help="Heading of the bibliography."),
    click.option(
        "--keep-footnotes", is_flag=True, help="A defined key that is no source is a footnote, not an orphan."
    ),
    encodings,
)
citations_json = click.option(
    "--citations-json",
    metavar="FILE",
    callback=file_name,
    help="Where the list of cited sources goes. [default: citations.json beside the report]",
)
