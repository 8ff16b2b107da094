"""Source files as people save them, and what is skipped."""

import json

import pytest
from cli_helpers import folder as folder
from cli_helpers import record, write

from citations import CitationsError, load_sources, render


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(("name", "form"), [("d.json", '{"sources": [%s]}'), ("r.jsonl", "%s\r\n")])
def test_json_is_read_from_its_bytes(name, form, encoding):
    text = form % json.dumps(record("a", title="潮汐"), ensure_ascii=False)
    assert load_sources(write(name, text.encode(encoding))).sources[0].title == "潮汐"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('Here it is:\n```json\n{"sources": []}\n```\n', "code fence"),
        ('{"sources": [{"id": "a"},\n]}', "a comma follows the last item"),
        ('{"sources": [ // none\n]}', "comment"),
        ("{'sources': []}", "double quotes"),
        ('{"id": "a"}\n{"id": "b"}', ".jsonl"),
        ('{"sources": [{"id": "a', "ends before"),
        (" \n", "empty"),
        ('{"title": "潮汐"}'.encode("gbk"), "--source-encoding"),
    ],
)
def test_a_skipped_file_is_reported_with_its_cause(content, cause):
    (found,) = load_sources(write("d.json", content)).diagnostics
    assert cause in found.message


def test_a_bad_record_is_reported_with_its_line_and_costs_no_other():
    rows = [record("a"), {"url": "https://example.com/x"}, {"id": "bare", "url": None}, "text", record("b")]
    array = write("d.json", '{"sources": [\n' + ",\n".join(map(json.dumps, rows)) + "]}")
    lines = write("r.jsonl", "\ufeff\r\n" + "\r\n".join(map(json.dumps, rows)) + "\r\n{")
    for path, skipped in [(array, [3, 4, 5]), (lines, [3, 4, 5, 7])]:
        pool = load_sources(path)
        assert [source.id for source in pool.sources] == ["a", "b"]
        assert [(found.file, found.line) for found in pool.diagnostics] == [(path, line) for line in skipped]
        assert render("A[^a]\n", pool).diagnostics[1].key == "bare"


@pytest.mark.parametrize(
    "content", ["", "{", '{"sources": 3}', "7", "[" * 100_000, b"\xff"], ids=lambda text: repr(text[:14])
)
def test_a_file_that_holds_no_sources_is_skipped(content):
    pool = load_sources([write("bad.json", content), record("a")])
    assert [(found.code, found.file) for found in pool.diagnostics] == [("unreadable_source", "bad.json")]
    assert len(pool.sources) == 1


def test_a_missing_file_is_an_error():
    with pytest.raises(CitationsError, match="gone.json: cannot be read"):
        load_sources("gone.json")


BROKEN_EVIDENCE = (
    '{"sources": [{"id": "a", "type": "report", "year": 3, "url": "https://x.org/s9", "aliases": ["7"]},]}'
)


@pytest.mark.parametrize(
    ("name", "content", "held", "not_held"),
    [
        ("d.json", BROKEN_EVIDENCE, ["a", "A", "7"], ["report", "3", "1", "s9", "id"]),
        (
            "d.json",
            "{'sources': [{'id': 'src_0011', 'title': 'a src_002'}]}",
            ["src_0011", "src_002"],
            ["src_001", "a"],
        ),
        ("d.json", '[{"url": "https://x.org/9"}, {"url": "https://x.org/b"},]', ["1", "2"], ["3", "9"]),
        ("d.json", '{"sources": [{"id": "a", "aliases": ["b"], "quality": "c"}]}', ["a", "b"], ["c"]),
        ("d.json", '{"sources": [{"id": "a", "title": "潮汐"}]}'.encode("gbk"), ["a"], ["title"]),
        ("d.json", '[{"id": "https://x.org/a", "url": "https://x.org/a"}, {"id": null', ["1", "2"], ["3"]),
        ("r.jsonl", '{"id": "src_001", "tier": 1, "title": "a', ["src_001"], ["1", "a"]),
        ("b.bib", "@book{ng, ids = {old, older}, title = {a} year = 3}", ["ng", "older"], ["a", "3", "book"]),
    ],
)
def test_the_ids_in_what_was_skipped(name, content, held, not_held):
    pool = load_sources(write(name, content))
    assert [key for key in held + not_held if pool.skipped_at(key)] == held
    assert [place.file for place in pool.skipped_at(held[0])] == [name]


def test_an_array_in_a_registry_is_reported_once():
    (found,) = load_sources(write("r.jsonl", json.dumps([record("a"), record("b")], indent=2))).diagnostics
    assert "suffix .json" in found.message


def test_a_field_is_one_line_without_control_characters():
    assert load_sources(record("a", title="\x1b[32mTides\x1b[0m\tand\nwinds\x00")).sources[0].title == "Tides and winds"
