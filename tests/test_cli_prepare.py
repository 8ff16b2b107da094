"""`prepare-citations`, as the pipeline's controller calls it."""

import json
import os
from importlib.metadata import version
from pathlib import Path

import pytest
from cli_helpers import BODY, DRAFT, ENTRIES, claim, evidence, files, prepare, read, record, write
from cli_helpers import folder as folder
from helpers import PREPARE, run

IN_PLACE = ("--report", "draft.md", "--evidence", "e.json")
USUAL = (*IN_PLACE, "--output", "out/report.md")
REPORT = f"{BODY}\n## 参考文献\n\n{ENTRIES}"


def test_the_answer_and_the_two_files():
    write("e.json", evidence(record("a", quality="primary"), "b", "unused", record("a2", url="http://example.com/a/")))
    done, here = prepare(*USUAL), Path.cwd()
    assert (done.returncode, done.stderr) == (0, "")
    assert isinstance(done.answer.pop("dialects"), list)
    assert done.answer == {
        "success": True,
        "schema_version": "2.1",
        "input_report": str(here / "draft.md"),
        "output_report": str(here / "out/report.md"),
        "citations_path": str(here / "out/citations.json"),
        "total_citations": 2,
        "evidence_files_scanned": [str(here / "e.json")],
        "sources_in_pool": 3,
        "deduped_aliases": 1,
        "render": {
            "l0_inserted": False,
            "l0_already_present": False,
            "toc_items": 0,
            "toc_inserted": False,
            "claim_id_leakage": None,
        },
        "verdict": "pass",
        "diagnostics": [],
    }
    assert (read("draft.md"), read("out/report.md")) == (DRAFT, REPORT)
    assert json.loads(read("out/citations.json")) == {
        "schema_version": "2.1",
        "total_citations": 2,
        "citations": [
            record("b", index=1, quality="tertiary", aliases=[]),
            record("a", index=2, quality="primary", aliases=["a2"]),
        ],
    }


def test_every_blocking_marker_is_an_orphan_and_the_status_is_still_0():
    write("draft.md", "A[^ghost] B[^d9.c9] C[^twin] D[^a) E[^b] F[1] G[^ghost]\n")
    write("e.json", evidence("a", "b", "twin", record("twin", url="https://example.com/other")))
    done = prepare(*USUAL)
    assert (done.returncode, done.answer["verdict"]) == (0, "block")
    assert done.answer["orphan_citations"] == ["ghost", "d9.c9", "twin", "a", "1"]
    assert "Do not deliver" in done.answer["warning"]
    assert done.stderr.startswith("WARN draft.md:1:2: error orphan_citation ")
    assert read("out/report.md").startswith("A[^ghost] ")


def test_leaked_claim_ids():
    write("draft.md", "A[^d9.c9] B[^d1.c1] C[^d1.c1]\n")
    write("e.json", evidence("a", "b", claims=[claim("d1.c1", "a", "b")]))
    answer = prepare(*USUAL).answer
    assert answer["claim_id_leakage"] == {
        "total_occurrences": 3,
        "unique_claims": 2,
        "resolved": [{"claim_id": "d1.c1", "occurrences": 2, "substituted_sources": ["a", "b"]}],
        "unresolved": [{"claim_id": "d9.c9", "occurrences": 1}],
    }
    assert answer["render"]["claim_id_leakage"] == answer["claim_id_leakage"]
    assert "1 repaired, 1 unresolved" in answer["claim_id_leakage_message"]


@pytest.mark.parametrize(("flags", "box", "items"), [((), True, 1), (("--no-l0",), False, 1), (("--no-toc",), True, 0)])
def test_the_outline(flags, box, items):
    write("draft.md", f"# Title\n\n## Part\n\n{DRAFT}")
    outline = write("outline.json", '\ufeff{"L0_draft": {"key_findings": ["Found."]}}')
    render = prepare(*USUAL, "--outline", outline, *flags).answer["render"]
    assert (render["l0_inserted"], render["toc_items"]) == (box, items)
    assert ("核心摘要" in read("out/report.md"), "## 目录" in read("out/report.md")) == (box, bool(items))


