"""The manual's examples give what it says they give."""

import re
import shlex
import shutil

import pytest
from helpers import CITATIONS, FIXTURES, ROOT, run

from citation_syntax.headings import Slugger
from citations import load_sources, render
from citations.labels import LABELS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def fenced(page, language):
    blocks = re.findall(rf"(?ms)^```{language}\n(.*?)^```", text_of(page))
    assert blocks
    return blocks


def without_code(page):
    return re.sub(r"(?ms)^```.*?^```", "", text_of(page))


@pytest.mark.parametrize("page", ["README.md", "docs/README.zh.md", "docs/own-references.md"])
def test_each_draft_gives_the_result_beside_it(page):
    sources = load_sources(sorted(FIXTURES.glob("demo/sub_reports/*"))) if "README" in page else None
    blocks = fenced(page, "markdown")
    assert [render(draft, sources).markdown for draft in blocks[::2]] == blocks[1::2]


@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/evidence.md", "docs/sources.md"])
def test_the_python_examples_hold(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    for example in fenced(page, "python"):
        assert "assert " in example
        exec(example, {})


def test_the_readmes_commands_work(tmp_path):
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    commands = re.findall(r"(?m)(?:^|/)citations (.*)", "".join(fenced("README.md", "sh")))
    assert [run(*CITATIONS, *shlex.split(line, comments=True), cwd=tmp_path).returncode for line in commands] == [0] * 5
    assert (tmp_path / "out/report.md").read_bytes() == (FIXTURES / "demo/expected.md").read_bytes()
    assert "Port Avel" in (tmp_path / "out/report.html").read_text(encoding="utf-8")


def test_every_language_is_listed():
    assert all(f"| `{lang}` | {' | '.join(labels)} |" in text_of("docs/sections.md") for lang, labels in LABELS.items())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", without_code(page))
    for path, anchor in re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            assert anchor in map(Slugger().slug, re.findall(r"(?m)^#+ (.*)", without_code(target)))
