"""Imports point one way."""

import ast

import pytest
from helpers import ROOT

# A module may import from its own line and the lines below it.
LAYERS = [
    "cli __main__ __init__",
    "streaming",
    "api plugin offsets",
    "renderers checks",
    "visitor",
    "plan",
    "sections",
    "citing",
    "edits references",
    "settings",
    "parsing escaping labels",
    "styles evidence",
    "sources pandoc",
    "files",
    "model",
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer.split()}
PACKAGE = ROOT / "citations"


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path}: a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("part", DEPTH)
def test_a_part_imports_nothing_above_it(part):
    files = [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]
    assert files
    used = {name[1] for path in files for name in imported(path) if name[0] == "citations"}
    assert {name for name in used if DEPTH[name] < DEPTH[part]} == set()


def test_every_part_has_a_layer():
    assert {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")} == DEPTH.keys()


def test_the_syntax_plugins_know_nothing_of_the_rest():
    used = {name[0] for path in (ROOT / "plugins").rglob("*.py") for name in imported(path)}
    assert "citation_syntax" in used
    assert "citations" not in used
