"""What each marker means, in every dialect, and what is said about one that leads nowhere."""

import pytest
from rule_helpers import LIST, TREES, body, codes, expanded, finish, pages, pool, removed, short, url

from citations import load_sources, render


@pytest.mark.parametrize(
    ("text", "expected", "found"),
    [
        ("Up.[^elm][^ash][^ELM]", "Up.[1][2]", []),
        ("Up.[^ash, ^yew]", "Up.[1][^yew]", ["orphan_citation"]),
        ("Up.[src_007, src_008]", "Up.[1][src_008]", ["orphan_citation"]),
        ("Up.[^ash, ^yew, p. 4]", "Up.[1][^yew, p. 4]", ["orphan_citation"]),
        ("Up.[^ash, p. 4][^ash, p. 5][^elm]", "Up.[1] (p. 4); [1] (p. 5); [2]", []),
        ("Up.[oak_2024] [ash] [oak_1999]", "Up.[1] [ash] [oak_1999]", []),
        ("Up.[^ash] [^@] [^-] [^Ng 2020]", "Up.[1] [^@] [^-] [^Ng 2020]", ["orphan_citation"]),
        ("Up.[^ash] [^d1.c1]", "Up.[1] [^d1.c1]", ["unresolved_claim"]),
        ("Up.[^ash] [^elm) (src_008) [^yew (^yew)", "Up.[1] [^elm) (src_008) [^yew (^yew)", ["malformed_marker"] * 3),
        ("Costs $5[@ash]$.", "Costs $5[1]$.", []),
        ("Up [see @ash, p. 4; @elm], as @ash says to @bob.", "Up see [1] (p. 4); [2], as [1] says to @bob.", []),
        ("Up.[^ash] Ask [@bob].", "Up.[1] Ask [@bob].", []),
        ("Up [@ash] [@bob].", "Up [1] [@bob].", ["orphan_citation"]),
        ("Up.[^ash](<ash>)", "Up.[[1]](<ash>)", []),
        ("Up.[^elm] Down.[^ash](<elm>)", "Up.[1] Down.[^ash](<elm>)", ["link_mismatch"]),
        ("Costs $5[^ash] (in US$), $a[^yew]b$ and $x[1]$.", "Costs $5[1] (in US$), $a[^yew]b$ and $x[1]$.", []),
        ("Up.[^ash]\n\n[^ash]: Old.\nProse.", "Up.[1]\n\nProse.", []),
        ("Up.[^ash]\n\n[^spare]: Old.[^elm]", "Up.[1]", []),
        ("Up.[^ash][^yew]\n\n[^yew]: <yew>", "Up.[1][^yew]\n\n[^yew]: <yew>", ["orphan_citation"]),
        ("Up.[^ash] ([Yew](<yew>))", "Up.[1] ([Yew](<yew>))", ["unknown_link"]),
        ("Up ([A](<ash>); [E](<elm>)). Down ([Y](<yew>)).", "Up [1][2]. Down ([Y](<yew>)).", ["unknown_link"]),
        ("Up.[(7)](<elm>)", "Up.[1]", []),
        ("Up.[^ash] Down.[(7)](<yew>)", "Up.[1] Down.[(7)](<yew>)", ["unknown_link"]),
        ("<think>\n[^elm]\n</think>\n\nUp.[^ash]", "<think>\n[^elm]\n</think>\n\nUp.[1]", ["skipped_marker"]),
        (
            '<i style="visibility:hidden">[^elm]</i>[^ash]',
            '<i style="visibility:hidden">[^elm]</i>[1]',
            ["skipped_marker"],
        ),
        ("Nothing.", "Nothing.", ["no_citations"]),
    ],
)
def test_with_sources(text, expected, found):
    result = render(expanded(text), TREES)
    assert (body(result), codes(result)) == (expected, found)


@pytest.mark.parametrize(
    ("text", "expected", "verdict"),
    [
        ("Up.[^ash] Down.[1]", "Up.[1] Down.[^1]", "block"),
        ("Up.[^ash] Down.[7]", "Up.[1] Down.[7]", "warn"),
        ("Up.[^ash] Ages [1-5].", "Up.[1] Ages \\[1-5].", "warn"),
        ("Up.[^ash] Ages [38-52], [0], [2024].", "Up.[1] Ages [38-52], [0], [2024].", "pass"),
        ("Up.[^ash] Issue [1](https://x.example/1)", "Up.[1] Issue [1](https://x.example/1)", "warn"),
        ("Up.[^ash] Issue [7](https://x.example/7)", "Up.[1] Issue [7](https://x.example/7)", "pass"),
        ("Up.[^ash] 10<sup>1</sup> \\[1\\]", "Up.[1] 10<sup>1</sup> \\[1\\]", "pass"),
    ],
)
def test_a_bare_number_does_not_pass_for_a_citation(text, expected, verdict):
    result = render(text, TREES)
    assert (body(result), result.verdict) == (expected, verdict)


