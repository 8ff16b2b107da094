"""Names, dates, CSL-JSON and BibTeX, in and out."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from citations.model import Place
from citations.sources.csl_terms import DATE_VARIABLES, NAME_VARIABLES, TEXT_VARIABLES
from citations.sources.dates import date_parts
from citations.sources.export import export
from citations.sources.loading import read_source_text
from citations.sources.names import read_names
from citations.sources.readers.csl_json import read_item
from citations.sources.readers.records import CSL_TYPES, read_record
from citations.sources.rich_text import Run, runs_of
from citations.sources.source import Format
from citations.styles.gbt7714 import entry

EDITIONS = ("gbt7714", "gbt7714-2015", "gbt7714-2025")
FILES = {"csl-json": "back.json", "bibtex": "back.bib"}

untimed = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])


def csl(**fields):
    return read_item({"id": "k", **fields}, Place("s.json"))


def registered(**fields):
    return read_record({"id": "src_001", "url": "https://example.com/a_b%20c", **fields}, Format.REGISTRY, Place("s"))


def read_back(source, to):
    (back,), diagnostics, *_ = read_source_text(export([source], to), FILES[to])
    assert not diagnostics
    return back


def shown(names):
    return [name.get("literal") or (name["family"], name.get("given")) for name in names]


@pytest.mark.parametrize(
    "written, expected",
    [
        ("Doe J", [("Doe", "J.")]),
        ("van der Zee JK", [("van der Zee", "J. K.")]),
        ("Müller J.-P.", [("Müller", "J.-P.")]),
        ("Doe, Jane", [("Doe", "Jane")]),
        ("Doe, Jane, Jr.", [("Doe", "Jane")]),
        ("Doe J, Roe SA, et al.", [("Doe", "J."), ("Roe", "S. A."), "others"]),
        ("Doe, J., Roe, R., & Poe, P.", [("Doe", "J."), ("Roe", "R."), ("Poe", "P.")]),
        ("Doe, Jane and Roe, Rick", [("Doe", "Jane"), ("Roe", "Rick")]),
        ("Doe J; Sea Board", [("Doe", "J."), "Sea Board"]),
        ("甲一，乙二，等", ["甲一", "乙二", "others"]),
        ({"family": "Doe", "given": "Jane"}, [("Doe", "Jane")]),
        ({"name": "Doe J"}, [("Doe", "J.")]),
        (7, []),
        (" ", []),
    ],
)
def test_names(written, expected):
    assert shown(read_names([written])) == expected


@pytest.mark.parametrize(
    "written",
    [
        "Jane Doe",
        "Jane Doe, Rick Roe",
        "Doe, Roe, Poe, Loe",
        "Wave, Inc.",
        "Wave Co., Ltd.",
        "Wave AG",
        "US FDA",
        "China CDC",
        "Wave & Company",
        "Wave &amp; Company",
        "Ministry of Health, Labour and Welfare",
        "Working Group I",
        "Иванов И",
        "海洋研究所",
    ],
)
def test_other_names_are_kept_as_written(written):
    assert read_names([written]) == [{"literal": written}]


@pytest.mark.parametrize(
    "written, expected",
    [
        *((text, [2021, 3, 15]) for text in ("2021-03-15T08:00Z", "2021/3/15", "2021年3月15日", "20210315")),
        *((text, [2021, 3, 15]) for text in ("March 15th, 2021", "15 Mar 2021", "15.03.2021", "3/15/2021")),
        *((text, [2021, 2]) for text in ("2021-02", "Feb. 2021", "02/2021", "2021-02-30")),
        *((text, [2021]) for text in ("2021", "01/02/2021", "2021-22", "2021 Q3", "Market 2021", "2021年3季度")),
        *((text, []) for text in ("", "n.d.", "0000-00-00", "44270")),
    ],
)
def test_dates(written, expected):
    assert date_parts(written) == expected


def test_an_article_is_dated_by_its_volume():
    source = registered(type="journal", year="2021", published_at="2020-12-30")
    assert source.csl["issued"] == {"date-parts": [[2021]]}


def test_csl_json():
    note = "Read twice\npage: 7\nvolume: 9\ntype: map\neditor: Doe || Jane\nDOI: 10.5555/t"
    source = csl(type="book", title=["<i>Mya</i>"], volume=2, note=note, abstract="Up 4.5%", score=9)
    assert (source.title, source.doi, source.snippets) == ("Mya", "10.5555/t", ("Up 4.5%",))
    editors = [{"family": "Doe", "given": "Jane"}]
    assert source.csl == {"type": "map", "volume": "2", "page": "7", "editor": editors, "note": "Read twice"}


def test_entities_are_decoded():
    source = csl(
        title="<i>Salt</i> &amp; &lt;b&gt;", author=[{"literal": "A &amp; B"}], URL="https://x.org?a&amp;copy=1"
    )
    assert (source.title, source.url) == ("Salt & <b>", "https://x.org?a&copy=1")
    assert source.csl["author"] == [{"literal": "A & B"}]


def test_zoteros_citation_key_can_be_cited():
    assert csl(**{"id": "http://example.com/items/7", "citation-key": "doe21"}).aliases == ("doe21",)


KEYS = st.sampled_from(["family", "given", "literal", "name", "suffix", "date-parts", "raw", "circa"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-3000, 3000) | st.floats() | st.text(max_size=8),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(KEYS, values, max_size=3),
    max_leaves=6,
)


@untimed
@given(st.dictionaries(st.sampled_from([*NAME_VARIABLES[:11], *DATE_VARIABLES, *TEXT_VARIABLES]), VALUES))
def test_any_value_can_be_formatted_and_exported(fields):
    source = csl(**{**fields, "title": "T"})
    assert all(entry(source, edition) for edition in EDITIONS)
    assert all(read_back(source, to).id == "k" for to in FILES)


@pytest.mark.parametrize("to", FILES)
@pytest.mark.parametrize("kind", [*CSL_TYPES, None])
def test_export_reads_back(kind, to):
    authors = ["Doe JK", "Salt and Sea, Ltd.", "甲一", {"family": "Roe", "suffix": "Jr."}]
    fields = {"title": "A & B: 5% {c}", "venue": "Sea", "volume": 3, "issue": 2, "pages": "1-9", "number": "N_1"}
    dates = {"published_at": "2021-05-06", "accessed_at": "2022-03-04"}
    source = registered(type=kind, authors=authors, doi="10.5555/x_1", aliases=["src_002"], **fields, **dates)
    back = read_back(source, to)
    assert (back.id, back.aliases) == ("src_001", ("src_002",))
    assert all(entry(back, edition) == entry(source, edition) for edition in EDITIONS)


@pytest.mark.parametrize("to", FILES)
@untimed
@given(st.lists(st.sampled_from([*"ab \\{}~^$%&#_-`'\"<>@,=é甲", "<i>", "</i>", "&amp;"]), min_size=1).map("".join))
def test_any_title_reads_back(to, title):
    source = registered(title=f"T{title}")
    assert read_back(source, to).title == source.title


@pytest.mark.parametrize("to", FILES)
def test_export_keeps_formatting_and_no_internal_field(to):
    assert runs_of(read_back(csl(title="<i>Mya</i>"), to).title) == [Run("Mya", ("em",))]
    assert "secret" not in export([registered(notes="secret", score="secret", conflict_of_interest="secret")], to)


def test_exported_json_is_an_array_of_items():
    assert json.loads(export([csl(title="T", type="book")], "csl-json")) == [{"id": "k", "type": "book", "title": "T"}]
