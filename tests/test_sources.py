"""The pool: which records are one source, and what a key means."""

import json
import unicodedata

import pytest
from cli_helpers import claim, evidence, record, write
from cli_helpers import folder as folder

from citations import load_sources, render
from citations.sources.export import export
from citations.styles.catalog import STYLES


def groups(*links):
    """Each link is a URL, or a URL and a DOI. Ids count from 1."""
    pairs = [(link, "") if isinstance(link, str) else link for link in links]
    pool = load_sources({"id": str(number), "url": url, "doi": doi} for number, (url, doi) in enumerate(pairs, 1))
    return ["".join((source.id, *source.aliases)) for source in pool.sources]


def problems(result):
    return [(found.code, found.key) for found in result.diagnostics]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://example.com/a", "HTTP://WWW.Example.COM:80/a/"),
        ("https://example.com", "https://example.com:443/#/"),
        ("https://example.com/a?x=1", "https://example.com/a?utm_source=s&x=1&gclid=2&fbclid=3&spm=4#part"),
        ("https://example.com/a%2fb", "https://example.com/a%2Fb"),
        ("https://example.com/潮", "https://example.com/%E6%BD%AE"),
        ("https://arxiv.org/abs/2401.00001", "https://arxiv.org/pdf/2401.00001v3.pdf"),
        ("https://arxiv.org/html/2401.00001v1", "http://www.arxiv.org/abs/2401.00001v2"),
        ("https://arxiv.org/abs/hep-th/9901001", "https://arxiv.org/pdf/hep-th/9901001v2"),
        ("https://doi.org/10.5555/Tide", "http://dx.doi.org/10.5555%2Ftide"),
        (("https://example.com/a", "doi:10.5555/TIDE"), "https://doi.org/10.5555/tide"),
        (("https://example.com/a", "10.5555/tide"), ("https://example.org/b", "10.5555/tide")),
        (("https://example.com/a", "10.5555/tide"), "https://example.com/a"),
        ("https://example.com/a", "https://ann:pw@example.com/a?srsltid=Af"),
        ("https://example.com/h.pdf#page=4", "https://example.com/h.pdf#zoom=90&page=4"),
        ("https://arxiv.org/pdf/2401.00001v2", "https://doi.org/10.48550/arXiv.2401.00001"),
        ("https://arxiv.org/abs/math.GT/0309136", ("", "10.48550/ARXIV.MATH.GT/0309136")),
    ],
)
def test_one_source(one, other):
    assert groups(one, other) == ["12"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://example.com/a", "https://example.com/A"),
        ("https://example.com/a?id=1", "https://example.com/a?id=2"),
        ("https://example.com/a", "https://example.com:8080/a"),
        ("https://example.com/a/b", "https://example.com/a%2Fb"),
        ("https://example.com/#/one", "https://example.com/#/two"),
        ("https://example.com/#!one", "https://example.com/#!two"),
        ("https://arxiv.org/abs/2401.00001", "https://arxiv.org/abs/2401.00002"),
        (("https://example.com/a", "10.5555/one"), ("https://example.com/a", "10.5555/two")),
        ("N/A", "N/A"),
        ("https://", "https://"),
        ("https://example.com/h.pdf#page=4", "https://example.com/h.pdf#page=90"),
        ("/docs/2023/report.pdf", "/docs/2024/report.pdf"),
    ],
)
def test_two_sources(one, other):
    assert groups(one, other) == ["1", "2"]


def test_a_later_record_joins_two_earlier_ones():
    assert groups("https://example.com/a", ("", "10.5555/a"), ("https://example.com/a", "10.5555/a")) == ["123"]


def test_a_record_without_a_doi_does_not_join_two_dois():
    url = "https://example.com/a"
    assert groups(url, (url, "10.5555/one"), (url, "10.5555/two")) == ["12", "3"]


@pytest.mark.parametrize(
    ("title", "authors", "count"),
    [
        ("Dredging", ["Roe R"], 2),
        ("Dredging", ["Ng A", "Poe P"], 2),
        ("Dredging", None, 1),
        ("TIDES.", ["Roe R"], 1),
        ("Tides | Ports", ["Ann Ng", "Li, Wei"], 1),
        ("Tides | Ports", "Ng A, et al.", 1),
    ],
)
def test_works_differ_if_both_titles_and_authors_do(title, authors, count):
    first = record("a", doi="10.5555/book", title="Tides", authors=["Ng, Ann", "Li W"])
    assert len(load_sources([first, record("b", doi="10.5555/book", title=title, authors=authors)]).sources) == count


def test_a_record_joins_the_chapter_of_its_title():
    chapters = [record(f"c{n}", doi="10.5555/book", authors=[f"Group {n:02}"]) for n in range(60)]
    pool = load_sources([*chapters, record("again", doi="10.5555/book", title="Title c59")])
    assert (len(pool.sources), pool.named("again")[0].id) == (60, "c59")


def test_one_key_and_title_for_works_of_different_authors_is_ambiguous():
    paths = [
        write(f"{name}.bib", f"@article{{ed, title = {{Editorial}}, author = {{{name}, A}}}}") for name in ("Ng", "Roe")
    ]
    assert len(load_sources(paths).named("ed")) == 2
    assert len(load_sources([paths[0], paths[0]]).named("ed")) == 1


def test_a_page_of_a_source_names_that_source():
    pool = load_sources([record("a", url="https://x.org/h.pdf"), record("b", url="https://x.org/h.pdf#page=4")])
    assert [pool.linked(f"https://x.org/h.pdf#page={page}")[0].id for page in (4, 9)] == ["b", "a"]