FIVE = "A.[1] B.[2] C.[3] D.[4] E.[5]"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("A.[1] B.[2] C.[3] D.[4]", "warn"),
        (FIVE, "block"),
        (FIVE.replace("[", "\\[").replace("]", "\\]"), "block"),
        (f"{FIVE}\n\n[1] One\n\n[2] Two", "warn"),
        (f"{FIVE}\n\n```rust\n[1] let a = [2] 5;\n```", "warn"),
        (f"{FIVE}\n\n```rust\nlet a = 5; // [1]\n```", "block"),
        (f"{FIVE}\n\n[1]: https://x.example", "warn"),
        (" ".join(["python[23]-dev"] * 5), "warn"),
        (" ".join(["[1, 2]"] * 5), "pass"),
        (f"Up.[1] Down.[9]{LIST}", "block"),
        (f"Up.[1] Down.[8, 9]{LIST}", "warn"),
        (f"Up.[1] Down.[1, 9]{LIST}", "block"),
        (f'It <qwen:cite id="id_9">rose</qwen:cite>.{LIST}', "block"),
        ("【1】 Mix it.", "warn"),
        ("Take x[[1]] from it.", "warn"),
        ("It rose[[1]].", "block"),
        ("Up.[src_001]", "warn"),
        ("Up.[src_dir]", "pass"),
        ("Up.[src_001] Down.[^a]\n\n[^a]: <ash>", "block"),
        ("Up.[^n]\n\n- [^n]: A note in a list.", "pass"),
        ("Up.[^a]\n\n[^a]: <ash>\n[^a]: <elm>", "block"),
        ("Up.[^a]\n\n[^a]: <ash>\n[^a]: <ash>", "pass"),
    ],
)
def test_without_sources(text, verdict):
    assert render(expanded(text)).verdict == verdict


@pytest.mark.parametrize(
    ("dialect", "text", "expected"),
    [
        *(("numbers", f"Up.{form}", "Up.[1]") for form in ("[3]", "[[3]]", "【3】", "[cite: 3]", "[citation:3]")),
        *(("numbers", f"Up.{form}", "Up.[1]") for form in ("[reference:3]", "[ID:3]", "[Source 3]")),
        ("numbers", "Up.[3] Down.[1-3]", "Up.[1] Down.[2][3][1]"),
        ("numbers", "Up.[3, 第5页]", "Up.[1] (第5页)"),
        ("escaped", "Up.\\[3\\]", "Up.[1]"),
        ("escaped", "Up.<sup>3</sup>", "Up.[1]"),
        *(("linked", f"Up.[{form}](<oak>)", "Up.[1]") for form in ("\\[3\\]", "\\[3\\]\\[4\\]", "(3)", "(1)", "3")),
        ("linked", "Up.[[3]](<oak>)", "Up.[[1]](<oak>)"),
        ("linked", "Up.[(3)](<oak>#:~:text=it rose)", "Up.[[1]](<oak>#:~:text=it%20rose)"),
        ("links", "Up ([Oak](<oak>)). Down ([Ash](<ash>); [Oak](<oak>)).", "Up [1]. Down [2][1]."),
        ("tags", 'Up <qwen:cite id="id_3">it says[7]</qwen:cite>.', "Up it says[1]."),
    ],
)
def test_dialects(dialect, text, expected):
    result = finish(text + LIST)
    assert (body(result), pages(result)[0], result.dialects, codes(result)) == (expected, "oak", (dialect,), [])


@pytest.mark.parametrize(
    "references",
    [
        "## References\n\n1. Ash, accessed May 2, 2025, <ash>\n2. Elm, accessed May 2, 2025, <elm>\n",
        "#### **引用的著作**\n\n> 1. Ash, [<ash>](<ash>)  \n> 2. Elm, [<elm>](<elm>)\n",
    ],
)
def test_geminis_digits_keep_their_numbers(references):
    result = finish(f"It rose.2 GPT-4.1 上升 2。\n\n{references}")
    assert result.markdown.startswith("It rose.[2] GPT-4.1 上升 [2]。\n")
    assert pages(result) == ["ash", "elm"]


