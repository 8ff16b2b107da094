"""One report to finish: which files it is made of, and where it goes."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from citations.cli.flags import Flags

STDIN = Path("-")


class Job(NamedTuple):
    reports: list[Path]  # the chapters
    sources: list[Path]
    outline: Path | None
    output: Path | None  # None is standard output
    flags: Flags
    is_output_named: bool = False  # only an output that the user named may replace a draft

    @property
    def name(self) -> str:
        return ", ".join(map(name_of, self.reports))


def name_of(report: Path) -> str:
    return "<stdin>" if report == STDIN else str(report)


def is_word_file(report: Path) -> bool:
    return report.suffix.lower() == ".docx"


def expand(names: Iterable[str]) -> list[Path]:
    """Expand the wildcards that a Windows shell leaves alone. A name that matches nothing stays, to be reported."""
    paths = (Path(match) for name in names for match in _matches(name) or [name])
    return list(dict.fromkeys(paths))


def _matches(name: str) -> list[str]:
    has_wildcard = any(character in name for character in "*?[")
    if not has_wildcard or Path(name).exists():
        return []
    from glob import glob

    return sorted(glob(name))  # noqa: PTH207 - Path.glob takes no absolute pattern
