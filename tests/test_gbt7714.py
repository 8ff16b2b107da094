"""GB/T 7714 entries in the short form and in the editions of 2015 and 2025."""

import pytest

from citations.model import Place
from citations.sources.readers.csl_json import read_item
from citations.sources.readers.records import read_record
from citations.sources.source import Format
from citations.styles.gbt7714 import entry
from citations.styles.spans import Span, plain

EDITIONS = ("gbt7714", "gbt7714-2015", "gbt7714-2025")
URL = "https://example.com/t"


def registered(kind, **fields):
    record = {"id": "src_001", "type": kind, "title": "Tides", "year": 2021, "url": URL, "accessed_at": "2022-03-04"}
    return read_record(record | fields, Format.REGISTRY, Place("s.jsonl"))


def item(kind, **fields):
    fields = {name.replace("_", "-"): value for name, value in fields.items()}
    record = {"id": "k", "type": kind, "title": "Tides", "issued": "2021-05-06", **fields}
    return read_item(record, Place("s.json"))


@pytest.mark.parametrize(
    "source, expected",
    [
        (
            registered("journal", authors=["Doe JK"], venue="Sea", volume=3, issue=2, pages="11–9", doi="10.5555/t"),
            (
                "DOE J K. Tides[J]. Sea, 2021, 3(2): 11-19. DOI: 10.5555/t",
                f"DOE J K. Tides[J/OL]. Sea, 2021, 3(2): 11-19[2022-03-04]. {URL}. DOI:10.5555/t.",
                f"Doe J K. Tides[J/OL]. Sea，2021，3（2）：11-19. {URL}. DOI:10.5555/t.",
            ),
        ),
        (
            registered("disclosure", authors="Wave, Inc.", venue="Exchange"),
            (
                "Wave, Inc. Tides[R]. Exchange, 2021.",
                f"Wave, Inc. Tides[R/OL]. Exchange, 2021[2022-03-04]. {URL}.",
                f"Wave, Inc. Tides[R/OL]. Exchange，2021. {URL}.",
            ),
        ),
        (
            registered("preprint", venue="SeaRxiv", published_at="2021-05-06"),
            (
                f"SeaRxiv. Tides[EB/OL]. (2021-05-06)[2022-03-04]. {URL}",
                f"Tides[A/OL]. SeaRxiv, 2021[2022-03-04]. {URL}.",
                f"Tides[PP/OL]. SeaRxiv（2021-05-06）[2022-03-04]. {URL}.",
            ),
        ),
        (
            registered("trial", url=f"{URL}/NCT00000007"),
            (
                f"Tides (NCT00000007)[EB/OL]. (2021)[2022-03-04]. {URL}/NCT00000007",
                f"Tides: NCT00000007[EB/OL]. 2021[2022-03-04]. {URL}/NCT00000007.",
                f"Tides：NCT00000007[EB/OL]. （2021）[2022-03-04]. {URL}/NCT00000007.",
            ),
        ),
        (
            registered("patent", number="CN7A", venue="Patent Office", published_at="2021-05-06"),
            (
                "Tides[P]. CN7A, 2021-05-06.",
                f"Tides: CN7A[P/OL]. 2021-05-06[2022-03-04]. {URL}.",
                f"Tides：CN7A[P/OL]. 2021-05-06. {URL}.",
            ),
        ),
        (
            read_record({"id": "bare", "url": URL}, Format.EVIDENCE, Place("e.json")),
            (f"bare[EB/OL]. {URL}", f"bare[EB/OL]. {URL}.", f"bare[EB/OL]. {URL}."),
        ),
        (
            item("book", title="潮汐", translator=["甲一"], volume=2, edition=3, publisher="海社", note="page: 7"),
            (
                "潮汐: 卷 2[M]. 甲一, 译. 3 版. 海社, 2021: 7.",
                "潮汐: 卷 2[M]. 甲一, 译. 3 版. 海社, 2021: 7.",
                "潮汐：第2卷[M]. 甲一，译. 3 版. 海社，2021：7.",
            ),
        ),
        (
            item("chapter", editor=["Roe, Jean-Luc"], container_title="Seas?", edition="22", publisher_place="Oslo"),
            (
                "Tides[M]//ROE J L. Seas? 22nd ed. Oslo, 2021.",
                "Tides[M]//ROE J L. Seas? 22nd ed. Oslo, 2021.",
                "Tides[M]//Roe J-L. Seas? 22nd ed. Oslo，2021.",
            ),
        ),
        (
            item("standard", author=["Sea Board"], number="SB 1"),
            ("Sea Board. Tides: SB 1[S]. 2021.", "Sea Board. Tides: SB 1[S]. 2021.", "SB 1\u2003Tides[S]."),
        ),
        (
            item("article-newspaper", container_title="Port Daily", page="4"),
            (
                "Tides[N]. Port Daily, 2021-05-06(4).",
                "Tides[N]. Port Daily, 2021-05-06(4).",
                "Tides[N]. Port Daily，2021-05-06（4）.",
            ),
        ),
    ],
)
def test_each_edition(source, expected):
    assert tuple(plain(entry(source, edition)) for edition in EDITIONS) == expected


