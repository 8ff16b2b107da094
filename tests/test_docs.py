"""The manual's examples give what it says they give. `pytest --update-fixtures` rewrites the results that it shows."""

import inspect
import os
import re
import shutil
import subprocess
import sysconfig
from typing import get_args

import pytest
from doc_helpers import fenced, section, text_of, without_fences
from helpers import CITATIONS, FIXTURES, ROOT, SOURCES, run

import citations
from citation_syntax.headings import Slugger
from citations import Code, DialectName, Options, load_sources, render
from citations.labels import LABELS

PAGES = [
    "README.md",
    "CONTRIBUTING.md",
    *sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md")),
]
PYTHON_PAGES = ["README.md", "README.zh.md", "embed.md", "library.md", "evidence.md", "sources.md"]
PAIR = r"(?ms)^```markdown\n(?P<before>(?:(?!```).)*)```\n\n</td><td>\n\n```markdown\n(?P<after>.*?)^```$"
SESSION = r"(?ms)^```console\n(.*?)^```$"
COMMAND = r"(?m)^\$ (?P<command>(?:.*[\\|]\n)*.*\n)(?P<output>(?:(?!\$ ).*\n)*)"
ROW = r"(?m)^\| `(?P<before>[^`]+)` \| `(?P<after>[^`]+)` \|"


def pages_with(pattern):
    return [page for page in PAGES if re.search(pattern, text_of(page))]


def with_group(match, group, text):
    return match.string[match.start() : match.start(group)] + text + match.string[match.end(group) : match.end()]


@pytest.fixture
def expect(request):
    def compare(page, text):
        if request.config.getoption("--update-fixtures"):
            (ROOT / page).write_text(text, encoding="utf-8", newline="\n")
        assert text == text_of(page)

    return compare


@pytest.fixture
def shell(tmp_path):
    """Run a line as a reader would, in a copy of the checkout. Return what the terminal shows."""
    shutil.copytree(FIXTURES / "demo", tmp_path / "fixtures/demo")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}

    def run_line(line):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(["bash", "-c", line], cwd=tmp_path, env=environment, encoding="utf-8", **pipes)

    return run_line


@pytest.mark.parametrize("page", pages_with(PAIR))
def test_each_draft_gives_the_result_beside_it(page, expect):
    demo = load_sources(sorted(FIXTURES.glob("demo/sub_reports/*")))

    def rendered(pair):
        cites_the_demo = "[^timetable]" in pair["before"]
        result = render(pair["before"], demo if cites_the_demo else None)
        assert result.verdict != "block", result.diagnostics
        return with_group(pair, "after", result.markdown)

    expect(page, re.sub(PAIR, rendered, text_of(page)))


def test_each_marker_gives_the_result_beside_it(expect):
    sources = load_sources([SOURCES])

    def rendered(row):
        return with_group(row, "after", render(row["before"], sources, bibliography=False).markdown)

    text, count = re.subn(ROW, rendered, text_of("docs/markers.md"))
    assert count > 20
    expect("docs/markers.md", text)


@pytest.mark.parametrize("page", pages_with(SESSION))
def test_each_command_prints_what_stands_below_it(page, shell, expect):
    def with_output(step):
        return with_group(step, "output", shell(step["command"]).stdout)

    def replayed(session):
        return with_group(session, 1, re.sub(COMMAND, with_output, session[1]))

    expect(page, re.sub(SESSION, replayed, text_of(page)))


@pytest.mark.parametrize("page", [page for page in PAGES if page.rpartition("/")[2] in PYTHON_PAGES])
def test_the_python_examples_hold(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = fenced(text_of(page), "python")
    assert examples
    for example in examples:
        assert "assert " in example
        exec(example, {})


def commands_of(page):
    return [line.partition(" #")[0].strip() for block in fenced(text_of(page), "sh") for line in block.splitlines()]


def test_the_readmes_commands_work(shell, tmp_path):
    commands = re.findall(r"(?m)(?:^|\.venv/bin/)(citations .*)", "\n".join(commands_of("README.md")))
    assert [shell(command).returncode for command in commands] == [0] * len(commands)
    assert (tmp_path / "out/report.md").read_bytes() == (FIXTURES / "demo/expected.md").read_bytes()
    assert "Port Avel" in (tmp_path / "out/report.html").read_text(encoding="utf-8")


def test_both_readmes_have_the_same_commands_and_links():
    def links_of(page):
        return {os.path.normpath((ROOT / page).parent / path) for path, _ in links_in(page) if "README" not in path}

    assert commands_of("docs/README.zh.md") == commands_of("README.md")
    assert links_of("docs/README.zh.md") == links_of("README.md")


def test_every_language_is_listed():
    assert all(f"| `{lang}` | {' | '.join(labels)} |" in text_of("docs/sections.md") for lang, labels in LABELS.items())


@pytest.mark.parametrize(("page", "names"), [("docs/diagnostics.md", Code), ("docs/dialects.md", DialectName)])
def test_every_code_and_dialect_has_a_row(page, names):
    assert set(re.findall(r"(?m)^\| `([a-z_]+)` \|", text_of(page))) == set(get_args(names))


def members_of(value):
    if value is Options:
        return Options.__optional_keys__
    if not inspect.isclass(value):
        return get_args(value) if value is not Code else ()
    assigned = re.findall(r"self\.(\w+)(?:: [^=\n]+)? = ", inspect.getsource(value))
    return [name for name in {*vars(value), *inspect.get_annotations(value), *assigned} if not name.startswith("_")]


@pytest.mark.parametrize("name", citations.__all__)
def test_every_public_name_is_in_the_reference(name):
    headings = re.findall(r"(?m)^#+ (.*)", without_fences(text_of("docs/library.md")))
    (heading,) = [heading for heading in headings if f"`{name}`" in heading]
    text = section("docs/library.md", heading)
    value = getattr(citations, name)
    parameters = inspect.signature(value).parameters if inspect.isfunction(value) else ()
    code = " ".join(re.findall(r"`+([^`]+)`+", text))
    assert {*members_of(value), *parameters} <= set(re.findall(r"\w+", code))


def test_the_extensions_in_the_architecture_work(tmp_path):
    for package in ("citations", "plugins"):
        shutil.copytree(ROOT / package, tmp_path / package)
    page = text_of("docs/architecture.md")
    for module in fenced(page, "python"):
        (tmp_path / module.splitlines()[0].removeprefix("# ")).write_text(module, encoding="utf-8")
    for name, added, below in re.findall(r"(?m)^--- (.*)\n\+(.*\n) (.*\n)", page):
        source = (tmp_path / name).read_text(encoding="utf-8")
        assert source.count(below) == 1
        (tmp_path / name).write_text(source.replace(below, added + below), encoding="utf-8")
    (tmp_path / "pages.csv").write_text("url,title\nhttp://a.example,Tides\n", encoding="utf-8")

    environment = os.environ | {"PYTHONPATH": str(tmp_path / "plugins")}
    done = run(*CITATIONS, "check", "-", "-s", "pages.csv", stdin=b"Up.[doc 1]", cwd=tmp_path, env=environment)
    assert "pages.csv:2:1: warning bad_link" in done.stdout
    assert "deliverable: 1 source cited" in done.stdout


def links_in(page):
    prose = re.sub(r"`[^`\n]*`", "", without_fences(text_of(page)))
    return re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", prose)


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in links_in(page):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        if anchor:
            assert anchor in map(Slugger().slug, re.findall(r"(?m)^#+ (.*)", without_fences(text_of(target))))
