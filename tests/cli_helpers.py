import json
import signal
import subprocess
from pathlib import Path

import pytest
from helpers import CITATIONS, PREPARE, run

DRAFT = "Tides turn.[^b] Ferries wait.[^a]\n"
BODY = "Tides turn.[1] Ferries wait.[2]\n"
ENTRIES = "1. [Title b](https://example.com/b)\n2. [Title a](https://example.com/a)\n"
REPORT = f"{BODY}\n## References\n\n{ENTRIES}"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A working directory with draft.md and e.json, for each test of a module that imports this fixture."""
    monkeypatch.chdir(tmp_path)
    write("draft.md", DRAFT)
    write("e.json", evidence("a", "b"))


def citations(*arguments, **options):
    return run(*CITATIONS, *arguments, **options)


def prepare(*arguments, **options):
    """Every run must print one JSON object, which is the result's `answer`."""
    done = run(*PREPARE, *arguments, **options)
    done.answer = json.loads(done.stdout)
    return done


def start(*command, **options):
    """Start a command in a process group of its own, open to Ctrl-C even if the tests run in the background."""
    return subprocess.Popen(
        command,
        **{"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
        encoding="utf-8",
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def record(key, **fields):
    return {"id": key, "url": f"https://example.com/{key}", "title": f"Title {key}", **fields}


def evidence(*sources, claims=()):
    return {"sources": [record(item) if isinstance(item, str) else item for item in sources], "claims": list(claims)}


def claim(key, *source_ids, snippet=""):
    return {"id": key, "evidence": [{"source_id": source_id, "snippet": snippet} for source_id in source_ids]}


def write(name, content):
    if isinstance(content, dict | list):
        content = json.dumps(content, ensure_ascii=False)
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def read(name):
    return Path(name).read_bytes().decode()


def run_folder(name, draft=DRAFT):
    write(f"{name}/stitched.md", draft)
    write(f"{name}/sub_reports/d1.evidence.json", evidence("a", "b"))
    return name


def files():
    """Every file below the working directory, hidden ones too."""
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}
