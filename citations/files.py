"""Reading text within a size limit, and writing files whole or not at all."""

import errno
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from citations.model import CitationsError

MIB = 2**20
REPORT_LIMIT = 32 * MIB
SOURCE_LIMIT = 256 * MIB


class UndecodableError(CitationsError):
    """The file is there, but is not text in the encoding that was named."""


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise CitationsError(f"{name}: larger than the limit of {limit // MIB} MiB")


def read_stream(stream: BinaryIO, name: str, encoding: str, limit: int) -> str:
    data = stream.read(limit + 1)
    check_size(len(data), limit, name)
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise UndecodableError(
            f"{name}: not {encoding} text; name its encoding with --encoding (a report) "
            "or --source-encoding (sources and the outline)"
        ) from error


def read_text(path: Path, encoding: str, limit: int) -> str:
    """Return the file's text with its line endings and byte order mark as they are."""
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path), encoding, limit)
    except OSError as error:
        raise CitationsError(f"{path}: cannot be read: {error.strerror}") from error


def backup_of(path: Path) -> Path:
    return path.with_name(path.name + ".bak")


def write_files(contents: Mapping[Path, bytes], modes_from: Mapping[Path, Path] | None = None) -> None:
    """Write every file beside its target first, and move them into place, in order, once all are whole.

    A file keeps its permissions and owner, or takes those of its entry in `modes_from`. A symlink is followed.
    """
    staged: list[tuple[Path, Path]] = []
    try:
        for path, data in contents.items():
            if path.exists() and not path.is_file():
                path.write_bytes(data)  # a device or a pipe is not to be replaced; a folder fails here
                continue
            target = Path(os.path.realpath(path))
            if target.exists() and not os.access(target, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            with suppress(FileExistsError):  # if it is no folder, the next step says so
                target.parent.mkdir(parents=True)
            temporary = target.with_name(f".{os.urandom(6).hex()}.tmp")
            staged.append((temporary, target))
            _write_new(temporary, data, (modes_from or {}).get(path, target))
        for temporary, path in staged:
            temporary.replace(path)
    except OSError as error:
        raise CitationsError(f"{path}: cannot be written: {error.strerror}") from error
    finally:
        for temporary, _ in staged:
            with suppress(OSError):
                temporary.unlink()


def _write_new(path: Path, data: bytes, mode_from: Path) -> None:
    with path.open("xb") as stream:
        if mode_from.exists():
            old = mode_from.stat()
            with suppress(OSError, AttributeError):  # only root may give a file away, and Windows cannot
                os.fchown(stream.fileno(), old.st_uid, old.st_gid)
            path.chmod(old.st_mode)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
