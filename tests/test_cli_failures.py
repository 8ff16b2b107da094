"""A full disk, a read-only folder, a closed pipe and Ctrl-C: a plain message, and the old files intact."""

import ctypes
import json
import os
import re
import resource
import signal
import sys
from pathlib import Path

import pytest
from cli_helpers import DRAFT, REPORT, citations, files, read, record, start, write
from cli_helpers import folder as folder
from helpers import CITATIONS, PREPARE, run

RENDER = (*CITATIONS, "render", "draft.md", "-s", "e.json")
IN_PLACE = (*PREPARE, "--report", "draft.md", "--evidence", "e.json")
ADD = (*CITATIONS, "sources", "add", "s.jsonl")
NEWS = json.dumps(record("src_001", tier=2, score=7, type="news", year=2024))
WRITERS = [((*RENDER, "-o", "old.md"), 2), (IN_PLACE, 1), (ADD, 2), ((*CITATIONS, "sources", "dedupe", "s.jsonl"), 2)]
needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")


@pytest.fixture
def before():
    """Old files, of which the report and the registry are too large for the full disk, and citations.json is not."""
    write("draft.md", DRAFT * 200)
    write("old.md", "The last report.\n")
    write("draft.md.bak", "An earlier draft.\n")
    write("s.jsonl.bak", "{}\n")
    write("citations.json", {"total_citations": 0, "citations": []})
    write("s.jsonl", (json.dumps(record("src_009")) + "\n") * 200)
    return files()


def kept():
    return {name: content for name, content in files().items() if not name.endswith(".lock")}


def obey_permissions():
    """Root gives up its right to ignore them, and stays the owner of the test's files."""
    drop_capability, dac_override = 24, 1
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(drop_capability, dac_override, 0, 0, 0)


@pytest.mark.parametrize(("command", "status"), WRITERS)
def test_a_full_disk(before, command, status):
    done = run(
        *command,
        stdin=NEWS.encode(),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (done.returncode, kept()) == (status, before)
    assert done.stderr.startswith("error: ") and done.stderr.endswith(": cannot be written: File too large\n")


@pytest.mark.parametrize(("command", "status"), WRITERS)
@pytest.mark.parametrize("locked", [["."], ["old.md", "draft.md", "s.jsonl"]], ids=["folder", "file"])
def test_read_only(before, command, status, locked):
    for name in locked:
        Path(name).chmod(0o555)
    try:
        if run("test", "-w", locked[0], preexec_fn=obey_permissions).returncode == 0:
            pytest.skip("this system lets root write whatever its capabilities")
        done = run(*command, stdin=NEWS.encode(), preexec_fn=obey_permissions)
    finally:
        Path().chmod(0o755)
    assert (done.returncode, kept()) == (status, before)
    assert re.fullmatch(r"error: .*: Permission denied(; make its folder writable, .*)?\n", done.stderr)


@needs_dev_full
def test_a_full_device_as_the_output(before):
    done = run(*RENDER, "-o", "/dev/full", "--citations-json", "citations.json")
    assert (done.returncode, files()) == (2, before)
    assert done.stderr == "error: /dev/full: cannot be written: No space left on device\n"


@pytest.fixture(params=["Broken pipe", pytest.param("No space left on device", marks=needs_dev_full)])
def dead_end(request):
    """A descriptor that takes no byte, and what the system says of it."""
    if request.param == "Broken pipe":
        reader, descriptor = os.pipe()
        os.close(reader)
    else:
        descriptor = os.open("/dev/full", os.O_WRONLY)
    yield descriptor, request.param
    os.close(descriptor)


@pytest.mark.parametrize(
    ("command", "status"),
    [
        (RENDER, 2),
        ((*CITATIONS, "check", "draft.md", "-s", "e.json", "--json"), 2),
        ((*CITATIONS, "sources", "export", "e.json", "--to", "csl-json"), 2),
        ((*CITATIONS, "--help"), 2),
        (IN_PLACE, 1),
    ],
)
def test_standard_output_takes_nothing(dead_end, command, status):
    descriptor, cause = dead_end
    process = start(*command, stdout=descriptor)
    [line] = process.communicate()[1].splitlines()
    assert process.returncode == status and line.startswith("error: ") and line.endswith(cause)


def test_the_first_cause_is_told_when_its_json_cannot_be(dead_end):
    process = start(*CITATIONS, "check", "gone.md", "--json", stdout=dead_end[0])
    assert process.communicate()[1] == "error: gone.md: cannot be read: No such file or directory\n"
    assert process.returncode == 2


def test_losing_standard_error_does_not_change_the_result(dead_end):
    process = start(*RENDER, stderr=dead_end[0])
    assert (process.communicate()[0], process.returncode) == (REPORT, 0)


@pytest.mark.parametrize("descriptor", [0, 1, 2])
def test_a_standard_stream_that_was_closed(descriptor):
    done = citations("render", "draft.md", "-", "-s", "e.json", "-o", "r.md", preexec_fn=lambda: os.close(descriptor))
    assert done.returncode == 0 and read("r.md").startswith("Tides turn.[1]")


def test_ctrl_c_while_waiting_for_input(before):
    os.mkfifo("pipe")
    process = start(*CITATIONS, "render", "pipe", "-o", "old.md")
    with Path("pipe").open("wb"):
        process.send_signal(signal.SIGINT)
    assert (process.communicate(), process.returncode, files()) == (("", "interrupted\n"), 130, before)


# An audit hook sends the signal at an exact moment, which no timer could.
INTERRUPT_AT = """
import os, signal, sys
from citations import cli

entry, event, ending, count = (sys.argv.pop(1) for _ in range(4))
seen = []

def hook(name, arguments):
    if name == event and str(arguments[0]).endswith(ending):
        seen.append(name)
        if len(seen) == int(count):
            signal.raise_signal(signal.SIGINT)

sys.addaudithook(hook)
getattr(cli, entry)()
"""


@pytest.mark.parametrize("moment", ["import click 1", "import markdown_it 1", "open .tmp 2"])
@pytest.mark.parametrize(
    ("entry", "arguments"),
    [
        ("citations_command", "render draft.md -s e.json -o old.md"),
        ("prepare_citations", "--report draft.md --evidence e.json"),
    ],
)
def test_ctrl_c_during_imports_and_between_two_files(before, entry, arguments, moment):
    process = start(sys.executable, "-c", INTERRUPT_AT, entry, *moment.split(), *arguments.split())
    assert (process.communicate(), process.returncode, files()) == (("", "interrupted\n"), 130, before)


def test_ctrl_c_in_a_callback_is_not_ignored(before):
    # Python lets no exception out of a weak reference's callback.
    callback = "import weakref; weakref.finalize(set(), signal.raise_signal, signal.SIGINT)"
    program = INTERRUPT_AT.replace("signal.raise_signal(signal.SIGINT)", callback)
    process = start(sys.executable, "-c", program, "prepare_citations", "import", "click", "1", *IN_PLACE[2:])
    assert (process.communicate(), process.returncode, files()) == (("", "interrupted\n"), 130, before)
