"""Reports that once were delivered wrong. Each is now right, or is blocked on every run."""

import pytest
from rule_helpers import LIST, TREES, body, codes, expanded, finish, pages, pool, short

from citations import load_sources, render
from citations.api import finish_markdown
from citations.parsing.positions import InputText
from citations.settings import Settings

YEW = "Yew.[1]\n\n## References\n\n1. Yew <yew>\n"
NUMBERED = "Ash.[1] Elm.[2] Oak.[3]"


def joined(*texts, sources=None, **options):
    chapters = [InputText(expanded(text), f"{position}.md") for position, text in enumerate(texts)]
    return finish_markdown(chapters, Settings(sources, options))


def blocked(text, sources=None, **options):
    """Return the first run's result, if that is blocked and so is a second run on its output."""
    first = render(expanded(text), sources, **options)
    assert (first.verdict, render(first.markdown, sources, **options).verdict) == ("block", "block")
    return first


def indexes(result):
    return [citation.index for citation in result.citations]


@pytest.mark.parametrize(
    "unread",
    [
        "It rose (4).",
        "It rose (see 4).",
        "文献4指出。",
        "It rose.4 Then",
        "Up<sup>4</sup>",
        "\\[4\\]",
        "[3-4]",
        "$x^{[4]}$",
    ],
)
def test_a_number_without_an_entry_is_given_to_no_source(unread):
    result = joined(f"{NUMBERED} {unread}{LIST}", YEW)
    assert (indexes(result), result.verdict) == ([1, 2, 3, 5], "warn")
    assert render(result.markdown).markdown == result.markdown


def test_a_number_within_a_sentence_is_prose_unless_entries_are_cited_so():
    assert indexes(joined(f"{NUMBERED} The (4) ask [GPT-4] of equation (4).{LIST}", YEW)) == [1, 2, 3, 4]
    assert indexes(joined(f"{NUMBERED} Ng (3) and Roe (4) agree.{LIST}", YEW)) == [1, 2, 3, 5]


def test_nor_is_it_when_the_list_is_renumbered():
    result = finish("Ash.[1] Oak.[3] It fell (2).\n\n## References\n\n1. <ash>\n3. <oak>\n")
    assert indexes(result) == [1, 3]


def test_nor_is_that_of_a_chapter_which_lost_its_list():
    assert indexes(joined("It rose.1 Then", YEW)) == [2]


@pytest.mark.parametrize(("other", "options"), [(f"Oak.[3] [see 2]{LIST}", {}), (YEW, {"style": "ieee"})])
def test_it_blocks_where_it_cannot_be_skipped(other, options):
    result = joined("Ash.[1] It fell (2).\n\n## References\n\n1. Ash <ash>\n", other, **options)
    assert (codes(result), result.citations) == (["stale_number"], [])


def test_the_order_can_be_asked_for_all_the_same():
    result = joined(f"{NUMBERED} It rose (4).{LIST}", YEW, numbers="order")
    assert (indexes(result), codes(result)) == ([1, 2, 3, 4], ["skipped_marker"])


def test_numbers_in_the_prose_of_a_keyed_report_are_prose():
    text = "Up.[^ash] It has two causes (2). See step 3.[^elm]"
    assert (indexes(finish(text, TREES)), codes(finish(text, TREES))) == ([1, 2], [])
    assert codes(finish("Up.[^ash] We saw 1, then had 1.", TREES)) == []
    result = joined(f"{text}\n\n[^ash]: <ash>\n[^elm]: <elm>\n", YEW)
    assert (indexes(result), codes(result)) == ([1, 2, 3], [])


@pytest.mark.parametrize(
    ("written", "respelled"),
    [("[see 2]", "[^see 2]"), ("[文献1、2]", "[^文献1、2]"), ("〔2〕", "[^2]"), ("[doc1]", "[^doc1]")],
)
def test_a_number_with_words_does_not_pass_for_a_citation(written, respelled):
    assert body(blocked(f"Up.[^ash][^elm] Down {written}.", TREES)) == f"Up.[1][2] Down {respelled}."


def test_it_is_dead_in_a_report_that_cites_by_number():
    assert codes(blocked(f"{NUMBERED} [see 9]{LIST}")) == ["literal_number"]
    assert body(finish(f"{NUMBERED} [see 9].{LIST}", drop_unresolved=True)) == f"{NUMBERED}."


def test_notes_keep_their_numbers_if_the_text_names_one():
    assert body(finish("Up.[^2] Down.[^1] See note 2.\n\n[^1]: <ash>\n[^2]: <elm>\n")) == "Up.[2] Down.[1] See note 2."


