"""Adding to a registry and merging its duplicates."""

import json
import os
import subprocess
import sys

import pytest
from filelock import FileLock

from citations.model import CitationsError
from citations.sources.registry import file as registry_file
from citations.sources.registry.edit import Merge, add_source, dedupe

ADDER = """
import json, sys
from pathlib import Path
from citations.sources.registry.edit import add_source
for n in range(int(sys.argv[3])):
    record = json.loads(sys.argv[2])
    record["url"] += f"/{n}"
    print(add_source(Path(sys.argv[1]), json.dumps(record)), record["url"], flush=True)
"""


@pytest.fixture
def registry(tmp_path):
    return tmp_path / "sources.jsonl"


def line(page, key=None, **fields):
    required = {"tier": 2, "score": 6.5, "type": "news", "title": "渡轮", "year": 2021}
    named = {"id": key} if key else {}
    return json.dumps({**named, **required, "url": f"https://ferries.example/{page}", **fields})


def write(path, *lines):
    path.write_bytes("".join(f"{text}\n" for text in lines).encode())


def rows(path):
    return [json.loads(text) for text in path.read_bytes().splitlines()]


def adder(path, page, count):
    command = [sys.executable, "-c", ADDER, str(path), line(page), str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_add_makes_the_file_and_gives_out_the_id(tmp_path):
    registry = tmp_path / "new" / "sources.jsonl"
    assert add_source(registry, line("a", "src_900", mine="\ud800")) == "src_001"
    assert rows(registry) == [json.loads(line("a", "src_001", mine="\ud800"))]


def test_add_keeps_every_byte_and_the_line_ending(registry):
    old = f"\ufeff{line('a', 'src_001')}  \r\n\r\n{{broken\r\n{line('b', 'src_002')}".encode()
    registry.write_bytes(old)
    assert add_source(registry, line("c")) == "src_003"
    assert registry.read_bytes().startswith(old + b'\r\n{"id": "src_003"')
    assert registry.read_bytes().endswith(b"}\r\n")


@pytest.mark.parametrize(
    "old", [line("a", "src_001", aliases=["src_999"]), '{"id": "src_999", "tit', '{"id": "SRC_999"}']
)
def test_an_id_is_never_given_out_again(registry, old):
    write(registry, old)
    assert add_source(registry, line("b")) == "src_1000"


def test_a_known_source_gains_only_used_in(registry):
    rest = f"\r\n{line('b', 'src_002')}"
    registry.write_bytes(f"\ufeff{line('a', 'src_001', used_in='ch1')}{rest}".encode())
    assert add_source(registry, line("a/?utm_source=x", title="Other", used_in=["ch1", "ch2"])) == "src_001"
    first = line("a", "src_001", used_in=["ch1", "ch2"]).replace("\\u6e21\\u8f6e", "渡轮")
    assert registry.read_bytes().decode() == f"\ufeff{first}{rest}"


def test_one_url_with_another_doi_is_another_source(registry):
    assert [add_source(registry, line("a", doi=f"10.5555/{end}")) for end in "xyX"] == ["src_001", "src_002", "src_001"]


@pytest.mark.parametrize(
    "record, cause",
    [
        ("", "not valid JSON"),
        ("[]", "one JSON object"),
        (line("b", title=None, tier="top"), "tier must be .*; title is missing"),
        (line("b", url=None), "url or doi"),
        (line("b", url="javascript:x"), "well-formed"),
        (line("b", aliases=["src_001"]), "already names"),
    ],
)
def test_a_bad_record_changes_nothing(registry, record, cause):
    write(registry, line("a", "src_001"))
    with pytest.raises(CitationsError, match=cause):
        add_source(registry, record)
    assert len(rows(registry)) == 1


@pytest.mark.parametrize("name, content", [("a.md", b"# A"), ("a.jsonl", b"[\n{}\n]"), ("a.jsonl", b"\xff\xfe{")])
def test_what_is_no_registry_is_refused(tmp_path, name, content):
    (path := tmp_path / name).write_bytes(content)
    for edit in (dedupe, lambda path: add_source(path, line("a"))):
        with pytest.raises(CitationsError, match=name):
            edit(path)
    assert path.read_bytes() == content


def test_dedupe_needs_the_file(registry):
    with pytest.raises(CitationsError, match="no such file"):
        dedupe(registry)
    assert list(registry.parent.iterdir()) == []


def test_the_wait_for_the_lock_ends(registry, monkeypatch):
    monkeypatch.setattr(registry_file, "LOCK_WAIT_SECONDS", 0.05)
    with FileLock(registry.with_name(".sources.jsonl.lock")), pytest.raises(CitationsError, match="another process"):
        add_source(registry, line("a"))


def test_dedupe_loses_no_value(registry):
    shared = {"doi": "10.5555/f"}
    write(
        registry,
        line("a", "src_001", **shared, venue="", notes="One.", key_data={"n": 1, "m": 5}, used_in=["ch1"]),
        line("b", "src_002", **shared, venue="V", notes="Two.", key_data={"n": 2}, used_in=["ch2", "ch1"], score=0),
        line("a", "src_004", aliases=["src_003"], mine=False),
    )
    assert dedupe(registry).merges == [Merge("src_001", ("src_002", "src_004"))]
    assert rows(registry) == [
        {
            **json.loads(line("a", "src_001", **shared, venue="V", notes="One.\n\nTwo.", mine=False)),
            "key_data": {"n": [1, 2], "m": 5},
            "used_in": ["ch1", "ch2"],
            "aliases": ["src_002", "src_004", "src_003"],
            "merged_from": [{"id": "src_002", "score": 0, "url": "https://ferries.example/b"}],
        }
    ]
    assert [add_source(registry, line(page)) for page in "bc"] == ["src_001", "src_005"]


def test_dedupe_keeps_other_lines_and_the_first_backup(registry):
    write(registry, line("a", "src_001"), line("a", "src_003"), "{broken\r", line("b", "src_002") + " ")
    old = registry.read_bytes()
    assert [diagnostic.line for diagnostic in dedupe(registry).diagnostics] == [2]
    assert registry.read_bytes().split(b"\n")[1:] == old.split(b"\n")[2:]
    assert dedupe(registry).merges == []
    assert registry.with_name("sources.jsonl.bak").read_bytes() == old


def test_parallel_adds_through_a_symlink_too(registry):
    (link := registry.with_name("link.jsonl")).symlink_to(registry)
    processes = [adder(path, page, 10) for page, path in enumerate([registry, link] * 2)]
    told = [tuple(text.split()) for process in processes for text in process.communicate()[0].splitlines()]
    assert sorted(told) == [(row["id"], row["url"]) for row in rows(registry)]
    assert len(dict(told)) == 40 and link.is_symlink()


def test_a_killed_writer_leaves_the_registry_whole_and_unlocked(registry):
    write(registry, *(line(page, f"src_{page:03}") for page in range(1, 200)))
    for attempt in range(4):
        old = registry.read_bytes()
        with adder(registry, f"killed{attempt}", 10_000) as process:
            told = process.stdout.readline().split()[0]
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.007 * attempt)
            process.kill()
        assert registry.read_bytes().startswith(old)
        assert told in [row["id"] for row in rows(registry)]
    assert add_source(registry, line("last")) == f"src_{len(rows(registry))}"


def test_chapters_that_share_a_doi_stay_two_records(tmp_path):
    registry = tmp_path / "chapters.jsonl"
    book = {"tier": 1, "score": 8, "type": "report", "year": 2024, "doi": "10.5555/book"}
    chapters = [
        json.dumps(book | {"title": title, "authors": [name]}) for title, name in [("Tides", "Ng A"), ("Silt", "Roe R")]
    ]
    assert [add_source(registry, chapter) for chapter in chapters * 2] == ["src_001", "src_002"] * 2
    assert not dedupe(registry).merges


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_the_lock_file_shuts_no_user_out(registry, monkeypatch):
    lock = registry.with_name(".sources.jsonl.lock")
    lock.write_text("of another user")
    monkeypatch.setattr(os, "access", lambda path, mode: path != lock)
    assert add_source(registry, line("a")) == "src_001"
    assert (lock.read_text(), lock.stat().st_mode & 0o777) == ("", 0o666)


def test_dedupe_overwrites_no_backup(registry):
    for key in "ab":
        write(registry, *(line(key, id=f"src_00{number}") for number in (1, 2)))
        assert dedupe(registry).merges
    assert ["/b" in path.read_text() for path in sorted(registry.parent.glob("*.bak*"))] == [True, False]