@pytest.mark.parametrize(
    "source, expected",
    [
        (item("map", scale="1:500", dimensions="9cm", publisher="P"), "Tides. 1:500[CM]. P，2021. 9cm."),
        (item("dataset", version="v2", publisher="P", note="CSTR: 1.2"), "Tides[DS]. V2. P（2021-05-06）. CSTR:1.2."),
        (item("manuscript", archive="Hall", note="archive_location: 7"), "Tides：7[A]. Hall，2021-05-06."),
        (item("paper-conference", event_title="SeaCon", page="3"), "Tides[C]//SeaCon，2021：3."),
        (item("patent", number="A1", call_number="B2"), "Tides：B2[P]. 2021-05-06."),
        (item("article-journal", container_title="J. Sea", number="e7"), "Tides[J]. J Sea，2021-05-06：e7."),
        (item("book", note="type: periodical\nissued: 1950/1960"), "Tides[J]. 1950—1960."),
        (item("book", issued={"date-parts": [[1950], [0]]}), "Tides[M]. 1950—."),
        (item("book", issued=None, accessed="2022-03-04"), "Tides[M]. [2022]."),
        (item("song", medium="CD"), "Tides[Z/CD]. 2021."),
        (item("book", title='The sea\'s "calm"'), "The sea’s “calm”[M]. 2021."),
    ],
)
def test_2025(source, expected):
    assert plain(entry(source, "gbt7714-2025")) == expected


@pytest.mark.parametrize(
    "authors, title, expected",
    [
        ("Ab A, Bc B, Cd C, De D", "Tides", "AB A, BC B, CD C, et al. Tides"),
        ("Ab A, Bc B, Cd C, De D", "潮汐", "AB A, BC B, CD C, 等. 潮汐"),
        ("甲一、乙二、丙三、丁四", "Tides", "甲一, 乙二, 丙三, 等. Tides"),
        ("Ab A, et al.", "Tides", "AB A, et al. Tides"),
        ([{"family": "欧阳", "given": "海"}], "潮汐", "欧阳海. 潮汐"),
        (
            [{"family": "Zee", "given": "Al B.", "non-dropping-particle": "van", "suffix": "Jr."}],
            "T",
            "VAN ZEE A B Jr. T",
        ),
    ],
)
def test_names(authors, title, expected):
    assert plain(entry(registered("report", authors=authors, title=title), "gbt7714")) == f"{expected}[R]. 2021."


def test_the_short_form_invents_no_year():
    assert plain(entry(registered("report", year=None), "gbt7714")) == "Tides[R]."


@pytest.mark.parametrize(
    "source, links",
    [
        (registered("news"), {URL: URL}),
        (registered("report"), {"Tides": URL}),
        (registered("journal", url=None, doi="10.5555/t"), {"10.5555/t": "https://doi.org/10.5555/t"}),
        (registered("journal", doi="10.5555/t"), {"Tides": URL, "10.5555/t": "https://doi.org/10.5555/t"}),
        (registered("news", url="javascript:alert(1)"), {}),
    ],
)
def test_links(source, links):
    assert {span.text: span.href for span in entry(source, "gbt7714") if span.href} == links


def test_only_csl_json_has_tags():
    title = "On <i>Mya</i> <u>x</u>"
    assert entry(item("book", title=title), "gbt7714")[:2] == [Span("On "), Span("Mya", tags=("em",))]
    assert plain(entry(registered("report", title=title), "gbt7714")).startswith(title)


@pytest.mark.parametrize("edition", EDITIONS)
def test_internal_fields_are_not_printed(edition):
    private = registered("journal", notes="secret", score=7.5, conflict_of_interest="secret")
    assert entry(private, edition) == entry(registered("journal"), edition)
