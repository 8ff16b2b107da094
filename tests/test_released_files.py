"""What release 0.1.0 wrote still opens. fixtures/released-0.1.0/make.sh says how it was made."""

import json
import shutil
from pathlib import Path

import pytest
from cli_helpers import citations, read, record, write
from helpers import FIXTURES

from citations import load_sources, render

RELEASED = FIXTURES / "released-0.1.0"
REPORTS = sorted(path.name for path in RELEASED.glob("reports/*.md"))
CITED = ["src_003", "src_004", "src_001", "src_002"]
POOL = load_sources([RELEASED / "sources.jsonl"])


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "stored"))


def options_of(name):
    style, cite, *rest = name.split(".")
    return {"style": style, "cite": cite, "link": "link" in rest, "lang": "en", "toc": True}


def test_every_style_and_form_is_there():
    assert len(REPORTS) == 4 * (2 * 3 + 1)  # footnotes take no --link


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_renders_again_as_its_draft_does_today(name):
    again = render(read(RELEASED / "reports" / name), POOL, **options_of(name))
    assert ([citation.id for citation in again.citations], again.verdict) == (CITED, "pass")
    assert again.markdown == render(read(RELEASED / "ferries.md"), POOL, **options_of(name)).markdown


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_takes_a_new_citation_before_the_old_ones(name):
    def edited(path):
        return read(path).replace("## Energy\n\n", "## Energy\n\nChargers came first.[src_002] ")

    again = render(edited(RELEASED / "reports" / name), POOL, **options_of(name))
    assert [citation.id for citation in again.citations] == ["src_002", "src_003", "src_004", "src_001"]
    assert again.verdict == "pass"
    assert again.markdown == render(edited(RELEASED / "ferries.md"), POOL, **options_of(name)).markdown


@pytest.mark.parametrize("name", [name for name in REPORTS if ".key." not in name])
def test_a_report_opens_without_its_sources(name):
    again = render(read(RELEASED / "reports" / name))
    assert (len(again.citations), again.verdict) == (len(CITED), "pass")


def test_the_list_of_citations_is_known_as_ours_and_comes_out_the_same(stored):
    before = json.loads(read("citations.json"))
    write("citations.json", before | {"citations": before["citations"][:1]})
    assert citations("render", "ferries.md", "-s", "sources.jsonl", "-o", "report.md").returncode == 0
    assert json.loads(read("citations.json")) == before


def test_the_registry_passes_its_checks(stored):
    answer = json.loads(citations("check", "ferries.md", "-s", "sources.jsonl", "--json").stdout)
    assert (answer["diagnostics"], answer["sources_in_pool"], answer["deduped_aliases"]) == ([], 4, 1)


def test_the_registry_takes_more_sources_and_gives_out_no_id_again(stored):
    Path(".sources.jsonl.lock").touch()  # 0.1.0 left it behind
    before = read("sources.jsonl")

    def add(url):
        news = record("new", url=url, tier=2, score=7, type="news", year=2025)
        return citations("sources", "add", "sources.jsonl", stdin=json.dumps(news).encode()).stdout

    assert [add("https://example.com/fares"), add("https://example.com/new")] == ["src_001\n", "src_006\n"]
    assert read("sources.jsonl").startswith(before)


def test_a_second_merge_keeps_the_first_ones_backup(stored):
    first_backup = read("sources.jsonl.bak")
    twin = record("src_009", url="https://example.com/patent", title="渡轮充电装置")
    write("sources.jsonl", f"{read('sources.jsonl')}{json.dumps(twin)}\n")
    assert "src_002 now includes src_009" in citations("sources", "dedupe", "sources.jsonl").stdout
    assert read("sources.jsonl.bak.1") == first_backup
