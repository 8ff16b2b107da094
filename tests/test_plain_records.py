"""Sources as search APIs and retrievers return them."""

import json

import pytest

from citations import CitationsError, load_sources

URL = "https://x.org/tides"
UUID = "3f2b8c1e-5a47-4d09-9b6e-0c7d1a2e4f58"


def results(*names):
    return [{"url": f"https://x.org/{name}", "title": name} for name in names]


def titles(pool, key):
    return [source.title for source in pool.named(key)]


@pytest.mark.parametrize(
    "record",
    [
        {"url": URL, "title": "Tides", "content": "Up 4 m", "score": 0.9, "raw_content": None},
        {"id": 1, "url": URL, "title": "Tides", "snippet": "Up 4 m", "date": "2024-03-15", "source": "web"},
        {"id": URL, "url": URL, "title": "Tides", "text": "Up 4 m", "highlights": ["Up 4 m"], "author": None},
        {"type": "search_result", "url": URL, "title": "Tides", "description": "Up <strong>4</strong>&#32;m"},
        {"link": URL, "title": "Tides", "snippet": "Up 4 m", "position": 1},
        {"id": None, "type": "Document", "page_content": "Up 4 m", "metadata": {"source": URL, "title": "Tides"}},
        {"node": {"id_": UUID, "text": "Up 4 m", "metadata": {"url": URL, "title": "Tides"}}, "score": 0.5},
        {"id_": UUID, "text_resource": {"text": "Up 4 m"}, "metadata": {"url": URL, "title": "Tides", "id": 9}},
    ],
    ids=["Tavily", "Perplexity", "Exa", "Brave", "Serper", "LangChain", "LlamaIndex", "LlamaIndex's Node"],
)
def test_a_vendors_record(record):
    (source,) = load_sources([record]).named("1")
    assert (source.url, source.title, source.snippets) == (URL, "Tides", ("Up 4 m",))
    assert source.record is record


@pytest.mark.parametrize(
    "members", [(), ("results",), ("search_results",), ("organic",), ("web", "results"), ("sources",)]
)
def test_a_list_in_a_file_or_a_response(tmp_path, members):
    content = [*results("oak"), None, {"snippet": "No title."}, *results("elm")]
    for member in reversed(members):
        content = {"query": "results", member: content}
    (tmp_path / "r.json").write_text(json.dumps(content, indent=1))
    for pool in [load_sources(tmp_path / "r.json"), *([load_sources(content)] if members else [])]:
        assert [(source.id, source.title) for source in pool.sources] == [("1", "oak"), ("4", "elm")]
        assert [key for key in "12345" if pool.skipped_at(key)] == ["2", "3"]


def test_a_record_with_an_id_has_no_position():
    pool = load_sources([{"id": "hr", "title": "Handbook"}, *results("oak")])
    assert [source.id for source in pool.sources] == ["hr", "2"]
    assert not pool.knows("1")


def test_a_number_that_two_lists_may_mean_is_ambiguous():
    pool = load_sources([{"results": results("oak")}, {"results": results("elm", "ash")}])
    assert [titles(pool, key) for key in "123"] == [["oak", "elm"], ["elm", "ash"], ["ash"]]


@pytest.mark.parametrize(
    ("metadata", "title", "url"),
    [
        ({"source": "/srv/docs/leave.pdf", "page": 3}, "leave.pdf", "leave.pdf"),
        ({"file_path": "/srv/docs/leave.pdf", "file_name": "leave.pdf", "title": "Leave"}, "Leave", "leave.pdf"),
        ({"source": "Staff wiki"}, "Staff wiki", ""),
        ({"source": URL}, URL, URL),
    ],
)
def test_a_document_is_named_by_its_origin(metadata, title, url):
    (source,) = load_sources([{"page_content": "Text.", "metadata": metadata}]).sources
    assert (source.title, source.url) == (title, url)


def test_passages_of_one_page_are_one_source():
    pool = load_sources({"url": URL, "text": text} for text in ("Up.", "Down."))
    assert [(source.aliases, source.snippets) for source in pool.sources] == [(("2",), ("Up.", "Down."))]


def test_passages_without_a_link_stay_apart():
    leave, pay = ({"title": "Handbook", "text": text} for text in ("Leave.", "Pay."))
    assert [source.snippets for source in load_sources([leave, pay]).sources] == [("Leave.",), ("Pay.",)]
    assert len(load_sources([{"results": [leave]}, {"results": [pay]}]).named("1")) == 2


@pytest.mark.parametrize(
    ("inputs", "named"), [([*results("oak"), 7], "source 2 .* int"), (None, "NoneType"), ([[]], "list")]
)
def test_what_is_no_mapping_is_an_error(inputs, named):
    with pytest.raises(CitationsError, match=named):
        load_sources(inputs)


def test_titled_records_of_one_file_stay_apart():
    rows = [{"metadata": {"source": "/srv/faq.csv", "title": title}} for title in ("Leave", "Pay", "Leave")]
    assert [(source.title, source.aliases) for source in load_sources(rows).sources] == [("Leave", ("3",)), ("Pay", ())]


def test_a_list_whose_ids_are_its_positions_counts_as_one():
    numbered = {"search_results": [{"id": 1, "url": URL, "title": "Tides"}]}
    assert titles(load_sources([numbered, {"results": results("elm", "ash")}]), "2") == ["elm", "ash"]


def test_a_snippet_shows_no_password():
    (source,) = load_sources({"title": "T", "text": "Open https://ann:hunter@x.org/a now."}).sources
    assert source.snippets == ("Open https://x.org/a now.",)