@pytest.mark.parametrize(
    ("url", "printed"),
    [
        ("https://ann:hunter@x.org/a", "https://x.org/a"),
        ("https://ann:hun/t@er@x.org/a", "https://x.org/a"),
        ("https://hunter@x.org:8080/@ann", "https://x.org:8080/@ann"),
        ("ann:hunter@x.org/a", "x.org/a"),
        ("https://x.org/a?password=hunter&id=2", "https://x.org/a?id=2"),
        ("https://x.org/a?pwd=hunter#top", "https://x.org/a#top"),
        ("/home/hunter/a.pdf", "a.pdf"),
        ("~/hunter/a.pdf", "a.pdf"),
        ("C:\\Users\\hunter\\a.pdf", "a.pdf"),
        ("\\\\hunter\\share\\a.pdf", "a.pdf"),
        ("file:///home/hunter/a%20b.pdf", "a b.pdf"),
        ("docs/a.pdf", "docs/a.pdf"),
        ("https://x.org/wiki/Talk:a@b?to=ann@x.org", "https://x.org/wiki/Talk:a@b?to=ann@x.org"),
    ],
)
def test_passwords_and_folders_are_never_printed(url, printed):
    for given in (record("a", url=url, title=url), {"id": "a", "URL": url, "title": url}):
        pool = load_sources(given)
        assert pool.sources[0].url == printed
        results = [render("A[^a]\n", pool, style=style) for style in STYLES]
        shown = [
            *(result.markdown for result in results),
            export(pool.sources, "csl-json"),
            results[0].citations[0].title,
        ]
        assert "hunter" not in "".join(shown)


def test_the_first_record_leads_and_later_ones_fill_its_gaps():
    first = {"id": "m", "url": "http://example.com/a?utm_source=x", "title": None}
    pool = load_sources([first, record("a", quality="primary", aliases=["z"]), record("a", title="Later")])
    result = render("A[^z] B[^m] C[^a]\n", pool)
    [cited] = result.citations
    assert result.markdown.startswith("A[1] B[1] C[1]\n")
    assert (cited.id, cited.url) == ("m", first["url"])
    assert (cited.title, cited.quality, cited.aliases) == ("Title a", "primary", ("a", "z"))


def test_formats_are_merged_with_each_other():
    paths = [
        write("d.json", evidence(record("e", url="https://doi.org/10.5555/t"))),
        write("r.jsonl", {"id": "src_001", "doi": "10.5555/T"}),
        write("z.json", [{"id": "zotero", "DOI": "10.5555/t"}]),
        write("b.bib", "@article{bib, doi = {10.5555/t}}"),
    ]
    assert [(source.id, source.aliases) for source in load_sources(paths).sources] == [
        ("e", ("src_001", "zotero", "bib"))
    ]


def test_an_exact_key_comes_before_one_in_another_case():
    result = render("[^Tide] [^tide] [^FERRY]\n", load_sources(evidence("tide", "Tide", "ferry")))
    assert [cited.id for cited in result.citations] == ["Tide", "tide", "ferry"]


@pytest.fixture
def twins():
    """Two files that give the id `s` to different sources."""
    return load_sources(
        write(
            f"d{n}.json",
            evidence(record("s", url=f"https://example.com/{n}"), f"only{n}", claims=[claim(f"d{n}.c1", "s")]),
        )
        for n in (1, 2)
    )


def test_an_ambiguous_id_blocks_only_if_it_is_cited(twins):
    assert render("A[^only1]\n", twins).verdict == "pass"
    result = render("A[^s]\n", twins)
    assert (result.markdown, result.verdict) == ("A[^s]\n", "block")
    [message] = [found.message for found in result.diagnostics if found.code == "ambiguous_key"]
    assert "d1.json" in message and "d2.json" in message


def test_a_claim_means_the_source_of_its_own_file(twins):
    result = render("A[^d2.c1] B[^d1.c1]\n", twins)
    assert [cited.url for cited in result.citations] == ["https://example.com/2", "https://example.com/1"]
    assert problems(result) == [("claim_leak", "d2.c1"), ("claim_leak", "d1.c1")]


def test_a_claim_may_rest_on_a_source_of_another_file():
    pool = load_sources([evidence("a"), evidence("b", claims=[claim("d2.c1", "a", "b", "a")])])
    assert render("A[^d2.c1]\n", pool).markdown.startswith("A[1][2]\n")


@pytest.mark.parametrize(
    "claims",
    [
        [],
        [claim("d1.c1")],
        [claim("d1.c1", "gone")],
        [claim("d1.c1", "a", "gone")],
        [claim("d1.c1", "a"), claim("d1.c1", "b")],
    ],
)
def test_a_claim_without_certain_sources_blocks(claims):
    assert render("A[^d1.c1]\n", load_sources(evidence("a", "b", claims=claims))).verdict == "block"


@pytest.mark.parametrize("author", ["Müller É", "Müller, Éva", {"family": "Müller", "given": "Éva"}])
def test_a_name_with_separate_accents_is_still_a_persons(author):
    row = unicodedata.normalize("NFD", json.dumps(record("a", authors=[author]), ensure_ascii=False))
    assert "MÜLLER É. " in render("A[^a]\n", load_sources(json.loads(row)), style="gbt7714").markdown


@pytest.mark.parametrize("given", [record("a"), record("a", tier=1), {"id": "a", "DOI": "10.5555/t", "shelf": 7}])
def test_a_source_keeps_the_dict_that_was_given(given):
    assert load_sources([given]).sources[0].record is given
