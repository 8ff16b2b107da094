"""`citations sources`, as its callers see it."""

import json

import pytest
from cli_helpers import citations, files, read, record, write
from cli_helpers import folder as folder

NEWS = {"tier": 2, "score": 7, "type": "news", "year": 2024}


def add(key, **fields):
    return citations("sources", "add", "s.jsonl", stdin=json.dumps(record(key, **NEWS | fields)).encode())


def test_add_prints_the_id_alone():
    assert [add(key).stdout for key in ("a", "b", "a")] == ["src_001\n", "src_002\n", "src_001\n"]
    assert len(read("s.jsonl").splitlines()) == 2


@pytest.mark.parametrize(
    ("stdin", "cause"), [(b"", "not valid JSON"), (b"\xff", "not UTF-8"), (b'{"title": "T"}', "tier is missing")]
)
def test_add_refuses_a_bad_record(stdin, cause):
    before, done = files(), citations("sources", "add", "s.jsonl", stdin=stdin)
    assert (done.returncode, done.stdout, files()) == (2, "", before)
    assert cause in done.stderr


def test_add_reads_json_from_its_bytes():
    stdin = json.dumps(record("a", title="潮汐", **NEWS), ensure_ascii=False).encode("utf-16")
    assert citations("sources", "add", "s.jsonl", stdin=stdin).stdout == "src_001\n" and "潮汐" in read("s.jsonl")


def test_dedupe_says_what_it_did():
    rows = (record("src_001", **NEWS), record("src_002", **NEWS, url="http://example.com/src_001/"))
    write("s.jsonl", "".join(f"{json.dumps(row)}\n" for row in rows) + "{\n")
    done = citations("sources", "dedupe", "s.jsonl")
    assert done.stdout == "src_001 now includes src_002\ns.jsonl: the old file is s.jsonl.bak\n"
    assert done.returncode == 0 and done.stderr.startswith("s.jsonl:2:2: warning unreadable_source")
    assert citations("sources", "dedupe", "s.jsonl").stdout == "s.jsonl: no duplicates\n"


def test_export_all_or_only_what_is_cited():
    write("more.bib", "@misc{c, title = {Charts}, url = {https://example.com/c}}")
    everything = citations("sources", "export", "e.json", "more.bib", "--to", "csl-json").stdout
    assert [item["id"] for item in json.loads(everything)] == ["a", "b", "c"]
    cited = citations("sources", "export", "e.json", "more.bib", "--to", "bibtex", "--cited", "draft.md").stdout
    assert [line.partition("{")[2] for line in cited.splitlines() if line.startswith("@")] == ["b,", "a,"]
