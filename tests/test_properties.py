import re
from itertools import pairwise

import pytest
from drafts import SLOT, definitions, markers, references, reports, soup
from helpers import POOL, code_in, github, visible
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from citation_syntax import Kind
from citation_syntax.context import IS_KNOWN
from citation_syntax.markers import marker_tokens
from citations import citations_plugin, render
from citations.document import Chapter, Parsers
from citations.narrow_blocks import narrow_block_parser
from citations.narrow_inline import narrow_inline_parser
from citations.parsers import block_parser, inline_parser
from citations.positions import InputText
from citations.styles.catalog import FORMS, STYLES

OUTLINE = {"L0_draft": {"key_findings": ["A finding.[^fir]"]}}
FULL = Parsers(block_parser(), inline_parser())
NARROW = Parsers(narrow_block_parser(), narrow_inline_parser(), is_narrow=True)


def sites(text, parsers):
    found = Chapter(InputText(text, "draft.md"), parsers, {IS_KNOWN: lambda key: True}).all_sites()
    found = [site for site in found if not site.token.meta["in_math"] or site.markers[0].kind is Kind.CARET]
    return [(site.start, site.end, site.markers, site.token.meta["in_link"]) for site in found]


def blocks(text, parsers):
    return [(block.kind, block.first, block.end) for block in Chapter(InputText(text, "draft.md"), parsers, {}).blocks]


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
def test_the_narrow_parse_finds_what_the_full_one_does(text):
    # The narrow parse notes math and does not consume it, so it still sees an image that opens inside a formula.
    assume(not re.search(r"(?s)\$.*!\[.*\$", text))
    assert sites(text, NARROW) == sites(text, FULL)
    assert blocks(text, NARROW) == blocks(text, FULL)


@given(soup(markers, markers, definitions))
def test_every_marker_is_found_in_the_input(text):
    chapter = Chapter(InputText(text, "draft.md"), NARROW, {})
    found = chapter.all_sites()
    for site in found:
        written = chapter.source.as_written(site.start, site.end).replace("\0", "\ufffd")
        assert re.sub(r"[\s>\\]", "", written) == re.sub(r"[\s>\\]", "", site.token.content)
    assert all(one.end <= following.start for one, following in pairwise(found))
    parsed = [token for block in chapter.blocks for token in marker_tokens(block.tokens)]
    # Raw HTML may hide a marker that the parser saw.
    assert "<" in text or len(found) == len(parsed)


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
    # A citation in a heading's formula is part of that formula to the next run's table of contents.
    assume(not re.search(r"(?m)^ *- \[.*\$.*\$.*]\(#", first.markdown))
    second = render(first.markdown, POOL, outline=OUTLINE, lang="en")
    assert (second.markdown, second.citations) == (first.markdown, first.citations)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=settings.default.max_examples // 6)
@given(reports, markers, st.booleans(), st.integers(0, 5))
def test_rendering_an_edited_report_equals_rendering_the_edited_draft(style, form, draft, marker, link, which):
    def finish(text):
        return render(text, POOL, style=style, cite=form, link=link and form != "footnote", lang="en").markdown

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
