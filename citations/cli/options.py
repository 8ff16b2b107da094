"""The options that the commands share."""

import codecs
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from citations.labels import LABELS
from citations.model import CiteForm, DialectName, Numbers
from citations.styles.catalog import STYLES

Command = TypeVar("Command", bound=Callable[..., Any])
HELP = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
_DIALECTS = get_args(DialectName)


def _encoding(context: click.Context, parameter: click.Parameter, name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"{name} is not a text encoding") from None
    return codecs.lookup(name).name


def _file(context: click.Context, parameter: click.Parameter, name: str | None) -> Path | None:
    """An unset shell variable must not pass for no option, nor `out/` for a file named `out`."""
    if name is None:
        return None
    if not name or name.endswith(("/", "\\")):
        raise click.BadParameter(f"{name!r} is not the name of a file")
    return Path(name)


def file_option(*names: str, help: str, required: bool = False) -> Callable[[Command], Command]:
    return click.option(*names, metavar="FILE", callback=_file, help=help, required=required)


def _encoding_option(name: str, help: str) -> Callable[[Command], Command]:
    return click.option(name, default="utf-8", metavar="NAME", callback=_encoding, help=f"{help} [default: utf-8]")


def _dialect_option(*names: str, help: str) -> Callable[[Command], Command]:
    return click.option(*names, multiple=True, type=click.Choice(_DIALECTS), metavar="NAME", help=help)


def _printing_option(*names: str, text_of: Callable[[click.Context], str], help: str) -> Callable[[Command], Command]:
    """Click's own --help and --version look for translations at every start, which takes about 2 ms."""

    def print_and_exit(context: click.Context, parameter: click.Parameter, is_given: bool) -> None:
        if is_given:
            click.echo(text_of(context))
            context.exit()

    return click.option(*names, is_flag=True, is_eager=True, expose_value=False, callback=print_and_exit, help=help)


def _version(context: click.Context) -> str:
    from importlib import metadata

    return f"{context.info_name}, version {metadata.version('markdown-citations')}"


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


version = _printing_option("--version", text_of=_version, help="Show the version and exit.")
quick_help = _printing_option("-h", "--help", text_of=click.Context.get_help, help="Show this message and exit.")
encodings = _together(
    _encoding_option("--encoding", help="Of the report."),
    _encoding_option("--source-encoding", help="Of source files and the outline."),
)
rendering = _together(
    click.option("--outline", metavar="FILE", help="outline.json: key findings, language, table of contents."),
    click.option("--style", metavar="NAME", help=f"{', '.join(STYLES)}, a CSL style's name, or a .csl file."),
    click.option(
        "--cite",
        type=click.Choice(get_args(CiteForm)),
        metavar="FORM",
        help="number: [3][1], range: [1,3-5], key: [src_042], or footnote: [^id].",
    ),
    click.option("--link", is_flag=True, help="Link each citation to its entry."),
    click.option(
        "--numbers",
        type=click.Choice(get_args(Numbers)),
        help="Renumber the report's own citations, or keep their numbers. [default: order, but keep in doubt]",
    ),
    _dialect_option("--dialect", "dialects", help=f"Read this way of citing: {', '.join(_DIALECTS)}. May be repeated."),
    _dialect_option("--no-dialect", "no_dialects", help="Leave this way of citing as it is. May be repeated."),
    click.option("--drop-unresolved", is_flag=True, help="Remove each marker that leads nowhere, with a warning."),
    click.option(
        "--keep-footnotes", is_flag=True, help="A defined key that is no source is a footnote, not an orphan."
    ),
    click.option("--bibliography/--no-bibliography", default=True, help="List of the cited sources. [default: on]"),
    click.option("--toc/--no-toc", default=None, help="Table of contents. [default: as the outline says]"),
    click.option("--l0/--no-l0", default=True, help="Summary box from the outline's key findings. [default: on]"),
    click.option("--lang", metavar="LANG", help=f"Language of the labels: {', '.join(LABELS)}, auto."),
    click.option("--l0-label", metavar="TEXT", help="Label of the summary box."),
    click.option("--toc-label", metavar="TEXT", help="Heading of the table of contents."),
    click.option("--references-label", metavar="TEXT", help="Heading of the bibliography."),
    encodings,
)
citations_json = file_option(
    "--citations-json", help="Where the list of cited sources goes. [default: citations.json beside the report]"
)
