"""Which lists are a report's references, where each entry ends, and which entry a number means."""

import pytest
from rule_helpers import LIST, TREES, body, codes, expanded, finish, pages, pool, removed, short

from citations import load_sources, render
from citations.api import finish_markdown
from citations.parsing.positions import InputText
from citations.settings import Settings

TEXT = "Up.[2] Down.[1]\n\n"
ITEMS = "1. Ash <ash>\n2. Elm <elm>\n"
SWAPPED = "1. Elm <elm>\n2. Ash <ash>\n"
FINISHED = "Up.[1] Down.[2]\n\n## References\n\n"


@pytest.mark.parametrize(
    "entries",
    [
        *(f"{a}Ash <ash>\n{b}Elm <elm>" for a, b in [("1. ", "2. "), ("1. ", "1. "), ("1、", "2、"), ("(1) ", "(2) ")]),
        *(f"{form.format(1)} Ash <ash>\n{form.format(2)} Elm <elm>" for form in ("[{}]", "[{}].", "\\[{}]", "【{}】")),
        *(f"{form.format(1)} Ash <ash>\n{form.format(2)} Elm <elm>" for form in ("- [{}]", "> {}.", "**[{}]**")),
        "[1](<ash>) Ash\n\n[2](<elm>) Elm",
        "[2] Elm <elm>\n[1] Ash <ash>",
        "1. [2] Elm <elm>\n2. [1] Ash <ash>",
        "[1] Ash <ash><br>\n[2] Elm <elm>",
        '<a id="ref-1"></a>[1] Ash <ash>\n\n<a id="ref-2"></a>[2] Elm <elm>',
        "[1] Ash\n\n<ash>\n\n[2] Elm\n\n<elm>",
        "[1] Ash\n\n    <ash>\n\n[2] Elm\n\n    <elm>",
        "[1] Ash\n[2] Elm\n\n[1]: <ash>\n[2]: <elm>",
        "### Papers\n\n1. Ash <ash>\n\n### Sites\n\n2. Elm <elm>",
        "**Papers**\n[1] Ash <ash>\n**Sites**\n[2] Elm <elm>",
        "1. Ash <ash>\n\n---\n\n2. Elm <elm>",
    ],
)
def test_ways_to_write_entries(entries):
    assert short(finish(f"{TEXT}## References\n\n{entries}\n")) == FINISHED + SWAPPED


@pytest.mark.parametrize(
    "label",
    ["## 七、参考文献", "**References:**", "Sources:", "# Works Cited", "### 资料来源", "## Key Citations", "来源："],
)
def test_a_label_serves_as_the_heading(label):
    assert short(finish(f"{TEXT}{label}\n\n{ITEMS}")) == f"Up.[1] Down.[2]\n\n{label}\n\n{SWAPPED}"


@pytest.mark.parametrize(
    ("below", "counts"),
    [
        ("## References\n\n1. Ash\n2. Elm\n", True),
        ("## 参考文献 (References)\n\n1. Ash\n2. Elm\n", True),
        ("## Sources\n\n1. Ash\n2. Elm\n", False),
        ("## Sources\n\n1. Ash <ash>\n2. Elm\n", False),
        ("## Sources\n\n1. Ash 10.1000/ash\n2. Elm www.elm.example\n", True),
        (ITEMS, True),
        ("1. Ash\n2. Elm\n", False),
        ("[1] Ash <ash>\n[2] Elm <elm>\n", True),
        ("More words.\n[1] Ash <ash>\n[2] Elm <elm>\n", True),
        ("More words.\nSources:\n[1] Ash <ash>\n[2] Elm <elm>\n", True),
        ("> 1. Ash <ash>\n> 2. Elm <elm>\n", False),
        ("## References\n\nWe read these.\n\n1. Ash\n2. Elm\n", True),
        ("## References\n\nOne.\n\nTwo.\n\n1. Ash\n2. Elm\n", False),
        ("## References\n\n**Next**\n\n1. Ash\n2. Elm\n", False),
        ("## References\n\n### Books\n\n1. Ash\n2. Elm\n", True),
        ("[^1]: Ash <ash>\n[^2]: Elm <elm>\n", True),
        ("[^1]: Ash\n[^2]: Elm\n", False),
        ("[1]: <ash>\n[2]: <elm>\n", False),
        ("<!--\n\n## References\n\n1. Ash\n2. Elm\n\n-->\n", False),
    ],
)
def test_which_lists_count(below, counts):
    result = finish(TEXT + below)
    assert result.markdown.startswith("Up.[1] Down.[2]") == counts
    assert counts or short(result) == TEXT + below