@pytest.mark.parametrize("prose", ["See Note 2 of the accounts.", "Open source 2 years ago.", "数据来源：2 家公司。"])
def test_other_words_before_a_number_name_no_note(prose):
    assert body(finish(f"Up.[^2] Down.[^1] {prose}\n\n[^1]: <ash>\n[^2]: <elm>\n")) == f"Up.[1] Down.[2] {prose}"


def test_the_number_of_a_decree_is_prose():
    result = finish("依据府令〔2〕号和〔1〕12号。[^ash][^elm]", TREES)
    assert (body(result), codes(result)) == ("依据府令〔2〕号和〔1〕12号。[1][2]", [])


def test_pandoc_citations_without_a_library_are_reported():
    assert codes(render("Up [@ng2020].")) == ["no_citations"]
    assert codes(render("Write `[@ng2020]`, and ask [@bob].")) == []


@pytest.mark.parametrize("text", ["得以实现2。又上升1，终于回落3。", "It rose 2. It fell 1, twice 3."])
def test_a_chapter_that_cites_by_bare_numbers_keeps_them(text):
    result = joined("Yew.[1] " * 5 + YEW, text + LIST)
    assert pages(result) == ["ash", "elm", "oak", "yew"]
    assert render(result.markdown).markdown == result.markdown


@pytest.mark.parametrize("text", ["Up [@bob].", "Up[^ash] [@ng2020].", "Up[^ash] [@ng, p. 4].", "Up [@ash] [@bob]."])
def test_a_pandoc_citation_that_leads_nowhere_blocks(text):
    assert "orphan_citation" in codes(blocked(text, TREES))


def test_so_does_any_beside_a_library(tmp_path):
    library = tmp_path / "library.bib"
    library.write_text("@book{ng, title={Tides}}")
    assert codes(blocked("Up[^ng] [@roe].", load_sources([library]))) == ["orphan_citation"]


@pytest.mark.parametrize(
    "text", ["Ask [@bob].", "Use [@trees/ash].", "Ask [@bob2020].\n\n[@bob2020]: <yew>", "Ask [@ash](<yew>)."]
)
def test_a_mention_or_a_package_is_prose(text):
    assert body(finish(f"Up.[^elm] {text}", TREES)) == f"Up.[1] {text}"
    assert render(text).markdown == text


@pytest.mark.parametrize("text", ["[^ash] <yew>", "[^ash] Yew\n\n<yew>", "- <oak>\n[^ash] <yew>", "Tools:\n\n1. <yew>"])
def test_a_second_run_takes_no_line_of_the_text_for_its_list(text):
    first = finish(f"Up.[^ash]\n\n{text}", TREES)
    assert codes(render(first.markdown, TREES)) == []
    assert pages(render(first.markdown)) == ["ash"]


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        ("Up.[^1](<yew>)\n\n[^1]: <ash>", None),
        ("Up.[[^ash]](<yew>)", TREES),
        ('Up.<a href="<yew>">[^ash]</a>', TREES),
    ],
)
def test_no_other_page_hides_under_a_number(text, sources):
    assert "link_mismatch" in codes(blocked(text, sources))


@pytest.mark.parametrize(
    "text",
    [
        "Up.[2] Down.[1]\n\n**Links**\n\n1. <yew>\n2. <oak>\n\nFlat.[1]",
        "Up.[2]\n\n## Links\n\n1. <yew>\n2. <oak>\n\n# Part two\n\nDown.[1]",
    ],
)
def test_a_plain_list_that_fits_the_text_above_it_is_a_rival(text):
    assert set(codes(blocked(text + LIST))) == {"ambiguous_references"}


def test_one_that_only_might_fit_keeps_the_numbers():
    text = "Up.[2]\n\n## Tools\n\n1. <yew>\n2. <oak>\n\n## More\n\nDown.[1]"
    result = finish(text + LIST)
    assert (body(result), codes(result)) == (text, ["numbers_kept"])
    assert body(finish(text.replace("[2]", "[3]") + LIST)).startswith("Up.[1]")


@pytest.mark.parametrize("end", ["", "\n\n---"])
def test_one_with_no_citation_below_it_is_text_and_the_numbers_are_kept(end):
    text = f"Up.[2] Down.[1]\n\n## Tools\n\n1. <yew>\n2. <oak>{end}"
    result = finish(text + LIST)
    assert (body(result), codes(result)) == (text, ["numbers_kept"])


