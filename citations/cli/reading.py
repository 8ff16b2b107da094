"""Reading a job's files into what the library takes."""

import sys
from pathlib import Path
from typing import Any, NamedTuple

from citations.cli.flags import Flags
from citations.cli.job import STDIN, Job, is_word_file, name_of
from citations.files import REPORT_LIMIT, SOURCE_LIMIT, decode, decode_json, read_bytes, read_stream
from citations.model import CitationsError, Diagnostic
from citations.parsing.positions import InputText
from citations.settings import Settings
from citations.sources.json_text import JsonError, parse_json
from citations.sources.loading import load_sources
from citations.sources.pool import Pool

_CAUSES_SHOWN = 5


class Draft(NamedTuple):
    """A report's chapters. Only those that were Word files bring pictures and diagnostics."""

    chapters: list[InputText]
    pictures: dict[Path, bytes]  # to be written with the report, which refers to them
    diagnostics: list[Diagnostic]


def read_draft(job: Job, picture_folder: Path | None = None) -> Draft:
    """Without a folder for them, a Word file's pictures are kept inside the text."""
    draft = Draft([], {}, [])
    for path in job.reports:
        if is_word_file(path):
            from citations.cli.word_input import convert_word_file

            text, pictures, diagnostics = convert_word_file(path, picture_folder)
            draft.pictures.update(pictures)
            draft.diagnostics.extend(diagnostics)
        else:
            text = _read_markdown(path, job.flags.encoding)
        draft.chapters.append(InputText(text, name_of(path)))
    return draft


def _read_markdown(path: Path, encoding: str) -> str:
    name = name_of(path)
    data = read_stream(sys.stdin.buffer, name, REPORT_LIMIT) if path == STDIN else read_bytes(path, REPORT_LIMIT)
    return decode(data, name, encoding, option="--encoding")


def read_settings(sources: list[Path], outline: Path | None, flags: Flags, fallback_lang: str = "auto") -> Settings:
    options = flags.rendering.copy()
    outline_file = _read_outline(outline, flags.source_encoding) if outline else None
    options["outline"] = _parse_outline(outline_file) if outline_file else None
    pool = _usable_sources(sources, flags.source_encoding) if sources else None
    return Settings(pool, options, outline_file=outline_file, fallback_lang=fallback_lang)


def _read_outline(path: Path, encoding: str) -> InputText:
    return InputText(decode_json(read_bytes(path, SOURCE_LIMIT), str(path), encoding), str(path))


def _parse_outline(file: InputText) -> dict[str, Any]:
    try:
        outline = parse_json(file.text)
    except JsonError as error:
        raise CitationsError(f"{file.file}:{error.line}:{error.column}: the outline is {error}") from error
    if not isinstance(outline, dict):
        raise CitationsError(f"{file.file}: the outline is not a JSON object")
    return outline


def _usable_sources(paths: list[Path], encoding: str) -> Pool:
    pool = load_sources(paths, encoding=encoding)
    if not pool.sources:
        causes = "".join(f"; {found.file}:{found.line}: {found.message}" for found in pool.diagnostics[:_CAUSES_SHOWN])
        raise CitationsError(f"no usable source in {', '.join(map(str, paths))}{causes}")
    return pool