def test_the_label_in_use_names_a_list():
    result = finish(f"{TEXT}## Reading\n\n1. Ash\n2. Elm\n", references_label="Reading")
    assert short(result) == "Up.[1] Down.[2]\n\n## Reading\n\n1. Elm\n2. Ash\n"


@pytest.mark.parametrize("text", [f"No citation.\n\n{ITEMS}", f"{ITEMS}\nBelow it.[1]\n", f"No citation.{LIST}"])
def test_a_list_that_nothing_cites_stays(text):
    assert short(finish(text)) == text


@pytest.mark.parametrize(
    "after",
    [
        "\nThanks for reading.\n",
        "\n## Appendix\n\n1. First\n2. Second\n",
        "\n### Limitations\n\n- One <oak>\n",
        "\n**Next**\n\n- Do this\n",
        "\n---\n\n- One <oak>\n",
        "\n> 1. Quoted <oak>\n",
        "\n### Plan\n\n1. First\n2. Second\n",
        "\n\n\n\n<oak>\n",
    ],
)
def test_what_follows_the_entries_stays_below_them(after):
    result = finish(f"{TEXT}## References\n\n{ITEMS}{after}")
    assert short(result).split() == (FINISHED + SWAPPED + after).split()


@pytest.mark.parametrize("footer", ["*Written by a model*", "Note: none of this is advice"])
def test_a_footer_is_no_part_of_the_last_entry(footer):
    assert short(finish(f"{TEXT}## References\n\n{ITEMS}{footer}\n")) == f"{FINISHED}{SWAPPED}\n{footer}\n"


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ("[1] Ash\nand more\n[2] Elm\n[Online] too", "1. Elm\n   [Online] too\n2. Ash\n   and more"),
        ("[1] Ash\n\nOld.\n\n[2] Elm\n\nNew.\n\nThanks.", "1. Elm\n\n   New.\n2. Ash\n\n   Old.\n\nThanks."),
        ("[1] Ash\n\nOld.\n\n[2] Elm\n\n- Next", "1. Elm\n2. Ash\n\n   Old.\n\n- Next"),
        ("[1] Ash\n\n[2] Elm\n\n  Tall.", "1. Elm\n\n   Tall.\n2. Ash"),
        ("[1] Ash\n\n[2] Elm\n\n    x  =  1", "1. Elm\n\n       x  =  1\n2. Ash"),
        ("1. Ash\n2. Elm\n\n\t   code", "1. Elm\n\n       code\n2. Ash"),
        ("[1] Ash `a\n[3] b`\n[2] Elm", "1. Elm\n2. Ash `a\n   [3] b`"),
        ("1. Ash `<ash>`\n2. Elm", "1. Elm\n2. Ash `<ash>`"),
        ("1. [404](<ash>)\n2. [2025](<elm>)", "1. [2025](<elm>)\n2. [404](<ash>)"),
        ("[1\\. Ash](<ash>)\n\n[2\\. Elm](<elm>)", "1. [Elm](<elm>)\n2. [Ash](<ash>)"),
        ("[1] **Ash** tree\n\n**[2] Elm** tree", "1. **Elm** tree\n2. **Ash** tree"),
    ],
)
def test_an_entry_moves_whole(entries, expected):
    finished = short(finish(f"{TEXT}## References\n\n{entries}\n"))
    assert finished.replace("\n\n", "\n") == f"{FINISHED}{expected}\n".replace("\n\n", "\n")


def test_a_definition_among_the_entries_is_not_lost():
    assert "[^n]: A note." in finish(f"{TEXT}## References\n\n{ITEMS}\n[^n]: A note.\n   > Quoted\n").markdown


