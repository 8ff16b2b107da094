"""Order or keep: what makes a report keep its numbers, and what does not."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rule_helpers import LIST, body, codes, expanded, finish, pages, pool, short, url

from citations import render
from citations.references import lookalikes

CITING = "Oak.[3] Ash.[1] Elm.[2] Oak.[3] Ash.[1]"
RENUMBERED = "Oak.[1] Ash.[2] Elm.[3] Oak.[1] Ash.[2]"
UNREAD = [
    *("[see 2]", "[文献2]", "〔2〕", "[2, Ng 2020]", "[Ng 2020; 2]", "[2a]", "[２]", "[1 and 2]", "[2-9]"),
    *(
        "As ref. 2 says.",
        "见参考文献2。",
        "见第2条文献。",
        "It rose (2).",
        "Ng (1, 2) says so.",
        "It rose {2}.",
        "Tides rose (2) and fares (1) fell.",
    ),
    *("It rose\\cite{2}.", "It rose^2^.", "It rose².", "上升②。", "上升①②。", "It rose &#91;2&#93;.", "$^{[2]}$"),
    *("It rose<sup>2</sup>.", "It rose<ref>2</ref>.", 'It rose<sup><a href="#n">2</a></sup>.', "[here](#ref-2)"),
    *("It rose \\[2\\].", "It rose.2 Then", "| Fact | Source |\n|-|-|\n| up | 1, 2 |", "| 来源 |\n|-|\n| 2 |"),
    *("```mermaid\ngraph TD\nA[2] --> B\n```", "```\nroot --> [2] leaf\n```", "```js\n// it rose [2]\n```"),
    "$$\nx [2] y\n$$",
    *(
        "It rose (see 2) then.",
        "上升（注2）后",
        "上升（2）而后",
        "It rose (2, p. 4) then.",
        "见文献②的",
        "Up.[1][文献2]",
    ),
    *("It rose$^2$ then.", "It rose<sup>(2)</sup> then.", "It rose [2](refs.md).", '<span class="cite">2</span>'),
]
MAYBE_PROSE = [
    *("Values lie in [1, 2].", "Use a [1-3] scale.", "Rated [1-3] range.", "权重取[1,2]。", "大约[1,2]之间。"),
    *("Read sys.argv[1].", "Read items[1] first.", "Let x = [2].", "Then [2] = y.", "Call get_all[2]."),
    *("Press [2].", "The index [2] holds it.", "Take the vector [1, 2].", "见图[2]所示。"),
    *("See [1] to [3].", "文献[1]至[3]", "Call f([1, 2]).", "It took 2 [1-3] days.", "A [1,3]-dipolar one.", "第[2]条"),
]
HARMLESS = [
    *("[Figure 2]", "[图2]", "[March 2, 2024]", "[0, 2)", "[0 to 2]", "国发〔2020〕2号", "`[see 2]`"),
    *("It was No. 1.", "5 m² and 10² and x^2 here", "PO₄³⁻ and Ca²⁺ and pure ²H", "\\frac{1}{2}", "①第一。"),
    *("| Fact | Count |\n|-|-|\n| up | 2 |", "| Source |\n|-|\n| Web 2 |", "```python\nx = y[2]\n```"),
    *("```python\n[2] --> x\n```", "```\n[2] apples\n```", "Two ways: (1) this and (2) that.", "来源 2 年"),
]


@pytest.mark.parametrize("doubt", UNREAD + MAYBE_PROSE)
def test_a_doubt_keeps_the_numbers(doubt):
    result = finish(f"{CITING}\n\n{doubt}{LIST}")
    assert body(result) == f"{CITING}\n\n{doubt}"
    assert pages(result) == ["ash", "elm", "oak"]
    (kept,) = result.diagnostics
    assert kept.code == "numbers_kept"
    assert kept.line >= 3
    assert ("may be prose" in kept.message) == (doubt in MAYBE_PROSE)


@pytest.mark.parametrize("text", HARMLESS)
def test_what_cannot_cite_raises_no_doubt(text):
    result = finish(f"{CITING}\n\n{text}{LIST}")
    assert body(result) == f"{RENUMBERED}\n\n{text}"
    assert codes(result) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It rose[3] and fell[1] again.", "It rose[1] and fell[2] again."),
        ("上升[3]，GPT[1]下降[3]，长800mm[2]，又升[3]。", "上升[1]，GPT[2]下降[1]，长800mm[3]，又升[1]。"),
        ("The price index [3]. Also [1, 2].", "The price index [1]. Also [2][3]."),
        ("Up.[3] Up.[3] Up.[3]\n\n- oak[3]\n- ash[1]", "Up.[1] Up.[1] Up.[1]\n\n- oak[1]\n- ash[2]"),
        ("Up.[3] It lies in [cite: 1, 2].", "Up.[1] It lies in [2][3]."),
        ("Up.[3] Step [1, p. 4] says.", "Up.[1] Step [2] (p. 4) says."),
    ],
)
def test_citations_that_only_resemble_prose_are_renumbered(text, expected):
    assert body(finish(text + LIST)) == expected


@pytest.mark.parametrize(
    "text", ["上升[3]，下降[1]，读取items[2]之后。", "Up<sup>3</sup>. Down<sup>1</sup>. It is 10<sup>2</sup>."]
)
def test_one_marker_unlike_the_others_is_in_doubt(text):
    assert pages(finish(text + LIST)) == ["ash", "elm", "oak"]


@pytest.mark.parametrize(
    ("entry", "is_kept"),
    [
        *((entry, True) for entry in ("Ibid., p. 4.", "Id. at 4.", "同上，第4页", "同1，第4页", "Same as 1.")),
        *((entry, True) for entry in ("———. Roots. 2020.", "Ng, op. cit.", "A reply to [1].")),
        *((entry, True) for entry in ("Id.", "See above.", "Ng (n 1) 45.", "Ng, supra.", "同前", "转引自文献1")),
        *((entry, False) for entry in ("合同上的风险", "当前引擎", "Roots [2020].")),
    ],
)
def test_an_entry_that_refers_to_another_keeps_the_order(entry, is_kept):
    result = finish(f"Up.[2] Down.[1]\n\n## References\n\n1. Ash <ash>\n2. {entry}\n")
    assert body(result) == ("Up.[2] Down.[1]" if is_kept else "Up.[1] Down.[2]")


def test_notes_that_say_ibid_keep_their_order():
    result = finish("Up.[^2] Down.[^1] Flat.[^3]\n\n[^1]: <ash>\n[^2]: <elm>\n[^3]: Ibid.\n")
    assert body(result) == "Up.[2] Down.[1] Flat.[3]"


def test_a_list_under_another_heading_keeps_its_numbers():
    text = "Up.[2] Down.[1]\n\n## Reading\n\n1. <ash>\n2. <elm>\n"
    assert short(finish(text)) == text


def test_a_list_may_count_from_zero():
    entries = "\n\n## References\n\n0. <ash>\n1. <elm>\n"
    assert body(finish(f"Up.[1] Down.[0, 1]{entries}")) == "Up.[1] Down.[2][1]"
    assert body(finish(f"Up.[1] It lies in [0, 1].{entries}")) == "Up.[1] It lies in [0, 1]."


def test_a_new_source_takes_the_next_number():
    result = finish(f"New.[^n] Up.[3] [see 2]{LIST}\n[^n]: <yew>\n")
    assert (body(result), pages(result)) == ("New.[4] Up.[3] [see 2]", ["ash", "elm", "oak", "yew"])


def test_a_kept_list_with_gaps_shows_its_numbers():
    result = finish("Up.[4] [see 2]\n\n## References\n\n2. <ash>\n4. <elm>\n")
    assert short(result).endswith("[2] <ash>\n\n[4] <elm>\n")


def test_a_note_keeps_the_doubt_that_respelling_would_hide():
    said = '<qwen:cite id="id_2">it says</qwen:cite>.'
    result = finish(f"A {said} B {said} Read items[1] first.{LIST}")
    assert result.markdown.count("<!-- Keep these numbers") == 1
    assert "<!--" not in finish(f"{CITING} Read items[1] first.{LIST}").markdown
    assert "<!--" not in finish(f"A {said} [see 1]{LIST}").markdown


def test_the_option_overrules_the_decision():
    assert body(finish(CITING + LIST, numbers="keep")) == CITING
    result = render(expanded(f"{CITING} [see 2] in [1, 2].{LIST}"), numbers="order")
    assert body(result) == f"{RENUMBERED} [see 2] in [2][3]."
    assert codes(result) == ["skipped_marker"]


PART = "Up.[1] {}\n\n## References\n\n1. <{}>\n\n"


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (PART.format("[see 1]", "ash") + PART.format("[see 1]", "elm"), {}, "would both be number 1"),
        (PART.format("[see 1]", "ash"), {"cite": "footnote"}, "other labels"),
        (PART.format("", "ash") + PART.format("", "elm"), {"numbers": "keep"}, "--numbers keep cannot"),
    ],
)
def test_numbers_that_cannot_be_kept_block(text, options, cause):
    result = finish(text, **options)
    assert (short(result), codes(result), result.verdict) == (text, ["stale_number"], "block")
    assert cause in result.diagnostics[0].message


def test_only_the_list_in_doubt_keeps_its_numbers():
    result = finish(PART.format("", "ash") + PART.format("[see 1]", "elm"))
    assert (body(result), pages(result)) == ("Up.[2] \n\nUp.[1] [see 1]", ["elm", "ash"])


def test_lists_that_agree_can_both_be_kept():
    assert pages(finish(PART.format("[see 1]", "ash") * 2)) == ["ash"]


def test_a_doubt_about_an_entry_that_names_no_source_blocks():
    assert codes(finish(f"Up.[1] [see 3]{LIST}", pool("ash", "elm"))) == ["numbers_kept", "orphan_citation"]
    result = finish(f"Up.[1] [see 2]{LIST}", pool("ash", "elm"))
    assert [found.code for found in result.diagnostics if found.severity == "warning"] == ["reference_section"]
    assert result.verdict == "warn"


def test_sources_with_numbers_for_ids_keep_only_those_mentioned():
    result = finish("Up.[3] [see 2]", pool("1", "2", "3"))
    assert (body(result), pages(result)) == ("Up.[3] [see 2]", ["2", "3"])


SPELLINGS = ["[{}]", "[{}]", "[{}]", "【{}】", "[cite: {}]", "[see {}]", "〔{}〕", "<sup>{}</sup>", " in [{0}, {0}]"]
_numbers = st.lists(st.integers(1, 6), min_size=1, max_size=4, unique=True)
_uses = st.lists(st.tuples(st.sampled_from(SPELLINGS), st.integers(0, 3)), min_size=1, max_size=4)


@given(st.lists(st.tuples(_numbers, _uses, st.sampled_from(["{}. ", "[{}] "])), min_size=1, max_size=3))
def test_every_number_leads_to_the_source_that_it_meant(parts):
    text, meant = "", []
    for part, (numbers, uses, label) in enumerate(parts):
        for spelling, which in uses:
            number = numbers[which % len(numbers)]
            text += f"Claim.{spelling.format(number)}\n\n"
            meant.append(url(f"p{part}n{number}"))
        text += "## References\n\n" + "".join(f"{label.format(n)}{url(f'p{part}n{n}')}\n" for n in numbers) + "\n"
    result = render(text)
    urls = {citation.index: citation.url for citation in result.citations}
    shown = [urls.get(int(number)) for number in re.findall(r"Claim\D*(\d+)", result.markdown)]
    assert result.verdict == "block" or shown == meant or (not urls and result.markdown == text)


def test_a_range_far_past_the_list_keeps_its_numbers():
    text = f"{CITING} Ages [1-900000] and [2-900000]."
    assert body(finish(text + LIST)) == text


def test_each_lookalike_names_all_the_characters_that_can_begin_it():
    text = "[see 2] 〖2〗 Ref. 2, endnote 2, Citation 2, source 2, footnote 2 出处2 尾注2 資料2 第2条参考"
    text += " （2）。(see 2) Ng (2) x"
    text += " \\cite{2} {2} ^2^ a⁴ 升⑵。&#91;2&#93; #ref-2 <cite>2< [2](list.md)"
    for firsts, spelling in lookalikes._SPELLINGS:
        assert {match[0][0] for match in re.finditer(spelling, text)} - set(firsts) == set()
        assert re.search(spelling, text)
