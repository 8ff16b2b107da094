import html
import re
from collections import Counter
from itertools import count, pairwise
from unittest.mock import patch

import pytest
from drafts import (
    DEAD,
    SLOT,
    cited_soup,
    dead_markers,
    definitions,
    dialects,
    markers,
    references,
    reports,
    reports_with_code,
    soup,
    with_own_list,
)
from helpers import POOL, github, visible
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it.ruler import Ruler

from citation_syntax.dialects import DIALECTS
from citations import render
from citations.parsing.block_parser import block_parser, shared_block_parser
from citations.parsing.document import parse_chapter
from citations.parsing.positions import InputText
from citations.parsing.scanning import scan
from citations.styles.catalog import FORMS, STYLES

OUTLINE = {"L0_draft": {"key_findings": ["A finding.[^fir]"]}}


@given(st.one_of(soup(), st.text().filter(lambda text: "^" not in text and "src" not in text)))
def test_without_markers_nothing_changes(text):
    assert render(text, POOL).markdown == text
    assert render(text).markdown == text


def code_on_github(markdown):
    """Return the code that GitHub shows. It shows a footnote only if that is cited, so each gets a label and a use."""
    labels = count()
    markdown = re.sub(r"\[\^\w+]:", lambda _: f"[^n{next(labels)}]:", markdown)
    markdown = re.sub(r"\[\^(?!n\d+]:)", "[%", markdown)  # cmarkgfm garbles a use that spans lines
    uses = "".join(f"[^n{label}]" for label in range(next(labels)))
    page = github(f"Notes{uses}\n\n{markdown}".replace("https:", "web:"), raw_html=False)
    # A fence that was left open takes in the blank lines below it.
    pieces = (code.rstrip() for code in re.findall(r"(?s)<code[^>]*>(.*?)</code>", page))
    return Counter(re.sub(r"\[\^n\d+]:", "[^]:", code) for code in pieces if code)


@given(soup(markers, markers) | soup(markers, definitions) | cited_soup, st.sampled_from([POOL, None]))
def test_code_is_never_changed(text, sources):
    # GitHub knows no admonitions, and takes the indented text of one for code.
    text = text.replace("!!! note", "note") + "\n"
    result = render(text, sources)
    removed = " ".join(diagnostic.message for diagnostic in result.diagnostics if diagnostic.code == "removed_text")
    before, after = code_on_github(text), code_on_github(result.markdown)
    assert not after - before
    for code in before - after:
        assert removed
        assert all(word in removed for word in re.findall(r"\w\w+", html.unescape(code).replace("web:", "")))


@given(reports_with_code)
def test_nor_is_code_in_an_entry_a_tab_or_front_matter(case):
    text, code = case
    result = render(text)
    assert result.citations
    assert code in result.markdown


@given(soup(dead_markers, dead_markers))
def test_removing_a_marker_changes_no_structure(text):
    def structure(markdown):
        """A paragraph that held only markers goes with them, as does a line. Emphasis has tests of its own."""
        page = github(markdown.replace("https:", "web:"), raw_html=False)
        return [tag for tag in re.findall(r"<(\w+)", page) if tag not in ("p", "br", "em", "strong")]

    text = text.replace("!!! note", "note").replace("$$", "$")  # the judge knows neither admonitions nor math
    text = re.sub(r"(\[\^[\w.]+])(?=[:(])|(\\)(?=\[\^)", r"\1\2 ", text)  # no definition, link or escape
    with_signs = re.sub("|".join(map(re.escape, DEAD)), "%", text)
    assert structure(render(text, POOL, drop_unresolved=True).markdown) == structure(with_signs)


@given(soup(markers, dialects, definitions))
def test_every_marker_is_found_in_the_input(text):
    chapter = parse_chapter(InputText(text, "draft.md"), shared_block_parser(), {})
    found = scan(chapter, chapter.blocks, DIALECTS)
    for run in found:
        written = chapter.source.as_written(run.start, run.end).replace("\0", "\ufffd")
        assert re.sub(r"[\s>\\]", "", written) == re.sub(r"[\s>\\]", "", run.text)
    assert all(one.end <= following.start for one, following in pairwise(found))


@given(soup(markers, dialects, definitions))
def test_text_that_skips_the_parser_has_the_markers_that_the_parser_finds(text):
    chapter = parse_chapter(InputText(text, "draft.md"), shared_block_parser(), {})
    with patch("citations.parsing.scanning.could_hide_markers", return_value=True):
        parsed = scan(chapter, chapter.blocks, DIALECTS)
    assert scan(chapter, chapter.blocks, DIALECTS) == parsed


@given(soup(markers, dialects, definitions))
def test_choosing_block_rules_by_first_character_changes_no_token(text):
    plain = block_parser()
    rules, plain.block.ruler = plain.block.ruler.__rules__, Ruler()
    plain.block.ruler.__rules__ = rules
    assert shared_block_parser().parse(text) == plain.parse(text)


@given(soup(references, references, references).map(with_own_list))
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


@given(reports | soup(markers, markers) | soup(markers, dead_markers), st.booleans())
def test_a_second_run_changes_nothing(draft, drop_unresolved):
    options = {"outline": OUTLINE, "lang": "en", "drop_unresolved": drop_unresolved}
    first = render(draft, POOL, **options)
    second = render(first.markdown, POOL, **options)
    assert (second.markdown, second.citations) == (first.markdown, first.citations)


def edited(text, marker, which):
    pieces = text.split(SLOT)
    pieces[which % (len(pieces) - 1)] += marker
    return "".join(pieces)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=settings.default.max_examples // 6)
@given(reports, markers, st.booleans(), st.integers(0, 5))
def test_rendering_an_edited_report_equals_rendering_the_edited_draft(style, form, draft, marker, link, which):
    def finish(text):
        options = {"style": style, "cite": form, "link": link and form != "footnote", "numbers": "order"}
        return render(text, POOL, lang="en", **options).markdown

    assert finish(edited(finish(draft), marker, which)) == finish(edited(draft, marker, which))


@given(reports, markers, st.integers(0, 5))
def test_under_defaults_every_citation_of_an_edited_report_still_means_its_source(draft, marker, which):
    def sources_cited(text):
        """The numbers may differ, since a second run may keep them."""
        result = render(text, POOL, lang="en")
        ids = {str(citation.index): citation.id for citation in result.citations}
        body = visible(github(result.markdown.partition("## References")[0].replace("`[1]`", "")))
        return [ids[number] for number in re.findall(r"\[(\d+)]", body)]

    finished = render(draft, POOL, lang="en").markdown
    assert sources_cited(edited(finished, marker, which)) == sources_cited(edited(draft, marker, which))
