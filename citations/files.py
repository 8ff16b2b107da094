"""Reading files within a size limit, and writing them whole or not at all."""

import errno
import json
import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from citations.model import CitationsError

MIB = 2**20
REPORT_LIMIT = 32 * MIB
SOURCE_LIMIT = 256 * MIB


class UndecodableError(CitationsError):
    """The file is there, but is not text in the encoding that was named."""


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise CitationsError(f"{name}: larger than the limit of {limit // MIB} MiB")


def read_stream(stream: BinaryIO, name: str, limit: int) -> bytes:
    data = stream.read(limit + 1)
    check_size(len(data), limit, name)
    return data


def read_bytes(path: Path, limit: int) -> bytes:
    with _explained(path, "cannot be read"), path.open("rb") as stream:
        return read_stream(stream, str(path), limit)


def read_text(path: Path, encoding: str, limit: int) -> str:
    """Return the file's text with its line endings and byte order mark as they are."""
    return decode(read_bytes(path, limit), str(path), encoding)


def decode(data: bytes, name: str, encoding: str, option: str = "--source-encoding") -> str:
    """`option` is the one with which a user names this file's encoding."""
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise UndecodableError(f"{name}: not {encoding} text; name its encoding with {option}") from error


def decode_json(data: bytes, name: str, encoding: str = "utf-8") -> str:
    """Decode as `json.loads` does, unless another encoding is named. The text is needed too, for lines and columns."""
    return decode(data, name, json.detect_encoding(data) if encoding == "utf-8" else encoding)


def backup_of(path: Path) -> Path:
    return path.with_name(path.name + ".bak")


class _Staged(NamedTuple):
    """A file's new content, which waits beside it under a temporary name."""

    temporary: Path
    target: Path
    is_backup: bool = False


def write_files(contents: Mapping[Path, bytes], *, back_up: Collection[Path] = ()) -> None:
    """Write every file beside its target first, and move them into place, in order, once all are whole.

    A file keeps its permissions and owner, and a symlink is followed. What a file in `back_up` held is kept as
    NAME.bak, and an earlier backup moves to the next free NAME.bak.N.
    """
    staged: list[_Staged] = []
    try:
        for path in back_up:
            with _explained(backup_of(path), "cannot be written"):
                staged.append(_Staged(_temporary_beside(path), backup_of(path), is_backup=True))
                _write_new(staged[-1].temporary, path.read_bytes(), like=path)
        for path, data in contents.items():
            with _explained(path, "cannot be written"):
                if is_special(path):
                    path.write_bytes(data)
                    continue
                target = _writable_target(path)
                staged.append(_Staged(_temporary_beside(target), target))
                _write_new(staged[-1].temporary, data, like=target)
        for file in staged:
            _move_into_place(file)
    finally:
        for file in staged:
            with suppress(OSError):
                file.temporary.unlink()


def is_special(path: Path) -> bool:
    """Tell whether this is a device, a pipe or a folder, which is written to as it is and never replaced."""
    return path.exists() and not path.is_file()


@contextmanager
def _explained(path: Path, failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CitationsError(f"{path}: {failure}: {error.strerror}") from error


def _writable_target(path: Path) -> Path:
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    with suppress(FileExistsError):  # if it is no folder, writing into it says so
        target.parent.mkdir(parents=True)
    return target


def _temporary_beside(path: Path) -> Path:
    return path.with_name(f".{os.urandom(6).hex()}.tmp")


def _write_new(path: Path, data: bytes, like: Path) -> None:
    with path.open("xb") as stream:
        if like.exists():
            old = like.stat()
            with suppress(OSError, AttributeError):  # only root may give a file away, and Windows cannot
                os.fchown(stream.fileno(), old.st_uid, old.st_gid)
            path.chmod(old.st_mode)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def _move_into_place(file: _Staged) -> None:
    with _explained(file.target, "cannot be written"):
        if file.is_backup and os.path.lexists(file.target):
            file.target.rename(_next_free_name(file.target))
        file.temporary.replace(file.target)


def _next_free_name(backup: Path) -> Path:
    numbered = (backup.with_name(f"{backup.name}.{number}") for number in count(1))
    return next(path for path in numbered if not os.path.lexists(path))
