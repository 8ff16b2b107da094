import re
from itertools import pairwise

import pytest
from drafts import SLOT, definitions, markers, references, reports, soup
from helpers import POOL, code_in, github, visible
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from citation_syntax.dialects import DIALECTS
from citations import citations_plugin, render
from citations.parsing.block_parser import shared_block_parser
from citations.parsing.document import parse_chapter
from citations.parsing.positions import InputText
from citations.parsing.scanning import scan
from citations.styles.catalog import FORMS, STYLES

OUTLINE = {"L0_draft": {"key_findings": ["A finding.[^fir]"]}}


@given(st.one_of(soup(), st.text().filter(lambda text: "^" not in text and "src" not in text)))
def test_without_markers_nothing_changes(text):
    assert render(text, POOL).markdown == text
    assert render(text).markdown == text


@given(soup(markers, markers))
def test_code_is_never_changed(text):
    # GitHub knows no admonitions, and takes the indented text of one for code.
    text = text.replace("!!! note", "note") + "\n"
    result = render(text, POOL)
    assume(all(diagnostic.code != "removed_text" for diagnostic in result.diagnostics))
    assert code_in(result.markdown) == code_in(text)


@given(soup(markers, markers, definitions))
def test_every_marker_is_found_in_the_input(text):
    chapter = parse_chapter(InputText(text, "draft.md"), shared_block_parser(), {})
    found = scan(chapter, chapter.blocks, DIALECTS)
    for run in found:
        written = chapter.source.as_written(run.start, run.end).replace("\0", "\ufffd")
        assert re.sub(r"[\s>\\]", "", written) == re.sub(r"[\s>\\]", "", run.text)
    assert all(one.end <= following.start for one, following in pairwise(found))


@given(soup(references, references, references))
def test_own_references_lose_no_word(text):
    def words(markdown):
        return set(re.findall(r"word|two|code|增长|[xy]\.example", markdown))

    result = render(text)
    assert words(text) <= words(result.markdown + " ".join(diagnostic.message for diagnostic in result.diagnostics))
    assert words(result.markdown) <= words(text)


@given(reports)
def test_numbers_go_by_first_appearance(draft):
    result = render(draft.replace("`[1]`", ""), POOL, outline=OUTLINE, toc=False, lang="en")
    body = visible(github(result.markdown.partition("## References")[0]))
    numbers = list(dict.fromkeys(int(number) for number in re.findall(r"\[(\d+)]", body)))
    assert numbers == [citation.index for citation in result.citations] == list(range(1, len(numbers) + 1))
    assert "^" not in body


@given(st.one_of(reports, soup(markers, markers)))
def test_a_second_run_changes_nothing(draft):
    first = render(draft, POOL, outline=OUTLINE, lang="en")
    second = render(first.markdown, POOL, outline=OUTLINE, lang="en")
    assert (second.markdown, second.citations) == (first.markdown, first.citations)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=settings.default.max_examples // 6)
@given(reports, markers, st.booleans(), st.integers(0, 5))
def test_rendering_an_edited_report_equals_rendering_the_edited_draft(style, form, draft, marker, link, which):
    def finish(text):
        options = {"style": style, "cite": form, "link": link and form != "footnote", "numbers": "order"}
        return render(text, POOL, lang="en", **options).markdown

    def edited(text):
        pieces = text.split(SLOT)
        pieces[which % (len(pieces) - 1)] += marker
        return "".join(pieces)

    assert finish(edited(finish(draft))) == finish(edited(draft))


@given(reports)
def test_the_plugin_and_the_library_agree(draft):
    env = {"outline": OUTLINE}
    page = MarkdownIt().enable("table").use(citations_plugin, sources=POOL).render(draft, env)
    result = render(draft, POOL, outline=OUTLINE)
    assert (env["citations"].citations, env["citations"].diagnostics) == (result.citations, result.diagnostics)
    assert re.findall(r"\[\d+]", visible(page)) == re.findall(r"\[\d+]", visible(github(result.markdown)))
