"""Whatever a source file holds, it is read or reported, and what is printed from it is text."""

import json
import re

import pytest
from helpers import github
from hypothesis import given
from hypothesis import strategies as st

from citations import Pool, check, render
from citations.sources.export import export
from citations.sources.loading import read_source_text
from citations.styles.catalog import STYLES

_RECORD = {"id": "src_001", "tier": 1, "score": 8, "type": "journal", "title": "Tides", "year": 2024, "pages": "1-9"}
_RECORD |= {"authors": ["Ng A", "李明"], "doi": "10.1000/t", "url": "https://sea.example/a", "aliases": ["old"]}
_ITEM = {"id": "tides", "type": "book", "title": "<i>Tides</i>", "author": [{"family": "Ng", "given": "Ann"}]}
_ITEM |= {"issued": {"date-parts": [[2024, 5]]}, "URL": "https://sea.example/a", "edition": 2, "page": "1-9"}
_CLAIM = {"id": "d1.c1", "text": "Up 4.5 m", "evidence": [{"source_id": "src_001", "snippet": "4.5 m"}]}
SAMPLES = {
    "evidence.json": json.dumps({"sources": [_RECORD], "claims": [_CLAIM]}, ensure_ascii=False),
    "registry.jsonl": "\n".join(json.dumps(_RECORD | {"id": key}, ensure_ascii=False) for key in ("src_001", "b")),
    "csl.json": json.dumps([_ITEM]),
    "library.bib": '@string{j = "Sea"}\n@article{tides, author = {Ng, Ann and {Sea \\& Co}}, title = {\\emph{T\\"ides} '
    "$x^2$}, journal = j, year = 2024, month = may, pages = {1--9}, doi = {10.1000/t}, url = {https://sea.example/a}}",
}
DAMAGE = [*'{}[]",:\\@#$`*_|!&\n', "null", "1e999", "-1", "<script>", "](javascript:x)", "\\u0000", "\\n# ", "[^a]", ""]


@st.composite
def damaged(draw):
    file = draw(st.sampled_from(list(SAMPLES)))
    text = SAMPLES[file]
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(st.sampled_from(DAMAGE)) + text[start + draw(st.integers(0, 6)) :]
    return file, text


@pytest.mark.parametrize("file", SAMPLES)
def test_the_samples_are_whole(file):
    reading = read_source_text(SAMPLES[file], file)
    assert reading.sources
    assert not reading.skipped


@given(damaged())
def test_a_damaged_file_gives_diagnostics_or_plain_entries(case):
    file, text = case
    reading = read_source_text(text, file)
    pool = Pool(reading.sources, reading.claims, reading.skipped)
    assert all(diagnostic.file == file and diagnostic.line > 0 for diagnostic in pool.diagnostics)
    assert len(json.loads(export(pool.sources, "csl-json"))) == len(pool.sources)
    export(pool.sources, "bibtex")
    assert len(check("", pool).diagnostics) >= len(pool.sources)
    draft = "".join(f"A claim.[^{key}]\n" for key in pool.keys if re.fullmatch(r"[a-z]+(_\d+)?", key))
    for style in STYLES:
        page = github(render(draft, pool, style=style).markdown.encode(errors="replace").decode())
        assert set(re.findall(r"<(\w+)", page)) <= {"p", "h2", "ol", "li", "a", "em", "strong", "sup", "sub"}
        assert page.count("<h2") <= 1
        assert not re.search(r'href="(?!https?://|ftp://|mailto:|xmpp:)', page, re.I)
