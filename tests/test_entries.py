"""What holds for the entries of every built-in style."""

import pytest

from citations import load_sources
from citations.styles.catalog import STYLES
from citations.styles.entries import entry_diagnostics, entry_spans
from citations.styles.spans import plain


def printed(records, style="links"):
    return [plain(entry_spans(source, style)) for source in load_sources(records).sources]


def editorial(key, **fields):
    return {"id": key, "type": "journal", "title": "Editorial", "authors": ["Ng A"], "year": 2020, **fields}


@pytest.mark.parametrize(
    ("one", "other", "notes"),
    [
        ({}, {"authors": ["Roe R"]}, ["Ng, 2020", "Roe, 2020"]),
        ({"venue": "Sea"}, {"venue": "Air"}, ["Sea", "Air"]),
        ({"pages": "1"}, {"pages": "9"}, ["p. 1", "p. 9"]),
        ({}, {}, ["id: a", "id: b"]),
    ],
)
def test_like_entries_get_what_tells_them_apart(one, other, notes):
    records = [editorial("a", **one), editorial("b", **other)]
    assert printed(records) == [f"Editorial ({note})" for note in notes]
    assert all(len(set(printed(records, style))) == 2 for style in STYLES)


def test_entries_that_differ_in_the_style_get_no_note():
    records = [editorial("a"), editorial("b", authors=["Roe R"])]
    assert printed(records, "gbt7714") == ["NG A. Editorial[J]. 2020.", "ROE R. Editorial[J]. 2020."]
    assert printed([editorial(key, url=f"https://x.org/{key}") for key in "ab"]) == ["Editorial", "Editorial"]


@pytest.mark.parametrize("style", STYLES)
def test_a_doi_is_encoded_in_its_link(style):
    (source,) = load_sources(editorial("a", doi="10.5555/(a)<1>;2-#")).sources
    assert {span.href for span in entry_spans(source, style)} - {""} == {"https://doi.org/10.5555/(a)%3C1%3E;2-%23"}


@pytest.mark.parametrize("kind", ["regulatory", "news", "preprint", None])
def test_the_venue_stands_in_for_authors(kind):
    notice = {"id": "a", "type": kind, "title": "Notice", "venue": "FDA", "url": "https://x.org"}
    assert printed([notice], "gbt7714") == ["FDA. Notice[EB/OL]. https://x.org"]


@pytest.mark.parametrize(
    ("kind", "date", "style", "is_reported"),
    [
        ("news", "04/11/2025", "gbt7714", True),
        ("news", "04/11/2025", "apa", True),
        ("news", "04/11/2025", "links", False),
        ("journal", "04/11/2025", "gbt7714", False),
        ("news", "14/11/2025", "gbt7714", False),
        ("news", "04/04/2025", "gbt7714", False),
    ],
)
def test_a_two_way_date_is_reported_where_it_is_printed(kind, date, style, is_reported):
    pool = load_sources({"id": "a", "type": kind, "url": "https://x.org", "published_at": date})
    found = entry_diagnostics(pool.sources, style)
    assert ["2025-04-11 or 2025-11-04" in diagnostic.message for diagnostic in found] == [True] * is_reported


def test_a_files_name_is_printed_once():
    document = {"page_content": "Text.", "metadata": {"source": "/srv/leave.pdf"}}
    assert [printed([document], style)[0].count("leave.pdf") for style in STYLES] == [1] * len(STYLES)
