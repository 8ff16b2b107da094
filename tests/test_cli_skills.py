"""The two skills and the commit hook, run as their users run them."""

import json
import os
import re
import shutil
import sys
from pathlib import Path
from typing import get_args

import pytest
import yaml
from cli_helpers import folder as folder
from cli_helpers import read, write
from helpers import FIXTURES, PREPARE, ROOT, run

from citations.model import Code

PIPELINE_SKILL = ROOT / "docs/skill/SKILL.md"
AGENT_SKILL = ROOT / "docs/skills/cite-sources/SKILL.md"
INSTALLED = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def fenced(skill, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", read(skill))


def shell(script):
    return run("sh", "-ec", script, env=os.environ | INSTALLED)


@pytest.mark.parametrize(
    ("skill", "installed_as"), [(PIPELINE_SKILL, "sn-prepare-citations"), (AGENT_SKILL, AGENT_SKILL.parent.name)]
)
def test_a_skill_has_the_agent_skills_format(skill, installed_as):
    fields = yaml.safe_load(read(skill).split("---\n")[1])
    assert fields.keys() == {"name", "description", "license", "compatibility"}
    assert fields["name"] == installed_as and re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", installed_as)
    assert len(fields["description"]) <= 1024 and len(fields["compatibility"]) <= 500


@pytest.mark.parametrize("skill", [PIPELINE_SKILL, AGENT_SKILL])
def test_a_skill_names_only_codes_that_exist(skill):
    tables = re.findall(r"(?ms)^\| [^\n]* \| (?:Correction|Repair) \|\n(.*?)\n\n", read(skill))
    first_cells = " ".join(row.split("|")[1] for table in tables for row in table.splitlines())
    named = set(re.findall(r"`(\w+)`", first_cells))
    assert "orphan_citation" in named and named <= set(get_args(Code))


def test_the_pipeline_skills_commands():
    shutil.copytree(FIXTURES / "demo", "run")
    shutil.copytree(PIPELINE_SKILL.parent / "scripts", "scripts")
    prepared, checked = (shell(script.replace("<report_dir>", "run")) for script in fenced(PIPELINE_SKILL, "sh"))
    assert json.loads(prepared.stdout)["success"] and read("run/report.md") == read("run/expected.md")
    assert json.loads(checked.stdout).keys() >= {"verdict", "passages"}


@pytest.mark.parametrize("found", ["nothing", "the other package", "no dependencies"])
def test_the_launcher_answers_in_json_without_the_package(found):
    write("other/citations/__init__.py", "")
    paths = {"nothing": "", "the other package": "other", "no dependencies": str(ROOT)}
    python, launcher = PREPARE
    done = run(python, "-S", launcher, "--report", "draft.md", env=os.environ | {"PYTHONPATH": paths[found]})
    answer = json.loads(done.stdout)
    assert (done.returncode, list(answer), answer["success"]) == (1, ["success", "error"], False)
    assert "markdown-citations is not installed" in answer["error"] and "pip install" in answer["error"]


def test_the_agent_skills_commands():
    write("draft.md", *fenced(AGENT_SKILL, "markdown"))
    runs = [shell(script) for script in fenced(AGENT_SKILL, "sh")]
    assert [done.returncode for done in runs] == [0] * 5
    added, checked = runs[:2]
    assert [added.stdout] == fenced(AGENT_SKILL, "text")
    assert json.loads(checked.stdout)["verdict"] == "pass"
    assert "energy [src_001]." in read("out/report.md") and "DOE J, LIN M. Battery ferries" in read("out/report.md")
    assert "energy [1]." in read("out/numbered.md")
    assert "Battery ferries" in read("out/report.html") and "diesel" not in read("out/report.html")


def test_the_commit_hook_checks_each_markdown_file():
    # A hook's own git variables would point these commands at the project's repository.
    outside = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env = outside | INSTALLED | {"PRE_COMMIT_HOME": str(Path("cache").absolute())}
    write("hooks/.pre-commit-hooks.yaml", read(ROOT / ".pre-commit-hooks.yaml"))
    commit = "git -c user.name=T -c user.email=t@example.com -c commit.gpgsign=false commit -qm Hooks"
    revision = run("sh", "-ec", f"git init -q; git add .; {commit}; git rev-parse HEAD", cwd="hooks", env=env).stdout
    # As "system", the hook runs the installed command, and pre-commit has nothing to download.
    hook = {"id": "citations-check", "language": "system", "args": ["-s", "e.json", "--ignore", "unused_source"]}
    write(
        ".pre-commit-config.yaml",
        {"repos": [{"repo": str(Path("hooks").absolute()), "rev": revision.strip(), "hooks": [hook]}]},
    )
    write("bad.md", "Tides.[^ghost]\n")
    run("git", "init", "-q", env=env)

    def pre_commit(*files):
        return run(sys.executable, "-m", "pre_commit", "run", "--verbose", "--files", *files, env=env)

    passed, failed = pre_commit("draft.md", "e.json"), pre_commit("draft.md", "bad.md")
    assert passed.returncode == 0 and "1 file: 1 deliverable" in passed.stdout
    assert failed.returncode == 1 and "bad.md:1:7: error orphan_citation" in failed.stdout
    assert "2 files: 1 deliverable, 1 blocked" in failed.stdout and "unused_source" not in failed.stdout