def test_each_answer_of_a_thread_has_its_own_link_definitions():
    answer = "Up ([site][1]). Down ([site][1]).\n\n[1]: <{}>\n\n"
    result = finish(answer.format("ash") + answer.format("elm"))
    assert (body(result), pages(result)) == ("Up [1]. Down [1].\n\nUp [2]. Down [2].", ["ash", "elm"])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Up ([^zz]; [^ash]).", "Up ([1])."),
        ("Up ([^ash], [^zz]).", "Up ([1])."),
        ("Up ([^ash]; [^zz]; [^yy]; [^elm]).", "Up ([1]; [2])."),
        ("上升[^zz]、[^ash]。", "上升[1]。"),
        ("It rose[^zz], [^ash] says.", "It rose, [1] says."),
    ],
)
def test_a_dropped_marker_takes_its_separator_along(text, left):
    assert body(finish(text, TREES, drop_unresolved=True)) == left


@pytest.mark.parametrize("text", ["", " \n", "<think>\nFirst a plan.", "First a plan.\n</think>\n"])
def test_an_empty_draft_blocks_if_sources_were_given(text):
    assert codes(blocked(text, TREES)) == ["no_citations"]
    assert render(text).verdict == "pass"


@pytest.mark.parametrize(
    "reasoning", ["Use[^elm].\n\nPlan\n</think>\n\n", "用[^elm]。</think>", "- a[^elm]. </think>\n\n"]
)
def test_reasoning_without_its_opening_tag_cites_nothing(reasoning):
    assert body(finish(f"{reasoning}Up.[^ash]", TREES)) == f"{reasoning}Up.[1]"


def test_below_a_heading_nothing_tells_where_reasoning_began():
    result = blocked("# Tides\n\nUp.[^elm]\n\n</think>\n\nDown.[^ash]", TREES)
    assert (codes(result), pages(result)) == (["foreign_marker"], ["elm", "ash"])


def test_our_comment_does_not_close_a_stray_opener():
    first = finish("1. <yew>\n   <!--\n\nUp.[^elm]", TREES)
    second = render(first.markdown, TREES)
    assert (second.markdown, second.citations) == (first.markdown, first.citations)


def test_reasoning_that_names_its_own_tag_still_ends():
    reasoning = "<think>\nDo not print `<think>`.\n\nUse[^elm].\n</think>\n\n"
    assert body(finish(f"{reasoning}Up.[^ash]", TREES)) == f"{reasoning}Up.[1]"


def test_the_summary_goes_below_such_reasoning():
    result = finish("Plan.\n</think>\n\nUp.", TREES, outline={"L0_draft": {"key_findings": ["Ash[^ash]"]}})
    assert result.markdown.startswith("Plan.\n</think>\n\n> **")


@pytest.mark.parametrize(
    "naming",
    ["It ends with </think> there.", "</think> 表示结束。", "标记是</think>", "`a`\n`</think>`", "```\n</think>\n```"],
)
def test_a_closing_tag_that_is_only_named_hides_nothing(naming):
    assert pages(finish(f"Up.[^elm]\n\n{naming}\n\nUp.[^ash]", TREES)) == ["elm", "ash"]


LABELLED = "\n\n## References\n\n[S1] Ash <ash>\n[S2] Elm <elm>\n"


@pytest.mark.parametrize("sources", [None, TREES])
def test_the_labels_of_entries_cite_alone_or_in_a_series(sources):
    assert body(finish(f"Up.[S2] Down.[S1, S2]{LABELLED}", sources)) == "Up.[1] Down.[2][1]"


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        (f"Up.[S1] Down.[S3]{LABELLED}", None),
        (f"Up.[S1] Down.[S2]{LABELLED}", pool("ash")),
        ("Up.[doc_1] Down.[doc_7]", pool("doc_1")),
        ("Up.[oak_2024, yew_2020]", TREES),
        ("Up.[^1]\n\n[^1]: https://t.example/2", pool("1", "2")),
        ("Up.[1]\n\n## References\n\n1. [^ash] Elm <elm>", TREES),
        ("Up.[1]\n\n## References\n\n1. [^ash][^elm] Both", TREES),
        (f"{NUMBERED} Yew.[[7]](#ref-7){LIST}", None),
        *(
            (f"Up.[^elm] Down {dead}", TREES)
            for dead in ("[d1.c1]", "[来源: ash]", "[cite: ghost_2024]", "\\cite{ng}", "[＾ash]")
        ),
        *((f"Up {dead}", None) for dead in ("[3†source]", "【F:a.py†L1-L3】", "(turn0search1)", "[page:3]")),
    ],
)
def test_what_leads_nowhere_or_two_ways_blocks(text, sources):
    blocked(text, sources)


@pytest.mark.parametrize("secret", ["?api_key=hunter", "#access_token=hunter"])
def test_a_secret_parameter_leaves_an_entry(secret):
    assert short(finish(f"Up.[^a]\n\n[^a]: <ash>{secret}")).endswith("1. <ash>\n")