def test_in_place_keeps_the_draft_and_a_second_run_changes_nothing():
    prepare(*IN_PLACE)
    assert (read("draft.md"), read("draft.md.bak")) == (REPORT, DRAFT)
    first = files()
    assert prepare(*IN_PLACE).answer["total_citations"] == 2
    assert files() == first


def test_an_unchanged_report_gets_no_backup():
    write("draft.md", "Nothing is cited.\n")
    assert prepare(*IN_PLACE).answer["verdict"] == "warn"
    assert not Path("draft.md.bak").exists()


@pytest.mark.parametrize(
    "spelling",
    [
        "--evidence d1.json d2.json",
        "--evidence d1.json --evidence d2.json",
        "--evidence=d1.json d2.json",
        "--evidence d*.json d1.json",
    ],
)
def test_many_evidence_files(spelling):
    write("d2.json", evidence("b"))
    write("d1.json", evidence("a"))
    answer = prepare(*spelling.split(), "--report", "draft.md").answer
    assert [Path(name).name for name in answer["evidence_files_scanned"]] == ["d1.json", "d2.json"]
    assert answer["verdict"] == "pass"


def test_a_name_with_brackets_is_no_wildcard():
    write("e1.json", evidence("other"))
    assert (
        prepare("--report", "draft.md", "--evidence", write("e[1].json", evidence("a", "b"))).answer["verdict"]
        == "pass"
    )


def test_broken_evidence_is_skipped_with_a_warning():
    done = prepare(*IN_PLACE, write("broken.json", '{"sources": [\n  {"id": }]}'))
    assert (done.returncode, read("draft.md")) == (0, REPORT)
    assert done.stderr.startswith("WARN broken.json:2:10: warning unreadable_source")
    assert [found["code"] for found in done.answer["diagnostics"]] == ["unreadable_source"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--report gone.md --evidence e.json", "gone.md: cannot be read"),
        ("--report draft.md --evidence e.json gone.json", "gone.json: cannot be read"),
        ("--report draft.md --evidence gone*.json", "gone*.json: cannot be read"),
        ("--report draft.md --evidence list.json", "no usable source in list.json"),
        ("--report draft.md --evidence e.json --outline gone.json", "gone.json: cannot be read"),
        ("--report draft.md --evidence e.json --outline list.json", "list.json: the outline is not a JSON object"),
        ("--report draft.md --evidence e.json --outline draft.md", "draft.md:1:1: the outline is not valid JSON"),
        ("--report draft.md --evidence e.json --output e.json", "e.json: would overwrite an input"),
        ("--report draft.md --evidence e.json --outline o.json --output o.json", "o.json: would overwrite an input"),
        ("--report - --evidence e.json", "works on files"),
    ],
)
def test_a_failure_writes_nothing(arguments, cause):
    write("list.json", [])
    write("o.json", {})
    before, done = files(), prepare(*arguments.split())
    assert (done.returncode, list(done.answer), done.answer["success"]) == (1, ["success", "error"], False)
    assert cause in done.answer["error"] and cause in done.stderr
    assert files() == before


@pytest.mark.parametrize("arguments", [("--report", "draft.md"), (*IN_PLACE, "--output", ""), (*IN_PLACE, "--what")])
def test_wrong_usage_is_answered_in_json_too(arguments):
    done = prepare(*arguments)
    assert (done.returncode, done.answer["success"], read("draft.md")) == (2, False, DRAFT)


def test_help_and_version():
    assert "--evidence FILE..." in run(*PREPARE, "-h").stdout
    assert run(*PREPARE, "--version").stdout == f"prepare-citations, version {version('markdown-citations')}\n"


def test_the_answer_is_utf_8_in_any_locale():
    write("draft.md", "潮汐[^海图]\n")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert '"海图"' in prepare(*USUAL, env=ascii_only).stdout
