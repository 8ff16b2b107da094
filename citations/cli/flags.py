"""What a command line asks for, besides the files of its job."""

from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

from citations.model import Code, Options

Format = Literal["markdown", "html", "docx"]


class Flags(NamedTuple):
    """A flag that a command does not have keeps its default."""

    rendering: Options
    encoding: str = "utf-8"
    source_encoding: str = "utf-8"
    citations_json: Path | None = None
    to: Format | None = None
    no_evidence: bool = False
    reference_doc: Path | None = None
    as_json: bool = False
    github: bool = False
    strict: bool = False
    ignore: tuple[Code, ...] = ()


def flags_from(values: dict[str, Any]) -> Flags:
    """Sort click's values into the library's options and the command's own."""
    rendering = {name: value for name, value in values.items() if name in Options.__optional_keys__}
    own = {name: value for name, value in values.items() if name not in rendering}
    return Flags(cast(Options, rendering), **own)
