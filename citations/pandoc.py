"""Running pandoc, which only CSL styles and Word output need."""

import shutil
import subprocess
from collections.abc import Sequence

from citations.model import CitationsError

INSTALL = 'in a checkout of markdown-citations, run: pip install ".[pandoc]"'


def find_pandoc(purpose: str) -> str:
    try:
        import pypandoc

        return str(pypandoc.get_pandoc_path())
    except (ImportError, OSError):
        if found := shutil.which("pandoc"):
            return found
    raise CitationsError(f"{purpose} needs pandoc: put it on PATH or, {INSTALL}")


def run_pandoc(arguments: Sequence[str], document: str, purpose: str) -> bytes:
    command = [find_pandoc(purpose), *arguments]
    done = subprocess.run(command, input=document.encode(errors="replace"), capture_output=True, check=False)
    if done.returncode:
        raise CitationsError(f"{purpose}: pandoc failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout
