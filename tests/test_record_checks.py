"""What `check` says about the source records themselves."""

import pytest
from check_helpers import found, record

from citations import Severity, check, load_sources


def found_in(*records):
    text = "".join(f"Boats sail.[^{given['id']}]\n" for given in records)
    return [(fault.code, fault.severity) for fault in check(text, load_sources(records)).diagnostics]


def test_a_source_is_unused_once_whatever_its_aliases():
    pool = load_sources([record(1), record(2), record(3, url=record(2)["url"])])
    (unused,) = found("unused_source", "Boats sail.[^src_001]", pool)
    assert (unused.key, unused.line) == ("src_002", 2)


@pytest.mark.parametrize(
    "fields", [{"id": "src_1"}, {"tier": True}, {"score": "high"}, {"type": "blog"}, {"title": " "}, {"year": None}]
)
def test_a_missing_or_bad_field(fields):
    assert found_in(record(1, **fields)) == [("missing_field", Severity.WARNING)]


def test_sound_records_pass():
    only_doi = record(1, url=None, doi="doi:10.5555/f", year="2021", score=0)
    assert found_in(only_doi, {"id": "evidence", "url": "https://例子.中国:8443/航线"}) == []


@pytest.mark.parametrize("url", ["ferries", "https://", "https://a b.example", "http://a:b", "https://doi.org/10.1/"])
def test_a_bad_link_blocks_only_for_the_best_sources(url):
    assert found_in(record(1, url=url)) == [("bad_link", Severity.WARNING)]
    assert found_in(record(1, url=url, tier=1)) == [("bad_link", Severity.ERROR)]
    assert found_in({"id": "a", "url": url, "quality": "primary"}) == [("bad_link", Severity.ERROR)]


def test_a_bad_doi():
    assert found_in(record(1, doi="pending")) == [("bad_link", Severity.WARNING)]
