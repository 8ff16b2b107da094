"""BibTeX, as biblatex documents it and as people write it."""

import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from citations.sources.csl_terms import csl_item
from citations.sources.export import export
from citations.sources.loading import read_source_text
from citations.sources.rich_text import Run, markup_of, runs_of
from citations.styles.entries import entry_spans
from citations.styles.spans import plain

untimed = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])


def bib(fields, kind="article"):
    (source,), diagnostics, *_ = read_source_text(f"@{kind}{{k, {fields}, title = {{T}}}}", "s.bib")
    assert not diagnostics
    return source


def items(text):
    reading = read_source_text(text, "s.bib")
    assert not reading.skipped
    return {source.id: csl_item(source) for source in reading.sources}


def shown(names):
    return [name.get("literal") or (name["family"], name.get("given")) for name in names]


@pytest.mark.parametrize(
    "latex, expected",
    [
        (r"M{\"u}ller, \v{S}ik, Fran\c cois, na\"{\i}ve, {\ss} \o{}", "Müller, Šik, François, naïve, ß ø"),
        (r"5\% and 6% of {{NATO}} R\&D & more", "5% and 6% of NATO R&D & more"),
        ("``a'' -- b\n    --- c", "“a” – b — c"),
        (r"$\alpha$-rays cost $5 or $6", "α-rays cost $5 or $6"),
        (r"\textsc{Sea} \unknown \href{https://example.com}{x}", r"Sea \unknown x"),
        (r"\textless{}i\textgreater{}x</i>", "<i>x</i>"),
    ],
)
def test_latex(latex, expected):
    assert bib(f"title = {{{latex}}}").title == expected


def test_latex_formatting():
    assert runs_of(bib(r"title = {\emph{Mya}{\bf a}{B}$O_2$}").title) == [
        Run("Mya", ("em",)),
        Run("a", ("strong",)),
        Run("B", ("nocase",)),
        Run("O"),
        Run("2", ("sub",)),
    ]


@pytest.mark.parametrize(
    "written, expected",
    [
        ("Doe, Jane and Rick Roe and others", [("Doe", "Jane"), ("Roe", "Rick"), "others"]),
        ("{Salt and Sea, Ltd.} and Ocean Health Organization", ["Salt and Sea, Ltd.", "Ocean Health Organization"]),
        ("Doe J and NASA and WANG Hai", [("Doe", "J."), "NASA", "WANG Hai"]),
        ("甲一 and 乙, 二", ["甲一", ("乙", "二")]),
        ("甲一,乙二;丙三;", ["甲一", "乙二", "丙三"]),
        ("甲一;乙二", ["甲一", "乙二"]),
    ],
)
def test_bibtex_names(written, expected):
    assert shown(bib(f"author = {{{written}}}").csl["author"]) == expected


def test_bibtex_article():
    fields = r"""TITLE = "Tides", journal = {Sea}, number = 2, pages = {1--9}, year = 2021, month = mar,
        % checked
        doi = {10.5555/a\_b--c}, url = {https://example.com/~a%20b}, abstract = {Up 4\%}"""
    assert bib(fields).snippets == ("Up 4%",)
    assert csl_item(bib(fields)) == {
        "type": "article-journal",
        "title": "Tides",
        "container-title": "Sea",
        "issue": "2",
        "page": "1-9",
        "issued": {"date-parts": [[2021, 3]]},
        "DOI": "10.5555/a_b--c",
        "URL": "https://example.com/~a%20b",
    }


@pytest.mark.parametrize(
    "kind, fields, expected",
    [
        ("misc", r"howpublished = {\url{https://example.com}}", {"type": "webpage", "URL": "https://example.com"}),
        ("misc", "eprint = {2101.1}, archivePrefix = {arXiv}", {"URL": "https://arxiv.org/abs/2101.1"}),
        ("phdthesis", "school = {U}, location = {Oslo}", {"publisher": "U", "publisher-place": "Oslo"}),
        ("article", "entrysubtype = {newspaper}", {"type": "article-newspaper"}),
        ("online", "urldate = {2021-05-06}", {"accessed": {"date-parts": [[2021, 5, 6]]}}),
        ("book", "year = {in press}", {"issued": {"literal": "in press"}}),
    ],
)
def test_bibtex_types(kind, fields, expected):
    assert expected.items() <= csl_item(bib(fields, kind)).items()


def test_strings_and_cross_references():
    text = '@string{s = "Sea"}\n@inproceedings{a, crossref = {b}}\n@proceedings{b, title = S # { Days}, year = 2021}'
    paper = read_source_text(text, "s.bib").sources[0]
    assert (paper.csl["container-title"], paper.csl["issued"]) == ("Sea Days", {"date-parts": [[2021]]})


