"""What the commands may overwrite, and how."""

import json
import os
import stat
from pathlib import Path

import pytest
from cli_helpers import DRAFT, REPORT, citations, evidence, files, read, run_folder, write
from cli_helpers import folder as folder

RENDER = ("render", "draft.md", "-s", "e.json")


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


def test_naming_the_input_rewrites_it_and_keeps_the_draft():
    citations(*RENDER, "-o", "./draft.md")
    assert (read("draft.md"), read("draft.md.bak")) == (REPORT, DRAFT)


def test_an_earlier_backup_moves_to_the_next_free_name():
    write("draft.md.bak.2", "Somebody's own.\n")
    for version in ("First", "Second", "Third"):
        write("draft.md", f"{version}.[^a]\n")
        citations(*RENDER, "-o", "draft.md")
    backups = {name: content.decode() for name, content in files().items() if ".bak" in name}
    assert backups == {
        "draft.md.bak": "Third.[^a]\n",
        "draft.md.bak.1": "First.[^a]\n",
        "draft.md.bak.2": "Somebody's own.\n",
        "draft.md.bak.3": "Second.[^a]\n",
    }


def test_a_backup_that_is_a_symlink_is_moved_and_not_followed():
    Path("draft.md.bak").symlink_to(write("notes.md", "Notes.\n"))
    citations(*RENDER, "-o", "draft.md")
    assert (read("draft.md.bak"), read("notes.md")) == (DRAFT, "Notes.\n")
    assert Path("draft.md.bak.1").is_symlink()


def test_a_rewrite_follows_a_symlink_and_keeps_permissions():
    Path("draft.md").chmod(0o640)
    Path("link.md").symlink_to("draft.md")
    citations("render", "link.md", "-s", "e.json", "-o", "link.md", umask=0o022)
    assert Path("link.md").is_symlink() and read("draft.md") == REPORT
    assert [mode(name) for name in ("draft.md", "link.md.bak", "citations.json")] == [0o640, 0o640, 0o644]


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away")
def test_a_rewrite_by_root_keeps_the_owner():
    os.chown("draft.md", 1234, 1234)
    citations(*RENDER, "-o", "draft.md")
    assert (read("draft.md"), Path("draft.md").stat().st_uid, Path("draft.md").stat().st_gid) == (REPORT, 1234, 1234)


@pytest.mark.parametrize("content", ['[{"id": "mine"}]', '{"citations": []}', "notes", b"\xff"])
def test_a_foreign_citations_json_is_kept(content):
    write("citations.json", content)
    before, done = files(), citations(*RENDER, "-o", "r.md")
    assert (done.returncode, files()) == (2, before)
    assert "--citations-json" in done.stderr


def test_an_earlier_citations_json_is_replaced():
    write("citations.json", {"schema_version": "2.1", "total_citations": 0, "citations": []})
    citations(*RENDER, "-o", "r.md")
    assert json.loads(read("citations.json"))["total_citations"] == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("draft.md -s e.json -o e.json --to markdown", "would overwrite an input"),
        ("draft.md -s e.json -o to-evidence.md", "would overwrite an input"),
        ("draft.md -s own/citations.json -o own/r.md", "--citations-json"),
        ("draft.md -s e.json -o r.md --citations-json r.md", "--citations-json"),
        ("draft.md -s e.json -o r.md --citations-json draft.md", "--citations-json"),
        ("draft.md -s e.json -o draft.md --to html", "is the draft"),
        ("run", "is the same file as run/stitched.md"),
    ],
)
def test_no_input_is_overwritten(arguments, cause):
    Path("to-evidence.md").symlink_to("e.json")
    Path(run_folder("run"), "report.md").symlink_to("stitched.md")
    write("own/citations.json", evidence("a", "b") | {"citations": [], "total_citations": 0})
    before, done = files(), citations("render", *arguments.split())
    assert (done.returncode, files()) == (2, before)
    assert cause in done.stderr


def test_the_reference_document_is_an_input_too():
    citations(*RENDER, "-o", "firm.docx")
    before, done = files(), citations(*RENDER, "-o", "firm.docx", "--reference-doc", "firm.docx")
    assert (done.returncode, files()) == (2, before) and "would overwrite an input" in done.stderr


def test_a_named_pipe_is_written_to_and_gets_no_list():
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        citations(*RENDER, "-o", "pipe")
        assert pipe.read().decode() == REPORT
    assert Path("pipe").is_fifo() and not Path("citations.json").exists()


@pytest.mark.parametrize(("name", "mib"), [("draft.md", 32), ("e.json", 256)])
def test_a_file_past_its_limit(name, mib):
    os.truncate(name, mib * 2**20 + 1)
    done = citations(*RENDER)
    assert (done.returncode, done.stderr) == (2, f"error: {name}: larger than the limit of {mib} MiB\n")


def test_standard_input_past_the_limit():
    done = citations("render", "-", stdin=bytes(32 * 2**20 + 1))
    assert (done.returncode, done.stderr) == (2, "error: <stdin>: larger than the limit of 32 MiB\n")


def test_blocks_nested_past_the_limit():
    write("draft.md", ">" * 50 + DRAFT)
    assert citations(*RENDER).stdout.startswith(">" * 50 + "Tides turn.[1]")
    write("draft.md", ">" * 200 + DRAFT)
    done = citations(*RENDER)
    assert done.returncode == 2 and "draft.md" in done.stderr and "50" in done.stderr