@pytest.mark.parametrize(
    ("entry", "address", "title"),
    [
        ("Ash. https://t.example/a_(b).", "https://t.example/a_(b)", "Ash"),
        ("白蜡，https://t.example/潮汐（天文）/1。", "https://t.example/潮汐（天文）/1", "白蜡"),
        ("[Ash and ...](https://t.example/a)", "https://t.example/a", "Ash and ..."),
        ("www.t.example https://t.example/a", "https://t.example/a", "www.t.example"),
        ("Ash. doi:10.1000/ash", "https://doi.org/10.1000/ash", "Ash. doi"),
        ("[Ash](https://t.example/a#:~:text=two words)", "https://t.example/a", "Ash"),
        ("Ash, accessed May 2, 2025, https://t.example/a", "https://t.example/a", "Ash"),
        ("[Notes](notes.md) https://t.example/a", "https://t.example/a", "[Notes](notes.md)"),
    ],
)
def test_the_link_and_title_of_an_entry(entry, address, title):
    (citation,) = finish(f"Up.[1]\n\n## References\n\n1. {entry}\n").citations
    assert (citation.url, citation.title) == (address, title)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("[Ash](<ash>)", "Ash[EB/OL]. <ash>"),
        ("<ash>", "t.example[EB/OL]. <ash>"),
        ("Ash, accessed May 2, 2025, <ash>", "Ash[EB/OL]. [2025-05-02]. <ash>"),
        ("Ash, accessed on 2 May 2025, <ash>", "Ash[EB/OL]. [2025-05-02]. <ash>"),
        ("Ash, 访问时间为 十一月 2, 2025， <ash>", "Ash[EB/OL]. [2025-11-02]. <ash>"),
        ("Ash, 檢索日期：3月 2, 2025， <ash>", "Ash[EB/OL]. [2025-03-02]. <ash>"),
        ("[Ash](<ash>), a book", "[Ash](<ash>), a book"),
    ],
)
def test_a_style_formats_only_records(entry, expected):
    result = finish(f"Up.[1]\n\n## References\n\n1. {entry}\n", style="gbt7714")
    assert short(result).endswith(f"\n[1] {expected}\n")


def test_typed_numbers_count():
    assert pages(finish("Up.[4] Down.[3]\n\n## References\n\n1. <ash>\n3. <elm>\n4. <oak>\n")) == ["oak", "elm"]


def test_one_entry_may_have_several_numbers():
    result = finish("Up.[3] Down.[2] Flat.[1]\n\n## References\n\n[1] [3] Ash <ash>\n\n[2] Elm <elm>\n")
    assert (body(result), pages(result)) == ("Up.[1] Down.[2] Flat.[1]", ["ash", "elm"])


def test_entries_of_one_page_merge_unless_words_would_be_lost():
    entries = "\n\n## References\n\n1. Ash <ash>\n2. {} <ash>\n"
    assert body(finish(TEXT.strip() + entries.format("Ash"))) == "Up.[1] Down.[1]"
    assert body(finish(TEXT.strip() + entries.format("Roots"))) == "Up.[1] Down.[2]"


def test_a_merged_source_has_the_title_that_is_printed():
    (citation,) = finish(f"{TEXT}## References\n\n1. Ash <ash>\n2. Ash trees <ash>\n").citations
    assert citation.title == "Ash trees"


def test_uncited_entries_follow_without_numbers():
    result = finish(f"Up.[2]{LIST}")
    assert short(result).endswith("1. Elm <elm>\n\n**Other references**\n\n- Ash <ash>\n- Oak <oak>\n")
    assert [found.code for found in result.diagnostics] == ["reference_section"]


@pytest.mark.parametrize("label", ["Sources:\n", "## References\n\n", ""])
def test_a_thread_of_answers_gets_one_list(label):
    result = finish(f"Up.[1]\n\n{label}1. <ash>\n\n---\n\nDown.[1] Flat.[2]\n\n{label}1. <elm>\n2. <ash>\n")
    assert result.markdown.startswith("Up.[1]\n\n---\n\nDown.[2] Flat.[1]\n")
    assert pages(result) == ["ash", "elm"]


def test_steps_with_links_are_no_references():
    steps = "Do this:\n\n1. Open <oak>\n2. Open <yew>\n\nDone.[1]"
    assert body(finish(f"Up.[3]\n\n{steps}{LIST}")) == f"Up.[1]\n\n{steps}".replace("Done.[1]", "Done.[2]")


