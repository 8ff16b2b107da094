"""Each folder of fixtures/ is a case: options.txt holds the arguments of `citations render`."""

import json
import shlex

import pytest
from helpers import CITATIONS, FIXTURES, run

CASES = sorted(path.parent for path in FIXTURES.glob("*/options.txt"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_fixture(case, tmp_path, request):
    arguments = shlex.split((case / "options.txt").read_text(encoding="utf-8"))
    done = run(*CITATIONS, "render", *arguments, "-o", tmp_path / "report.md", "--json", cwd=case)
    answer = json.loads(done.stdout)
    assert answer["success"], answer
    assert done.returncode == (answer["verdict"] == "block")
    kept = {
        "verdict": answer["verdict"],
        "cited": [row["id"] for row in json.loads((tmp_path / "citations.json").read_bytes())["citations"]],
        "orphan_citations": answer.get("orphan_citations", []),
        "diagnostics": [
            "{}:{line}:{column}: {severity} {code} {message}".format(found["file"].rpartition("/")[2], **found)
            for found in answer["diagnostics"]
        ],
    }
    report = (tmp_path / "report.md").read_bytes()
    if request.config.getoption("--update-fixtures"):
        (case / "expected.md").write_bytes(report)
        (case / "expected.json").write_bytes((json.dumps(kept, ensure_ascii=False, indent=2) + "\n").encode())
    assert report.decode() == (case / "expected.md").read_bytes().decode()
    assert kept == json.loads((case / "expected.json").read_bytes())
