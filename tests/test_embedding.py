"""The recipes of docs/embedding.md, taken from the page itself and run in their hosts."""

import json
import re
import shutil
import sys
from urllib.parse import unquote

import pytest
from doc_helpers import fenced, section
from helpers import POOL, SOURCES, run, visible
from markdown_it import MarkdownIt

from citations import citations_plugin

PAGE = "docs/embedding.md"
TITLE = "R&D <img src=x onerror=alert(1)> at $5, ~half [sic]"
HEADINGS = ["一、市场：规模", "Cost & risk", "Notes", "Notes", "2024 outlook"]
PAGES = {
    "index.md": "---\norphan: true\n---\n\n# Trees\n\n<!-- TOC will be inserted by render stage -->\n\n"
    + "## 一、市场：规模\n\n增长。[^elm][^ash] Aside.[^n]\n\n## Cost & risk[^odd]\n\n### Notes\n\n"
    + "Again![^elm_again]\n\n### Notes\n\n`[^fir]` is code.\n\n## 2024 outlook\n\n[^n]: Rounded.\n",
    "plain.md": "---\norphan: true\n---\n\n# Plain\n\n## Cost & risk\n\nSee a[1], \\$5 and this.[^n]\n\n[^n]: Note.\n",
    "broken.md": "---\norphan: true\n---\n\n# Broken\n\nOne.[^ash]\n\nTwo.[^ghost]\n",
}
# Loaded before each host, so that a build which wants the network fails instead of using it.
OFFLINE = """
import os, runpy, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(99))
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""


def blocks(heading, language="python"):
    return fenced(section(PAGE, heading), language)


@pytest.fixture
def recipe(tmp_path, monkeypatch):
    shutil.copy(SOURCES, tmp_path)
    monkeypatch.chdir(tmp_path)

    def execute(*headings):
        names = {}
        for heading in headings:
            exec(blocks(heading)[0], names)
        return names

    return execute


def test_markdown_it_prints_what_the_page_shows(recipe, capsys):
    recipe("markdown-it-py")
    assert capsys.readouterr().out == blocks("markdown-it-py", "html")[0]


def test_replaced_render_rules(recipe):
    html = recipe("markdown-it-py", "Tokens and render rules")["md"].render("P[^ash]\n\n<div>Q[^elm]</div>")
    assert re.findall(r'<sup id="cite-\d" title="(\w+)"><a href="#ref-\d">', html) == ["Ash", "Elm"]
    assert "backlink" not in html


def test_the_tooltip_follows_kept_numbers(recipe):
    text = "P[5] Q[see 2]\n\n## References\n\n2. [Two](https://b.example)\n5. [Five](https://a.example)\n"
    html = recipe("markdown-it-py", "Tokens and render rules")["md"].render(text, {"sources": None})
    assert re.findall(r'title="(\w+)"><a href="#ref-(\d)">', html) == [("Five", "5")]


def test_every_class_is_documented():
    text = "# T\n\n## A\n\nP[^ash][^ghost]\n"
    md = MarkdownIt().use(citations_plugin, POOL, outline={"L0_draft": {"key_findings": ["F"]}})
    html = md.render(text) + md.render(f"{text}\n## References\n\n- A book.\n")
    html += MarkdownIt().use(citations_plugin, POOL, cite="key").render(text)
    documented = re.findall(r"(?m)^\| `([a-z-]+)` \|", section(PAGE, "Class names"))
    assert set(re.findall(r'class="(.*?)"', html)) == set(documented)


def test_rich_shows_citations_and_sections(recipe, capsys):
    text = "# T\n\n## Growth\n\nP[^elm] Q[^ghost]\n\n| h |\n|-|\n| c[^ash] |\n"
    result = recipe("Rich")["show"](text, outline={"L0_draft": {"key_findings": ["Found.[^ash]"]}})
    printed = re.sub(r"\x1b(?:\[.*?m|].*?\x1b\\)", "", capsys.readouterr().out)
    shown = " ".join(re.findall(r"[\w\[\]^.]+", printed))
    assert re.search(r"References *\n\n 1 Ash", printed)
    assert (
        shown == "T Key Findings Found.[1] Table of Contents Growth Growth P[2] Q[^ghost] h c[1] References 1 Ash 2 Elm"
    )
    assert result.verdict == "block"


def write(folder, files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def sources(title=TITLE):
    records = json.loads(SOURCES.read_bytes())["sources"]
    return json.dumps({"sources": [*records, {"id": "odd", "url": "https://trees.example/odd", "title": title}]})


def build(folder, *command):
    done = run(sys.executable, "-X", "utf8", "-c", OFFLINE, *command, cwd=folder, timeout=120)
    assert done.returncode == 0, done.stderr
    pages = {path.stem: path.read_text(encoding="utf-8") for path in folder.glob("site/*.html")}
    return pages | {"log": done.stderr}


def sphinx(folder, with_recipe=True, title=TITLE):
    if not folder.exists():
        configuration = blocks("Sphinx with MyST")[0] + ("" if with_recipe else "del setup\n")
        write(folder, {**PAGES, "conf.py": configuration, "other.rst": ":orphan:\n\nOther\n=====\n\nAs is.[^ash]\n"})
        write(folder / "theme", {"page.html": "{{ body }}"})
    write(folder, {"sources.json": sources(title)})
    return build(folder, "sphinx", "-q", "--no-color", "-D", "templates_path=theme", ".", "site")


def mkdocs(folder, with_recipe=True):
    settings = "site_name: T\nuse_directory_urls: false\nmarkdown_extensions: [footnotes]\n"
    settings += "theme: {name: null, custom_dir: theme}\nplugins: []\nvalidation: {anchors: warn}\n"
    settings += blocks("MkDocs", "yaml")[0] if with_recipe else ""
    write(folder, {"mkdocs.yml": settings, "cite.py": blocks("MkDocs")[0], "sources.json": sources()})
    write(folder / "docs", PAGES)
    write(folder / "theme", {"main.html": "{{ page.content }}"})
    return build(folder, "mkdocs", "build")


@pytest.fixture(scope="module", params=[sphinx, mkdocs])
def host(request):
    return request.param


@pytest.fixture(scope="module")
def site(host, tmp_path_factory):
    return host(tmp_path_factory.mktemp("host") / "project")


def from_target(html, href):
    """Return the text that a reader finds on following a link."""
    return visible(html[html.rindex("<", 0, html.index(f' id="{unquote(href)}"')) :])


def test_citations_link_to_their_entries(site):
    html = site["index"]
    links = re.findall(r'href="#(ref-\d)"[^>]*>(?:<span[^>]*>)?(\[\d])', html)
    assert [number for _, number in links] == ["[1]", "[2]", "[3]", "[1]"]
    assert [from_target(html, href)[:3] for href, _ in links] == ["Elm", "Ash", "R&D", "Elm"]
    assert all(text in visible(html) for text in ("Again![1]", "[^fir] is code", "Rounded."))


def test_the_table_of_contents_links_to_each_heading(site):
    html = site["index"]
    table = html[html.index("<ul") : html.rindex("</ul>")]
    targets = re.findall(r'href="#(.*?)"', table)
    assert len(set(targets)) == len(HEADINGS)
    assert all(from_target(html, href).startswith(text) for href, text in zip(targets, HEADINGS, strict=True))


def test_a_title_stays_text(site):
    assert TITLE in visible(site["index"]) and "<img" not in site["index"]


def test_diagnostics_reach_the_log_and_nothing_else_does(site):
    warnings = [line for line in site["log"].splitlines() if "WARNING" in line]
    assert len(warnings) == 2, site["log"]
    assert any("broken.md:9" in line and "orphan_citation" in line and "ghost" in line for line in warnings)
    assert any("index.md:21" in line and "skipped_marker" in line for line in warnings)
    assert "[^ghost]" in visible(site["broken"])


def test_a_page_without_citations_stays_as_it_is(host, site, tmp_path):
    without = host(tmp_path / "project", with_recipe=False)
    assert site["plain"] == without["plain"] and site.get("other") == without.get("other")
    assert site["index"] != without["index"]


def test_sphinx_cites_in_a_colon_fence(tmp_path):
    configuration = blocks("Sphinx with MyST")[0] + 'myst_enable_extensions = ["colon_fence"]\n'
    page = "# T\n\n:::{note}\nP[^ash]\n:::\n"
    write(tmp_path, {"conf.py": configuration, "index.md": page, "sources.json": sources()})
    html = build(tmp_path, "sphinx", "-W", ".", "site")["index"]
    assert visible(re.search(r'(?s)<div class="admonition note">.*?</div>', html)[0]).split() == ["Note", "P[1]"]


def test_sphinx_rebuilds_a_page_when_the_sources_change(tmp_path):
    sphinx(tmp_path / "project")
    assert "Renamed" in sphinx(tmp_path / "project", title="Renamed")["index"]