def test_digits_cite_another_list_only_if_there_are_three():
    assert short(finish(f"It rose.2 It fell.1{LIST}")) == f"It rose.2 It fell.1{LIST}"
    assert body(finish(f"It rose.2 It fell.1 It rose.3{LIST}")) == "It rose.[2] It fell.[1] It rose.[3]"


LINKS = "Up ([Ash](<ash>)). Down ([Elm](<elm>)). Flat ([Ash](<ash>?utm_source=x))."


@pytest.mark.parametrize(
    ("text", "options", "cited"),
    [
        (LINKS, {}, ["ash", "elm"]),
        (LINKS + " [a](#a)" * 4 + " [b](b.md)" * 3, {}, ["ash", "elm"]),
        (LINKS + " [b](b.md)" * 4, {}, []),
        (LINKS, {"no_dialects": ["links"]}, []),
        ("Up ([Ash](<ash>)).", {}, []),
        ("Up ([Ash](<ash>)).", {"dialects": ["links"]}, ["ash"]),
        ("Up.[(1)](<ash>) Down.[(2)](<elm>)", {}, []),
        ("Up.[(1)](<ash>) Down.[(2)](<elm>) Flat.[(3)](<ash>)", {}, ["ash", "elm"]),
        ("Fixes [1](<ash>), [2](<elm>) and [3](<oak>).", {}, []),
        ("Up.[1](<ash>)\n\n## References\n\n1. Ash\n", {}, [""]),
    ],
)
def test_when_links_cite(text, options, cited):
    assert pages(render(expanded(text), **options)) == cited


def test_a_links_text_is_quoted_unless_its_entry_prints_it():
    assert removed(finish(LINKS.replace("Flat ([Ash]", "Flat ([Roots]"))) == [f"[Roots]({url('ash')}?utm_source=x)"]


def test_a_bare_entry_takes_the_title_that_a_link_gives_its_page():
    assert short(finish(f"{LINKS}[^1]\n\n[^1]: <elm>\n")).endswith("1. [Ash](<ash>)\n2. [Elm](<elm>)\n")


def test_link_definitions_that_only_citations_used_go():
    result = finish('A ([t][1]). B ([t][2]). C ([t][1]). See [it][2].\n\n[1]: <ash> "Ash"\n[2]: <elm> "Elm"\n')
    assert body(result) == 'A [1]. B [2\\]. C [1]. See [it][2].\n\n[2]: <elm> "Elm"'


def test_a_repeated_citations_other_passage_is_quoted():
    result = finish(f"Up.[(1)](<ash>#a)[(1)](<ash>#a)[(1)](<ash>#b){LIST}")
    assert (body(result), removed(result)) == ("Up.[[1]](<ash>#a)", [f"a repeated citation's link, {url('ash')}#b"])


def test_perplexitys_hidden_markers_become_other_references():
    result = finish('Up.[^1]\n\n<span style="display:none">[^2]</span>\n\n[^1]: <ash>\n[^2]: <elm>\n')
    assert short(result) == "Up.[1]\n\n## References\n\n1. <ash>\n\n**Other references**\n\n- <elm>\n"


@pytest.mark.parametrize(
    ("token", "advice"),
    [
        ("\ue200cite\ue202turn0search1\ue201", "Word file"),
        ("【12†L1-L9】", "Word file"),
        ("[cite: 4]", "Google Docs"),
        ("[span_0](start_span)", "Google Docs"),
        ("[attached_file:1]", "as Markdown"),
        ('<grok-card data-id="a1" data-type="citation_card"></grok-card>', "list of sources"),
    ],
)
def test_a_dead_token_blocks_or_is_dropped(token, advice):
    (found,) = finish(f"It rose {token}.").diagnostics
    assert (found.code, found.severity, found.column) == ("foreign_marker", "error", 9)
    assert advice in found.message
    dropped = finish(f"It rose {token}.", drop_unresolved=True)
    assert (dropped.markdown, dropped.verdict) == ("It rose.", "warn")