@pytest.mark.parametrize(
    "lists",
    [
        "## References\n\n1. <ash>\n\n## Sources\n\n1. <elm>\n",
        "## References\n\n### Papers\n\n1. <ash>\n\n### Sites\n\n1. <elm>\n",
        "## References\n\n**Papers**\n\n1. <ash>\n\n**Sites**\n\n1. <elm>\n",
        "Sources:\n\n### Papers\n\n1. <ash>\n\n### Sites\n\n1. <elm>\n",
        "**Papers**\n\n1. <ash>\n\n**Sites**\n\n1. <elm>\n",
        "## References\n\n[1] <ash>\n[1] <elm>\n",
    ],
)
def test_one_number_for_two_entries_blocks(lists):
    result = finish(f"Up.[1] Down.[1]\n\n{lists}")
    assert (short(result), codes(result)) == (f"Up.[1] Down.[1]\n\n{lists}", ["ambiguous_references"])


@pytest.mark.parametrize("names", [("一、中文文献", "二、英文文献"), ("（一）期刊", "（二）网页")])
def test_the_name_of_a_group_is_no_part_of_the_entry_above(names):
    result = finish(f"Up.[2] Down.[1]\n\n## References\n\n{names[0]}\n\n[1] <ash>\n\n{names[1]}\n\n[2] <elm>\n")
    assert removed(result) == list(names)


def test_a_paragraph_that_opens_with_citations_is_no_list():
    first = finish("[^ash][^elm] https://x.example/a", TREES)
    assert render(first.markdown, TREES).citations == first.citations


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Up.[^3] Down.[^1]{LIST}", "Up.[1] Down.[2]"),
        (f"Up.[3] Down.[^2]{LIST}", "Up.[1] Down.[^2]"),
        (f"Up.[^3] Down.[^9]{LIST}", "Up.[1] Down.[^9]"),
        ("Up.[^b] Down.[^a]\n\n[^a]: <ash>\n[^b]: <elm>\n", "Up.[1] Down.[2]"),
        ("Up.[^B]\n\n[^b]: <elm>\n", "Up.[1]"),
        ("Up.[^a] Note.[^n]\n\n[^a]: <ash>\n[^n]: Words.\n", "Up.[1] Note.[^n]\n\n[^n]: Words."),
        ("Up.[^a]\n\n[^a]: <ash>\n[^b]: <elm>\n", "Up.[1]\n\n[^b]: <elm>"),
        ("Up.[^n]\n\n[^n]: Words.[^a]\n[^a]: <ash>\n", "Up.[^n]\n\n[^n]: Words.[1]"),
        ("Up.[^n]\n\n[^n]: See [it][g].\n\n[g]: <ash>\n", "Up.[^n]\n\n[^n]: See [it][g].\n\n[g]: <ash>\n"),
        ("Up.[Ng2020] [Online]\n\n## References\n\n[Ng2020] Ash <ash>\n", "Up.[1] [Online]"),
        ("Up [Ng].\n\n## References\n\n- [Ng] Ash <ash>\n", "Up [1]."),
        ("Up.[^a]\n\n## References\n\n1. [^a] Ash\n\n[^a]: <ash>\n", "Up.[1]"),
    ],
)
def test_keys_find_definitions_and_entries(text, expected):
    assert body(render(expanded(text))) == expected


def test_an_entry_may_cite():
    result = finish("Up.[^a]\n\n[^a]: Ash <ash> after[^b]\n[^b]: Elm <elm>\n")
    assert short(result).endswith("1. Ash <ash> after[2]\n2. Elm <elm>\n")


@pytest.mark.parametrize(
    ("entry", "names_it"),
    [
        ("Any words <ash>", True),
        ("[^ash] Any words", True),
        ("<ash> doi:10.1000/other", True),
        ("<ash> and <elm>", False),
        ("<ash> and <yew>", False),
        ("Ash", False),
    ],
)
def test_an_entry_is_the_given_source_that_it_names(entry, names_it):
    result = finish(f"Up.[1] Down.[^elm]\n\n## References\n\n1. {entry}\n", TREES)
    assert body(result) == ("Up.[1] Down.[2]" if names_it else "Up.[^1] Down.[1]")
    assert codes(result) == ([] if names_it else ["orphan_citation"])


def test_a_source_without_a_link_is_known_by_its_text():
    sources = load_sources([{"id": "book", "title": "Roots"}])
    assert short(finish("Up.[^book]\n", sources)) == "Up.[1]\n\n## References\n\n1. Roots\n"


