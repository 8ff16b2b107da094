"""One report to finish: which files it is made of, and reading them."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, cast

from citations.files import REPORT_LIMIT, SOURCE_LIMIT, decode, read_bytes, read_stream, read_text
from citations.model import CitationsError, Options
from citations.positions import InputText
from citations.sources.json_text import JsonError, parse_json
from citations.sources.loading import load_sources
from citations.sources.pool import Pool
from citations.transform.settings import Settings

STDIN = Path("-")


class Job(NamedTuple):
    reports: list[Path]
    sources: list[Path]
    outline: Path | None
    output: Path | None
    flags: dict[str, Any]  # the rendering options, as click gave them

    def read_reports(self) -> list[InputText]:
        encoding = self.flags["encoding"]
        return [
            InputText(
                decode(read_stream(sys.stdin.buffer, "<stdin>", REPORT_LIMIT), "<stdin>", encoding, "--encoding"),
                "<stdin>",
            )
            if path == STDIN
            else InputText(decode(read_bytes(path, REPORT_LIMIT), str(path), encoding, "--encoding"), str(path))
            for path in self.reports
        ]

    def settings(self, fallback_lang: str = "auto") -> Settings:
        encoding = self.flags["source_encoding"]
        options = {name: value for name, value in self.flags.items() if name in Options.__optional_keys__}
        outline_file = (
            InputText(read_text(self.outline, encoding, SOURCE_LIMIT), str(self.outline)) if self.outline else None
        )
        options["outline"] = _parse_outline(outline_file) if outline_file else None
        pool = usable_sources(self.sources, encoding) if self.sources else None
        return Settings(pool, cast(Options, options), outline_file=outline_file, fallback_lang=fallback_lang)


def _parse_outline(file: InputText) -> dict[str, Any]:
    try:
        outline = parse_json(file.text)
    except JsonError as error:
        raise CitationsError(f"{file.file}:{error.line}:{error.column}: the outline is {error}") from error
    if not isinstance(outline, dict):
        raise CitationsError(f"{file.file}: the outline is not a JSON object")
    return outline


def usable_sources(paths: list[Path], encoding: str) -> Pool:
    pool = load_sources(paths, encoding=encoding)
    if not pool.sources:
        causes = "".join(f"; {d.file}:{d.line}: {d.message}" for d in pool.diagnostics[:5])
        raise CitationsError(f"no usable source in {', '.join(map(str, paths))}{causes}")
    return pool


def expand(names: Iterable[str]) -> list[Path]:
    """Expand the wildcards that a Windows shell leaves alone. A name that matches nothing stays, to be reported."""
    paths = []
    for name in names:
        if not Path(name).exists() and any(wildcard in name for wildcard in "*?["):
            from glob import glob

            paths += sorted(glob(name)) or [name]  # noqa: PTH207 - Path.glob takes no absolute pattern
        else:
            paths.append(name)
    return list(dict.fromkeys(map(Path, paths)))


def folder_job(folder: Path, sources: list[Path], outline: Path | None, flags: dict[str, Any]) -> Job:
    drafts = [path for path in (folder / "stitched.md", folder / "sections" / "s_full.md") if path.exists()]
    if not drafts:
        raise CitationsError(f"{folder}: not a run folder: it holds neither stitched.md nor sections/s_full.md")
    evidence = sorted(folder.glob("sub_reports/*.evidence.json"))
    if not evidence and not sources:
        raise CitationsError(f"{folder}: the run folder holds no sub_reports/*.evidence.json; name sources with -s")
    if not outline and (folder / "outline.json").exists():
        outline = folder / "outline.json"
    return Job(drafts[:1], [*evidence, *sources], outline, None, flags)