@pytest.mark.parametrize(
    ("marker", "goes"), [("[^yew]", True), ("(src_008)", True), ("[1]", True), ("(src_007)", False), ("[^yew", False)]
)
def test_only_what_leads_nowhere_is_dropped(marker, goes):
    result = finish(f"Up.[^ash] Down {marker} now.", TREES, drop_unresolved=True)
    expected = ("Up.[1] Down now.", "warn") if goes else (f"Up.[1] Down {marker} now.", "block")
    assert (body(result), result.verdict) == expected


@pytest.mark.parametrize(
    ("text", "sources", "advice"),
    [
        ("[^oak_2025]", TREES, "did you mean oak_2024 (“Oak_2024”)?"),
        ("[src_7]", TREES, "did you mean src_007"),
        ("[src_008]", TREES, "cite a source's key, or remove the marker"),
        ("[^ash)", TREES, "write [^ash]"),
        ("(src_007)", TREES, "write [src_007]"),
        ("[^ash](<elm>)", TREES, f"its source is at {url('ash')}"),
        ("[^roots]\n\n[^root]: Words.", None, "did you mean root?"),
        ("[^yew]", None, "no sources were given (-s)"),
        (f"[1] and [^2]{LIST}", None, "write [2] to cite entry 2"),
        (f"[1] and [9]{LIST}", None, "Add its entry"),
        (FIVE, None, "under a References heading"),
        ("\n\n```\n[^ash]\n```", TREES, "Is the draft all one fence?"),
    ],
)
def test_an_error_says_what_to_do(text, sources, advice):
    errors = [found for found in render(expanded(f"Up {text}"), sources).diagnostics if found.severity == "error"]
    assert advice in errors[0].message


def test_one_id_for_two_sources_blocks():
    sources = load_sources([{"id": name, "url": url(page)} for name in ("tree", "1") for page in (name, f"{name}b")])
    for text in ("Up.[^tree]", "Up.[1]"):
        assert "ambiguous_key" in codes(render(text, sources))


def test_a_key_may_hold_a_comma():
    assert body(finish("Up.[^Ng, 2020]", load_sources([{"id": "Ng, 2020", "url": url("ash")}]))) == "Up.[1]"


def test_an_unknown_key_may_stay_a_footnote():
    result = finish("Up.[^ash][^n]\n\n[^n]: Words.", TREES, keep_footnotes=True)
    assert (body(result), codes(result)) == ("Up.[1][^n]\n\n[^n]: Words.", [])


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("range", "Up.[1-3] Down.[1] (p. 4); [2]\n\n## References\n\n1. "),
        ("key", "Up.[ash][elm][src_007] Down.[ash] (p. 4); [elm]\n\n## References\n\n[ash] "),
        ("footnote", "Up.[^ash][^elm][^src_007] Down.[^ash] (p. 4); [^elm]\n\n[^ash]: "),
    ],
)
def test_forms_of_citation(form, expected):
    assert finish("Up.[^ash][^elm][src_007] Down.[^ash, p. 4][^elm]", TREES, cite=form).markdown.startswith(expected)


def test_a_long_range_stays_a_range():
    assert body(finish("Up.[1-21] Down.[1-2]", pool(*map(str, range(1, 22))))) == "Up.[1-21] Down.[1][2]"


def test_a_csl_citation_is_set_off_from_a_latin_word():
    pytest.importorskip("pypandoc")
    sources = load_sources([{"id": "ng", "type": "book", "title": "Roots", "author": [{"family": "Ng"}]}])
    result = render("It rose[^ng], **fell**[^ng], rose [^ng] and 上升[^ng]。", sources, style="apa", lang="en")
    assert body(result) == "It rose (Ng, n.d.), **fell** (Ng, n.d.), rose (Ng, n.d.) and 上升(Ng, n.d.)。"
    assert body(render("It rose[^ng].", sources, style="ieee")) == "It rose[1]."


@pytest.mark.parametrize(
    "block",
    ["| a |\n|-|\n| <think> |", "# <think> tags", "- <think> opens", "- <think>", "> <think>", "<p><think></p>"],
)
def test_a_think_tag_that_is_only_named_hides_nothing(block):
    assert body(render(f"{block}\n\nUp.[^ash]", TREES)) == f"{block}\n\nUp.[1]"


@pytest.mark.parametrize("opening", ["<think>", "<think>Perhaps", "<think>Perhaps\n---"])
def test_reasoning_that_never_ends_hides_the_rest(opening):
    assert not render(f"{opening}\n\nUp.[^ash]", TREES).citations
