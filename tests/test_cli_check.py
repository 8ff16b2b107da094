"""`citations check` as a commit hook uses it, and what people are shown of many diagnostics."""

import json
import os
from pathlib import Path

import pytest
from cli_helpers import DRAFT, citations, claim, evidence, prepare, run_folder, start, write
from cli_helpers import folder as folder
from helpers import CITATIONS

from citations.cli import messages, protocol
from citations.cli.flags import Flags
from citations.cli.job import Job
from citations.model import Diagnostic, Result, Severity

CHECK = ("check", "draft.md", "-s", "e.json")


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_each_file_is_a_report_of_its_own():
    reports = [write("1.md", "One.[^a]\n"), write("2.md", "Two.[^b]\n")]
    [together] = answers(citations("check", *reports, "-s", "e.json", "--json"))
    apart = answers(citations("check", *reports, "-s", "e.json", "--json", "--each"))
    assert together["diagnostics"] == []
    assert [[found["key"] for found in answer["diagnostics"]] for answer in apart] == [["b"], ["a"]]


def test_a_bad_file_stops_no_other():
    reports = ["gone.md", write("blocked.md", f"{DRAFT}[^ghost]\n"), "draft.md"]
    done = citations("check", *reports, "-s", "e.json", "--each")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (2, "3 files: 1 deliverable, 1 blocked, 1 could not run")
    assert done.stderr.startswith("error: gone.md: cannot be read")
    failed, *others = answers(citations("check", *reports, "-s", "e.json", "--each", "--json"))
    assert (Path(failed["file"]).name, [answer["verdict"] for answer in others]) == ("gone.md", ["block", "pass"])


def test_the_sources_are_read_once():
    os.mkfifo("pipe.json")  # which can be read only once
    process = start(*CITATIONS, "check", "draft.md", write("copy.md", DRAFT), "-s", "pipe.json", "--each")
    write("pipe.json", evidence("a", "b"))
    assert process.communicate(timeout=60)[0].endswith("2 files: 2 deliverable, 0 blocked, 0 could not run\n")


def test_each_with_folders_is_a_batch():
    assert "2 folders: 2 deliverable" in citations("check", run_folder("r1"), run_folder("r2"), "--each").stdout


def test_the_verdict_follows_what_is_ignored():
    write("draft.md", "Tides.[^a]\n")
    assert citations(*CHECK, "--strict").returncode == 1
    done = citations(*CHECK, "--strict", "--json", "--ignore", "unused_source", "--ignore", "claim_leak")
    [answer] = answers(done)
    assert (done.returncode, answer["verdict"], answer["diagnostics"]) == (0, "pass", [])


def test_an_error_cannot_be_ignored():
    write("draft.md", f"{DRAFT}[^ghost]\n")
    done = citations(*CHECK, "--ignore", "orphan_citation")
    assert done.returncode == 1 and "error orphan_citation" in done.stdout


def test_a_misspelt_code_is_refused():
    done = citations(*CHECK, "--ignore", "unused_sources")
    assert done.returncode == 2 and "'unused_sources' is not one of" in done.stderr


def test_the_figures_and_the_passages():
    noted = claim("d1.c1", "a", snippet="The ferry made 217 crossings.") | {"text": "Fares fell by 12%."}
    write("e.json", evidence("a", claims=[noted]))
    write("draft.md", "The ferry made 217 crossings, and fares fell by 12%.[^a]\n")
    assert citations(*CHECK).stdout.endswith("; 2 figures judged, 1 resting on a claim's text alone\n")
    [passage] = answers(citations(*CHECK, "--json"))[0]["passages"]
    assert (passage["line"], passage["column"], passage["sources"]) == (1, 53, ["a"])
    assert {"source": "a", "text": "The ferry made 217 crossings.", "kind": "snippet"} in passage["evidence"]


def test_a_flood_is_folded_for_people_only():
    write("draft.md", "".join(f"Line.[^ghost{number}]\n\n" for number in range(30)) + f"{DRAFT}\n`[^a]`\n")
    for shown in (
        citations(*CHECK).stdout,
        citations("render", *CHECK[1:]).stderr,
        prepare("--report", "draft.md", "--evidence", "e.json", "--output", "r.md").stderr,
    ):
        assert shown.count("error orphan_citation") == 6 and "warning skipped_marker" in shown
        assert "draft.md:11:6: error orphan_citation and 25 more of this kind" in shown
    assert citations(*CHECK, "--github").stdout.count("::error ") == 30
    assert len(answers(citations(*CHECK, "--json"))[0]["orphan_citations"]) == 30


def test_ten_of_a_kind_are_no_flood():
    write("draft.md", "".join(f"Line.[^ghost{number}]\n\n" for number in range(10)) + DRAFT)
    assert "ghost9" in citations(*CHECK).stdout


def test_a_very_long_message_is_shortened_for_people_only():
    note = f"First {'word ' * 2000}last."
    write("draft.md", f"{DRAFT}\n[^a]: {note}\n")
    line = citations(*CHECK).stdout.splitlines()[0]
    assert len(line) < 600 and all(part in line for part in ("First word", "more characters", "word last."))
    assert note in answers(citations(*CHECK, "--json"))[0]["diagnostics"][0]["message"]


@pytest.mark.parametrize(("file", "ending"), [("r.md", "Wrong.\n"), ("r.docx", "Wrong. (at: tides turn[3])\n")])
def test_a_fault_in_a_word_file_is_found_by_its_words(file, ending):
    fault = Diagnostic("literal_number", Severity.ERROR, "Wrong.", file, 1, 1, context="tides turn[3]")
    assert messages.folded([fault]).endswith(ending)


@pytest.mark.parametrize(("code", "key", "listed"), [("no_citations", None, "no_citations"), ("bad_link", "a", "a")])
def test_a_blocked_report_never_has_an_empty_list_of_orphans(code, key, listed):
    result = Result("", [], [Diagnostic(code, Severity.ERROR, "Wrong.", "draft.md", 1, 1, key)], [])
    answer = protocol.success(Job([Path("draft.md")], [], None, None, Flags({})), result, None, None)
    assert answer["orphan_citations"] == [listed] and "no source" not in answer["warning"]
