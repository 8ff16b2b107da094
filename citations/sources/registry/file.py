"""A registry held under its lock, whose lines stay byte for byte unless they are replaced."""

import json
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from citations.files import SOURCE_LIMIT, UndecodableError, check_size, read_text, write_files
from citations.model import CitationsError
from citations.sources.readers import registry
from citations.sources.readers.source_file import SourceFile
from citations.sources.source import Source

LOCK_WAIT_SECONDS = 60.0
_ANY_USER = 0o666  # the lock file stays behind, and the next writer of a shared registry must be able to open it
_BOM = "\ufeff"


class RegistryFile:
    def __init__(self, path: Path, text: str) -> None:
        self._path, self._text = path, text
        reading = registry.read(SourceFile(str(path), text))
        self.sources, self.skipped = reading.sources, reading.skipped
        self._lines: list[str] = re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", text)
        if registry.is_json_document(text.removeprefix(_BOM)):
            raise CitationsError(f"{path}: not a registry: it holds one JSON document, not one record a line")

    def names(self) -> Iterator[str]:
        """Yield every id that was given out, including what looks like one on a line that cannot be read."""
        for source in self.sources:
            yield from (source.id, *source.aliases)
        for skipped in self.skipped:
            yield from re.findall(r"(?i)src_[0-9]+", self._lines[skipped.place.line - 1])

    def append(self, record: Mapping[str, Any]) -> None:
        newline = found[0] if (found := re.search(r"\r\n?|\n", self._text)) else "\n"
        is_open = self._text.lstrip(_BOM)[-1:] not in ("", "\r", "\n")
        self._lines.append((newline if is_open else "") + _line_of(record) + newline)

    def replace(self, source: Source, record: Mapping[str, Any]) -> None:
        old = self._lines[source.place.line - 1]
        mark = _BOM if old.startswith(_BOM) else ""
        self._lines[source.place.line - 1] = mark + _line_of(record) + old[len(old.rstrip("\r\n")) :]

    def remove(self, source: Source) -> None:
        self._lines[source.place.line - 1] = ""

    def save(self, *, keep_backup: bool = False) -> None:
        # Half a surrogate pair can only stand in a JSON string, where it is written as the escape that it came from.
        data = "".join(self._lines).encode(errors="backslashreplace")
        check_size(len(data), SOURCE_LIMIT, str(self._path))
        write_files({self._path: data}, back_up=[self._path] if keep_backup else [])


@contextmanager
def locked_registry(path: Path, *, create: bool = False) -> Iterator[RegistryFile]:
    if path.suffix.lower() not in (".jsonl", ".ndjson"):
        raise CitationsError(f"{path}: not a registry: its name must end in .jsonl")
    target = Path(os.path.realpath(path))
    lock = target.with_name(f".{target.name}.lock")
    try:
        if not target.is_file() and (target.exists() or not create):
            raise CitationsError(f"{path}: {'not a file' if target.exists() else 'no such file'}")
        _remove_if_left_behind(lock)
        with FileLock(lock, timeout=LOCK_WAIT_SECONDS, mode=_ANY_USER):
            yield RegistryFile(path, read_text(path, "utf-8", SOURCE_LIMIT) if target.exists() else "")
    except Timeout as error:
        raise CitationsError(
            f"{path}: another process still holds {lock} after {LOCK_WAIT_SECONDS:g} seconds; nothing was changed"
        ) from error
    except PermissionError as error:
        remedy = f"make its folder writable, and delete {lock} if another user left it behind"
        raise CitationsError(f"{path}: cannot be locked for writing: {error.strerror}; {remedy}") from error
    except OSError as error:
        raise CitationsError(f"{path}: cannot be locked for writing: {error.strerror}") from error
    except UndecodableError as error:
        raise CitationsError(f"{path}: not UTF-8 text; convert it before adding to it or merging it") from error
    except RecursionError as error:
        raise CitationsError(f"{path}: a record is nested too deeply to be written") from error


def _remove_if_left_behind(lock: Path) -> None:
    """Remove a lock file that this user may not write to, unless a process holds it."""
    if sys.platform == "win32" or not lock.exists() or os.access(lock, os.W_OK):
        return
    import fcntl

    with suppress(OSError), lock.open("rb") as stream:
        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if os.path.samestat(os.fstat(stream.fileno()), lock.stat()):
            lock.unlink()


def _line_of(record: Mapping[str, Any]) -> str:
    return json.dumps(record, ensure_ascii=False)