BROKEN = """@book{a, title = {One}}
@book{b, title = {Open,
@book{a, title = {Two}, title = {Again}}
@book{c, title = {T} year = {2021}}
@book{, title = {No key}}
@book d, title = {T}}
@book{e, title = {Three}}"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_broken_entry_costs_no_other(newline):
    sources, diagnostics, *_ = read_source_text(BROKEN.replace("\n", newline), "s.bib")
    assert [(s.id, s.title, s.place.line) for s in sources] == [("a", "One", 1), ("a", "Two", 3), ("e", "Three", 7)]
    assert [(d.place.line, d.key) for d in diagnostics] == [(2, "b"), (4, "c"), (5, None), (6, None)]


def test_the_bibtex_library_prints_nothing():
    program = f"from citations.sources.loading import read_source_text; read_source_text({BROKEN!r}, 's.bib')"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stderr == b""


@untimed
@given(st.text('@book{}",=#\\$%~ \nand甲', max_size=40), st.sampled_from(["title", "author", "month", "url"]))
def test_any_bibtex_is_read_or_reported(text, field):
    sources, diagnostics, *_ = read_source_text(f"@book{{k, year = 2021, {field} = {{{text}}}}}", "s.bib")
    assert sources or diagnostics


@pytest.mark.parametrize(
    "latex, markup",
    [
        (r"Vi{\d{\^e}}t, Nguy\~{\^e}n, \'{\i}, \L{}\'od\'z", "Việt, Nguyễn, í, Łódź"),
        (r"5 $\mu$m at 20$^\circ$C", "5 μm at 20°C"),
        (r"$1 \leq Z_{\mathrm{eff}}^2$ in \(\mathbb{R}^n\)", "1 ≤ Z<sub>eff</sub><sup>2</sup> in ℝ<sup>n</sup>"),
        (r"spin-$\frac{1}{2}$, $\sqrt{s}$, $e^{x^2}$, $\mine$", r"spin-$\frac{1}{2}$, $\sqrt{s}$, $e^{x^2}$, $\mine$"),
        (r"\$5 and \$6, \mkbibquote{a}\hspace{0pt}\noopsort{b}", "$5 and $6, “a”"),
        (r"Salt \&amp; sea &#233; R&notes;", "Salt & sea é R&amp;notes;"),
    ],
)
def test_accents_math_and_entities(latex, markup):
    assert markup_of(bib(f"title = {{{latex}}}").title) == markup


def test_comments_stand_anywhere_outside_a_value():
    text = """% @book{gone, title = {Gone}}
        @comment{5% of it}
        @book{a, % first {
          % title = {Old}
          // checked
          title = "5% off", edition = 2 % or "3
          , url = {https://x.org/a%20b} % last
        }"""
    assert items(text) == {"a": {"type": "book", "title": "5% off", "edition": "2", "URL": "https://x.org/a%20b"}}


def test_extended_names():
    names = "family=Berg, given=Jan, prefix=van, useprefix=false and given=Al, family={Roe, Sr}, given-i={{Al}}"
    assert bib(f"author = {{{names} and 山田, 太郎}}").csl["author"] == [
        {"family": "Berg", "given": "Jan", "dropping-particle": "van"},
        {"family": "Roe, Sr", "given": "Al"},
        {"family": "山田", "given": "太郎"},
    ]


def test_inheritance():
    found = items("""
        @inbook{part, title = {Part}, crossref = {Volume}, year = 2001, address = {Oslo}}
        @book{volume, title = {Volume}, subtitle = {One}, crossref = {works}, doi = {10.5555/v}, ids = {v}}
        @mvbook{works, title = {Works}, author = {Doe, Jane}, date = {1990-05}, xdata = {press}}
        @xdata{press, publisher = {Sea Press}, location = {Bergen}, xdata = {press}}
        @article{paper, title = {Paper}, crossref = {issue}}
        @periodical{issue, title = {Sea Notes}, volume = 3, number = 2}""")
    assert list(found) == ["part", "volume", "works", "paper", "issue"]
    assert found["part"] == {
        "type": "chapter",
        "title": "Part",
        "author": [{"family": "Doe", "given": "Jane"}],
        "container-title": "Works",
        "volume-title": "Volume: One",
        "issued": {"date-parts": [[2001]]},
        "publisher": "Sea Press",
        "publisher-place": "Oslo",
    }
    assert {"container-title": "Sea Notes", "volume": "3", "issue": "2"}.items() <= found["paper"].items()


def test_a_volume_is_printed_with_its_own_title():
    assert plain(entry_spans(bib("maintitle = {Works}, title = {Letters}", "book"), "links")) == "Works: Letters"


@pytest.mark.parametrize(
    "kind, fields, expected",
    [
        ("phdthesis", "year = 2021", {"genre": "PhD thesis"}),
        ("thesis", "type = {mathesis}", {"genre": "Master’s thesis"}),
        ("book", "series = {Notes}, number = 7", {"collection-number": "7"}),
        ("video", "editor = {{Roe}}, editortype = {director}", {"director": [{"literal": "Roe"}]}),
        ("book", "date = {-0044~}", {"issued": {"date-parts": [[-44]], "circa": True}}),
        ("book", "date = {0950/0960}", {"issued": {"date-parts": [[950], [960]]}}),
        ("article", "eprinttype = {jstor}, eprint = {17}", {"URL": "https://www.jstor.org/stable/17"}),
    ],
)
def test_biblatex_fields(kind, fields, expected):
    assert expected.items() <= csl_item(bib(fields, kind)).items()


@pytest.mark.parametrize("kind, code", [("proceedings", "C"), ("collection", "G"), ("book", "M")])
@pytest.mark.parametrize("to, name", [("bibtex", "back.bib"), ("csl-json", "back.json")])
def test_kinds_of_book_keep_their_code(kind, code, to, name):
    (back,) = read_source_text(export([bib("year = 2021", kind)], to), name).sources
    assert plain(entry_spans(back, "gbt7714-2015")) == f"T[{code}]. 2021."


@pytest.mark.parametrize("kind, written", [("preprint", "online"), ("newspaper", "article"), ("map", "misc")])
def test_export_writes_only_types_that_biblatex_has(kind, written):
    source = bib("url = {https://x.org}", kind)
    text = export([source], "bibtex")
    assert text.startswith(f"@{written}{{") and items(text)["k"] == csl_item(source)
