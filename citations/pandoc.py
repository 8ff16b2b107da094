"""Finding and running pandoc, which only CSL styles and Word output need."""

import re
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from citations.model import CitationsError

INSTALL = 'in a checkout of markdown-citations, run: pip install ".[pandoc]"'
# Older ones lose content in their sandbox: up to 3.4 every image, and 3.5 the footnotes.
OLDEST_VERSION = (3, 6, 4)
# For Haskell's runtime: a nursery that fits the processor's cache, and no full collection below 128 MB. It saves
# a quarter of the time.
_FEWER_COLLECTIONS = ("+RTS", "-H1m", "-A4m", "-O128m", "-RTS")

Version = tuple[int, ...]


def run_pandoc(arguments: Sequence[str], document: str, purpose: str) -> bytes:
    """Return what pandoc writes. `purpose`, such as "Word output", opens the message of an error."""
    command = [find_pandoc(purpose), *_FEWER_COLLECTIONS, *arguments]
    done = subprocess.run(command, input=document.encode(errors="replace"), capture_output=True, check=False)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip() or f"exit status {done.returncode}"
        raise CitationsError(f"{purpose}: pandoc failed: {cause}")
    return done.stdout


def find_pandoc(purpose: str) -> str:
    """Return the pandoc extra's program, else the one on PATH, passing over one that is too old."""
    programs = [program for program in (_bundled_pandoc(), shutil.which("pandoc")) if program]
    for program in programs:
        if _version(program) >= OLDEST_VERSION:
            return program
    need = f"{purpose} needs pandoc {_dotted(OLDEST_VERSION)} or later"
    if not programs:
        raise CitationsError(f"{need}: put it on PATH or, {INSTALL}")
    version = _version(programs[0])
    fault = f"is version {_dotted(version)}" if version else "does not run"
    raise CitationsError(f"{need}, but {programs[0]} {fault}: update it, or run: pip install -U pypandoc-binary")


def _bundled_pandoc() -> str | None:
    folder = package_folder("pypandoc")
    return shutil.which("pandoc", path=folder / "files") if folder else None


def package_folder(name: str) -> Path | None:
    """Find a package of the pandoc extra without importing it, which would take up to a tenth of a run."""
    package = find_spec(name)
    return Path(package.origin).parent if package and package.origin else None


@cache
def _version(program: str) -> Version:
    """Return () for a program that tells no version. To ask takes about 4 ms."""
    try:
        answer = subprocess.run([program, "--version"], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    except OSError:
        return ()
    number = re.search(rb"\d+(?:\.\d+)+", answer.stdout)
    return tuple(map(int, number[0].split(b"."))) if number else ()


def _dotted(version: Version) -> str:
    return ".".join(map(str, version))
