"""`citations render` and `citations check` on one report."""

import json
import os
from pathlib import Path

import click
import pytest
from cli_helpers import BODY, DRAFT, REPORT, citations, claim, evidence, files, read, record, run_folder, write
from cli_helpers import folder as folder
from helpers import CITATIONS, PREPARE, run

from citations.cli import options
from citations.cli.flags import flags_from

RENDER = ("render", "draft.md", "-s", "e.json")
CHECK = ("check", "draft.md", "-s", "e.json")


def test_a_file_goes_to_standard_output():
    before, done = files(), citations(*RENDER)
    assert (done.returncode, done.stdout) == (0, REPORT)
    assert done.stderr == "draft.md: deliverable: 2 sources cited, 0 errors, 0 warnings\n"
    assert files() == before


def test_standard_input_keeps_its_mark_and_line_endings():
    done = citations("render", "-", "-s", "*.json", stdin=f"\ufeff{DRAFT}".replace("\n", "\r\n").encode())
    assert done.stdout == f"\ufeff{REPORT}".replace("\n", "\r\n")
    assert done.stderr.startswith("<stdin>: deliverable")


@pytest.mark.parametrize(
    ("flags", "made", "start"),
    [
        ("-o out/r.md", {"out/r.md", "out/citations.json"}, BODY),
        ("-o out/r.md --citations-json list.json", {"out/r.md", "list.json"}, BODY),
        ("-o out/r.HTML", {"out/r.HTML"}, "<!doctype html>"),
        ("-o out/r.txt --to html", {"out/r.txt"}, "<!doctype html>"),
    ],
)
def test_the_suffix_picks_the_format(flags, made, start):
    before, done = files(), citations(*RENDER, *flags.split())
    assert (done.returncode, done.stdout) == (0, "")
    assert files().keys() - before.keys() == made
    assert read(flags.split()[1]).lower().startswith(start.lower())


def test_the_summary_says_when_a_page_has_snippets():
    write("e.json", evidence("a", "b", claims=[claim("d1.c1", "b", snippet="Tides turn twice a day.")]))
    assert "the page holds evidence snippets" in citations(*RENDER, "-o", "r.html").stderr
    assert "twice a day" in read("r.html")
    assert "snippets" not in citations(*RENDER, "-o", "r.html", "--no-evidence").stderr
    assert "twice a day" not in read("r.html")


@pytest.mark.parametrize(
    ("given", "option", "value"),
    [
        ("--numbers keep", "numbers", "keep"),
        ("--drop-unresolved", "drop_unresolved", True),
        ("--no-bibliography", "bibliography", False),
        ("--dialect digits --dialect links", "dialects", ("digits", "links")),
        ("--no-dialect links", "no_dialects", ("links",)),
    ],
)
def test_an_option_reaches_the_library_under_its_own_name(given, option, value):
    values = click.command()(options.rendering(lambda: None)).make_context("citations", given.split()).params
    assert flags_from(values).rendering[option] == value


def test_chapters_are_numbered_through():
    write("ch1.md", "One.[^b]\n")
    write("ch2.md", "Two.[^a][^b]\n\nThree.[^ghost]\n")
    done = citations("render", "ch*.md", "-s", "e.json")
    assert done.stdout.startswith("One.[1]\n\nTwo.[2][1]\n") and done.stdout.count("## References") == 1
    assert done.stderr.startswith("ch2.md:3:7: error orphan_citation ")


def test_a_run_folder():
    write(f"{run_folder('run')}/outline.json", {"style_contract": {"language": "de"}})
    write("run/sections/s_full.md", "Not this one.\n")
    assert citations("render", "run").returncode == 0
    assert read("run/report.md").startswith(BODY) and "## References" not in read("run/report.md")
    assert json.loads(read("run/citations.json"))["total_citations"] == 2
    assert read("run/stitched.md") == DRAFT


def test_a_run_folder_with_one_section_and_more_sources():
    write("run/sections/s_full.md", DRAFT)
    write("run/sub_reports/d1.evidence.json", evidence("a"))
    assert citations("render", "run", "-s", write("b.json", evidence("b")), "-o", "-").stdout == REPORT
    assert not Path("run/report.md").exists()


def test_a_blocked_report_is_still_written():
    write("draft.md", "Tides.[^a][^ghost]\n")
    done = citations(*RENDER, "-o", "r.md", "--json")
    assert (done.returncode, json.loads(done.stdout)["orphan_citations"]) == (1, ["ghost"])
    assert done.stderr.endswith("r.md: blocked: 1 source cited, 1 error, 0 warnings\n")
    assert read("r.md").startswith("Tides.[1][^ghost]\n")


@pytest.mark.parametrize("command", [RENDER, CHECK])
def test_strict_makes_a_warning_block(command):
    write("draft.md", f"{DRAFT}\n`[^a]`\n")
    assert citations(*command).returncode == 0
    done = citations(*command, "--strict")
    assert done.returncode == 1 and "blocked: 2 sources cited, 0 errors, 1 warning" in done.stdout + done.stderr


def test_check_prints_on_standard_output_and_writes_nothing():
    write(
        f"{run_folder('run', 'It cost 977.[^a]')}/sub_reports/d2.evidence.json",
        evidence(claims=[claim("d2.c1", "a", snippet="779")]),
    )
    before, done = files(), citations("check", "run")
    assert (done.returncode, done.stderr, files()) == (0, "", before)
    assert "run/stitched.md:1:9: warning unsupported_figure " in done.stdout
    answer = json.loads(citations("check", "run", "--json").stdout)
    assert (answer["output_report"], answer["citations_path"], answer["verdict"]) == (None, None, "warn")
    assert {found["code"] for found in answer["diagnostics"]} == {"unsupported_figure", "unused_source"}