@pytest.mark.parametrize(
    ("section", "expected"),
    [
        ("## References\n\n## Appendix\n", "## References\n\n1. [Ash](<ash>)\n\n## Appendix\n"),
        ("## Sources\n\n## Appendix\n", "## Sources\n\n1. [Ash](<ash>)\n\n## Appendix\n"),
        ("## References\n\nSee below.\n", "## References\n\nSee below.\n\n1. [Ash](<ash>)\n"),
        ("## Sources\n\nWe asked.\n", "## Sources\n\nWe asked.\n\n## References\n\n1. [Ash](<ash>)\n"),
        ("Sources:\n\n## End\n", "Sources:\n\n## End\n\n## References\n\n1. [Ash](<ash>)\n"),
        ("## References\n\n- <ash>\n\n**Sites**\n\n- <elm>\n", "## References\n\n1. [Ash](<ash>)\n"),
        ("Sources:\n\n- <elm>\n\n## References\n", "Sources:\n\n- <elm>\n\n## References\n\n1. [Ash](<ash>)\n"),
        (
            "## References\n\nNg, A. (2020). Roots.\n\nThat is all.\n",
            "## References\n\n1. [Ash](<ash>)\n\n**Other references**\n\n- Ng, A. (2020). Roots.\n\nThat is all.\n",
        ),
        ("## References\n\n- <ash>\n\n**Plan**\n\n- Go\n", "## References\n\n1. [Ash](<ash>)\n\n**Plan**\n\n- Go\n"),
        ("## References\n\n- <ash>\n\n---\n\n- <elm>\n", "## References\n\n1. [Ash](<ash>)\n\n---\n\n- <elm>\n"),
    ],
)
def test_the_bibliography_takes_the_place_of_the_drafts_section(section, expected):
    assert short(finish(f"Up.[^ash]\n\n{section}", TREES)) == f"Up.[1]\n\n{expected}"


def test_chapters_get_one_heading_of_their_own():
    texts = [InputText(expanded(f"Up.[1]\n\n#### Sources\n\n1. <{name}>\n"), name) for name in ("ash", "elm")]
    result = finish_markdown(texts, Settings(None, {}))
    assert short(result) == "Up.[1]\n\nUp.[2]\n\n## References\n\n1. <ash>\n2. <elm>\n"


def test_a_weak_label_goes_if_the_next_run_would_not_know_it():
    sources = load_sources([{"id": "book", "title": "Roots"}])
    result = finish("Up.[^book]\n\n## Sources\n", sources)
    assert (short(result), removed(result)) == ("Up.[1]\n\n## References\n\n1. Roots\n", ["## Sources"])


def test_without_a_bibliography_the_list_goes_and_is_quoted():
    result = render(expanded("Up.[1]\n\n## References\n\n1. Ash <ash>\n"), bibliography=False)
    assert (result.markdown.strip(), removed(result)) == ("Up.[1]", ["## References", expanded("1. Ash <ash>")])


def test_sources_with_numbers_for_ids_are_the_list():
    result = finish("Up.[3] Down.[1]", pool("1", "2", "3"))
    assert (body(result), pages(result)) == ("Up.[1] Down.[2]", ["3", "1"])


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        ("Up.[1]\n\n## References\n\n1. Ash https://ann:sesame@t.example/ash\n", None),
        ("Up.[1]\n\n## References\n\n1. <ash>\n2. [Elm](https://ann:sesame@t.example/elm)\n", None),
        ("Up.[^ash]\n\n[^ash]: https://ann:sesame@t.example/ash\n", TREES),
        ("Up.[^ash](https://ann:sesame@t.example/ash)", TREES),
    ],
)
def test_a_password_in_the_report_reaches_nothing_generated(text, sources):
    result = finish(text, sources)
    assert "sesame" not in f"{result.markdown} {result.citations} {result.diagnostics}"
    assert sources or removed(result) == ["removed the password from this entry's URL"]


@pytest.mark.parametrize("words", range(8, 14))
def test_no_diagnostic_quotes_a_password(words):
    result = finish(f"Up ([A](https://ann:sesame@x.example/a)){' so' * words}.[^yew]", TREES)
    assert {"unknown_link", "orphan_citation"} <= set(codes(result))
    assert "ame@" not in str(result.diagnostics)
