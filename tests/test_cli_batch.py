"""Several run folders at once, and what a terminal shows."""

import json
import os
import pty
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from cli_helpers import DRAFT, REPORT, citations, files, read, run_folder, start, write
from cli_helpers import folder as folder
from helpers import CITATIONS

HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


@pytest.fixture
def mixed():
    return [run_folder("good"), run_folder("bad", b"\xff"), "gone", run_folder("blocked", f"{DRAFT}[^ghost]\n")]


@pytest.fixture
def stuck():
    """Folders whose first draft is a pipe, so that a test knows when a worker has it in hand."""
    folders = [run_folder(f"r{number}") for number in range(8)]
    Path("r0/stitched.md").unlink()
    os.mkfifo("r0/stitched.md")
    return folders


def test_a_batch_goes_on_past_a_bad_folder(mixed):
    done = citations("render", *mixed)
    lines = done.stderr.splitlines()
    assert (done.returncode, done.stdout, read("good/report.md")) == (2, "", REPORT)
    assert lines[1].startswith("error: bad/stitched.md: ") and lines[2].startswith("error: gone: ")
    assert lines[-1] == "4 folders: 1 deliverable, 1 blocked, 2 could not run"
    assert Path("blocked/report.md").exists() and not Path("bad/report.md").exists()


@pytest.mark.parametrize("command", ["render", "check"])
def test_json_is_one_line_for_each_folder_in_order(mixed, command):
    answers = [json.loads(line) for line in citations(command, *mixed, "--json").stdout.splitlines()]
    assert [answer.get("verdict") or Path(answer["folder"]).name for answer in answers] == [
        "pass",
        "bad",
        "gone",
        "block",
    ]


def test_the_status_is_the_worst(mixed):
    before = files()
    assert citations("check", "blocked", "good").returncode == 1
    assert files() == before
    run_folder("good2")
    assert citations("render", "good*", "--to", "html").returncode == 0
    assert files().keys() >= {"good/report.html", "good2/report.html"}


def test_every_error_names_its_folder():
    lines = citations("check", run_folder("r1"), run_folder("r2"), "--lang", "xx").stderr.splitlines()
    assert [line.partition(" --lang")[0] for line in lines] == ["error: r1:", "error: r2:"]


@pytest.mark.parametrize(
    ("extra", "cause"),
    [("-o r.md", "takes neither"), ("--citations-json c.json", "takes neither"), ("draft.md", "not both")],
)
def test_what_a_batch_refuses(mixed, extra, cause):
    before, done = files(), citations("render", *mixed, *extra.split())
    assert (done.returncode, files()) == (2, before) and cause in done.stderr


def test_ctrl_c_leaves_each_folder_finished_or_untouched(stuck):
    process = start(*CITATIONS, "render", *stuck)
    with Path("r0/stitched.md").open("w") as draft:
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does, to the workers too
        draft.write(DRAFT)
    assert (process.communicate()[1].splitlines()[-1], process.returncode) == ("interrupted", 130)
    assert read("r0/report.md") == REPORT
    for name in stuck:
        made = {path.name for path in Path(name).iterdir()} - {"stitched.md", "sub_reports"}
        assert made in (set(), {"report.md", "citations.json"})


# A new Python, a spawned worker or the fork server, imports the program under another name before it is set up.
INTERRUPT_AS_A_WORKER_STARTS = """
import contextlib, multiprocessing, os, signal, sys
from citations.cli import citations_command

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv.pop(1))
    multiprocessing.set_forkserver_preload(["program"])
    citations_command()
else:
    with contextlib.suppress(FileExistsError):
        os.mkdir("first")
        os.killpg(0, signal.SIGINT)
"""


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_ctrl_c_while_the_workers_start(method):
    program = write("program.py", INTERRUPT_AS_A_WORKER_STARTS)
    process = start(sys.executable, program, method, "render", run_folder("r1"), run_folder("r2"))
    assert (process.communicate(timeout=60), process.returncode) == (("", "interrupted\n"), 130)


def test_the_workers_end_with_a_killed_command(stuck):
    process = start(*CITATIONS, "render", *stuck)
    with Path("r0/stitched.md").open("w"):
        process.kill()
        # The pipes close only once the last worker is gone.
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert not Path("r0/report.md").exists()


def test_a_closed_pipe_ends_a_batch(mixed):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(*CITATIONS, "check", *mixed, "--json", stdout=writer)
    os.close(writer)
    assert process.communicate()[1] == "error: standard output: cannot be written: Broken pipe\n"
    assert process.returncode == 2


class Terminal:
    def __init__(self, *arguments, **variables):
        self._screen, device = pty.openpty()
        plain = {name: value for name, value in os.environ.items() if "COLOR" not in name and "TTY_" not in name}
        self.process = start(
            *CITATIONS, *arguments, stdout=device, stderr=device, env=plain | {"TERM": "xterm"} | variables
        )
        os.close(device)
        self._shown = b""

    def read(self, until=None):
        with suppress(OSError):  # how Linux says that the command has ended
            while not (until and until.encode() in self._shown) and (data := os.read(self._screen, 4096)):
                self._shown += data
        if not until:
            os.close(self._screen)
            self.process.wait()
        return self._shown.decode(errors="replace")


@pytest.mark.parametrize("command", ["render", "check"])
def test_colour_on_a_terminal_unless_it_is_declined(mixed, command):
    assert "\x1b[31m\x1b[1merror\x1b[0m orphan_citation" in Terminal(command, "blocked").read()
    assert ": error orphan_citation" in Terminal(command, "blocked", NO_COLOR="1").read()


def test_a_narrow_terminal_shows_any_key():
    write("draft.md", "Tides.[^潮]\n")
    assert "orphan_citation \\u6f6e " in Terminal("check", "draft.md", PYTHONIOENCODING="latin-1").read()


def test_the_progress_bar_steps_aside_for_each_result(mixed):
    shown = Terminal("render", *mixed).read()
    assert "0/4" in shown and "4/4" in shown
    assert "\x1b[2Kgood/report.md: " in shown and shown.endswith(
        "\x1b[2K4 folders: 1 deliverable, 1 blocked, 2 could not run\r\n"
    )


def test_a_dumb_terminal_gets_no_bar(mixed):
    shown = Terminal("render", *mixed, TERM="dumb", NO_COLOR="1").read()
    assert shown.splitlines() == citations("render", *mixed).stderr.splitlines()


def test_ctrl_c_gives_the_cursor_back(stuck):
    terminal = Terminal("render", *stuck)
    with Path("r0/stitched.md").open("w"):
        terminal.read(until="0/8")
        os.killpg(terminal.process.pid, signal.SIGINT)
    shown = terminal.read()
    assert shown.rindex(SHOW_CURSOR) > shown.rindex(HIDE_CURSOR)
    assert shown.endswith("interrupted\r\n") and "Traceback" not in shown
