"""Which pandoc is run, and what the user is told when none will do."""

import sys

import pytest

from citations.model import CitationsError
from citations.pandoc import find_pandoc, run_pandoc

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins for pandoc are shell scripts")


def install(folder, version, otherwise="exit 0"):
    folder.mkdir(parents=True, exist_ok=True)
    program = folder / "pandoc"
    program.write_text(f'#!/bin/sh\nif [ "$1" = --version ]; then echo "pandoc {version}"; else {otherwise}; fi\n')
    program.chmod(0o755)
    return str(program)


@pytest.fixture
def on_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return tmp_path / "bin"


@pytest.fixture(autouse=True)
def in_extra(tmp_path, monkeypatch):
    """The folder for the program of a pypandoc that may not be imported."""
    (tmp_path / "pypandoc").mkdir()
    (tmp_path / "pypandoc" / "__init__.py").write_text("raise AssertionError('this import is slow')")
    monkeypatch.delitem(sys.modules, "pypandoc", raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path / "pypandoc" / "files"


@pytest.mark.parametrize("version", ["3.6.4", "3.10", "4.0.0.1"])
def test_a_recent_pandoc_on_path_serves(on_path, version):
    program = install(on_path, version)
    assert find_pandoc("Word output") == program


@pytest.mark.parametrize("version", ["2.17.1.1", "3.6", "3.6.3"])
def test_an_old_pandoc_is_named_with_its_version(on_path, version):
    program = install(on_path, version)
    with pytest.raises(CitationsError) as error:
        find_pandoc("Word output")
    assert f"Word output needs pandoc 3.6.4 or later, but {program} is version {version}:" in str(error.value)


def test_the_extra_comes_first(on_path, in_extra):
    install(on_path, "3.9")
    program = install(in_extra, "3.8")
    assert find_pandoc("Word output") == program


def test_an_old_extra_gives_way(on_path, in_extra):
    install(in_extra, "3.5")
    program = install(on_path, "3.8")
    assert find_pandoc("Word output") == program


def test_without_pandoc_the_error_says_how_to_get_it(on_path):
    with pytest.raises(CitationsError, match=r"3\.6\.4 or later.*pip install .*\[pandoc\]"):
        find_pandoc("Word output")


def test_a_program_that_does_not_run(on_path):
    install(on_path, "3.9")
    (on_path / "pandoc").write_bytes(b"built for another machine")
    with pytest.raises(CitationsError, match="pandoc does not run"):
        find_pandoc("Word output")


@pytest.mark.parametrize("script, cause", [("echo no memory >&2; exit 1", "no memory"), ("exit 9", "exit status 9")])
def test_a_failure_gives_its_cause(on_path, script, cause):
    install(on_path, "3.9", script)
    with pytest.raises(CitationsError, match=f"Word output: pandoc failed: {cause}"):
        run_pandoc(["--to=docx"], "", "Word output")