def test_github_annotations_are_escaped():
    write("a,b.md", "[^a]: 100% gone\n\nText.[^a][^b][^ghost]\n")
    done = citations("check", "a,b.md", "-s", "e.json", "--github")
    notice, error, _ = done.stdout.splitlines()
    assert notice.startswith("::notice file=a%2Cb.md,line=1,col=1,title=removed_text::") and "100%25 gone" in notice
    assert error.startswith("::error file=a%2Cb.md,line=3,col=14,title=orphan_citation::")
    assert done.returncode == 1


def test_quoted_text_cannot_drive_the_terminal():
    write("draft.md", f"{DRAFT}\n[^a]: one\x1b]0;title\x07\n    two\n")
    lines = citations(*RENDER).stderr.splitlines()
    assert len(lines) == 2 and "two" in lines[0] and lines[0].isprintable()


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_the_report_is_written_in_the_encoding_it_was_read_in(encoding):
    write("draft.md", "潮汐。[^a]\n".encode(encoding))
    refused = citations(*RENDER)
    assert refused.returncode == 2 and "draft.md" in refused.stderr and "--encoding" in refused.stderr
    citations(*RENDER, "--encoding", encoding, "-o", "r.md")
    assert Path("r.md").read_bytes().decode(encoding).startswith("潮汐。[1]\n\n## 参考文献\n")
    assert json.loads(read("citations.json"))["total_citations"] == 1


def test_a_title_outside_the_reports_encoding_becomes_a_character_reference():
    write("e.json", evidence(record("a", title="潮"), "b"))
    assert "[&#28526;](" in citations(*RENDER, "--encoding", "ascii").stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_the_outline_is_read_from_its_bytes(encoding):
    write("o.json", '{"L0_draft": {"key_findings": ["渡轮"]}}'.encode(encoding))
    assert "> - 渡轮" in citations(*RENDER, "--outline", "o.json").stdout


def test_sources_and_the_outline_have_an_encoding_of_their_own():
    write("e.json", json.dumps(evidence(record("a", title="潮汐"), "b"), ensure_ascii=False).encode("gbk"))
    write("o.json", '{"L0_draft": {"key_findings": ["渡轮"]}}'.encode("gbk"))
    for flags, name in [((), "e.json"), (("--outline", "o.json"), "o.json")]:
        refused = citations(*RENDER, *flags)
        assert refused.returncode == 2 and name in refused.stderr and "--source-encoding" in refused.stderr
    report = citations(*RENDER, "--outline", "o.json", "--source-encoding", "gbk").stdout
    assert "[潮汐](" in report and "> - 渡轮" in report


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("render gone.md", "gone.md: cannot be read"),
        ("render .", "not a run folder"),
        ("render bare", "bare: the run folder holds no sub_reports"),
        ("render draft.md -s e.json e.json.jsonl", "put -s before each"),
        ("render draft.md --json", "--json needs an output file"),
        ("render draft.md --to docx", "--to docx needs an output file"),
        ("render draft.md -o r.pdf", ".pdf is no output format"),
        ("render draft.pdf", ".pdf is no input format"),
        ("render draft.md --no-evidence", "--no-evidence is for a page"),
        ("render draft.md -o r.docx --no-evidence", "--no-evidence is for a page"),
        ("render draft.md -o r.html --reference-doc firm.docx", "--reference-doc is for a Word file"),
        ("render draft.md --dialect gemini", "'gemini' is not one of"),
        ("render draft.md -o out/", "is not the name of a file"),
        ("render draft.md -o bare", "bare: cannot be written"),
        ("render draft.md -o e.json/r.md", "Not a directory"),
        ("render draft.md --encoding rot13", "not a text encoding"),
        ("render draft.md --encoding undefined", "not a text encoding"),
        ("render draft.md --lang xx", "--lang xx is unknown"),
        ("check draft.md --json --github", "do not go together"),
    ],
)
def test_what_cannot_run(arguments, cause):
    write("bare/stitched.md", DRAFT)
    before, done = files(), citations(*arguments.split())
    assert (done.returncode, files()) == (2, before)
    assert done.stderr.startswith("error: ") and cause in done.stderr
    assert cause in json.loads(done.stdout)["error"] if "--json" in arguments else done.stdout == ""


@pytest.mark.parametrize("command", ["", "render", "check", "sources", "sources add", "sources export"])
def test_help_is_not_cut_short(command):
    done = citations(*command.split(), "--help")
    usage, *lines = done.stdout.splitlines()
    assert done.returncode == 0 and usage.startswith(f"Usage: citations {command}")
    assert not [line for line in lines if line.endswith("...")]


@pytest.mark.parametrize(
    "command", [(*CITATIONS, *RENDER), (*CITATIONS, *CHECK), (*PREPARE, "--report", "draft.md", "--evidence", "e.json")]
)
def test_the_default_style_imports_no_heavy_library(command):
    log = run(*command, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert "markdown_it" in imported
    assert not imported & {"bibtexparser", "filelock", "nh3", "rich", "pypandoc", "multiprocessing"}
