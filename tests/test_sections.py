"""The summary box and the table of contents, and what is tidied or reported around the markers."""

import pytest
from rule_helpers import TREES, body, codes, expanded, finish, removed, short

from citations import render
from citations.api import finish_markdown
from citations.parsing.positions import InputText
from citations.settings import Settings

BOX = "> **Key Findings**\n>\n> - Ash grows.\n> - Elm falls.\n"
CONTENTS = "## Table of Contents\n\n"
PLACEHOLDER = "<!-- TOC will be inserted by render stage -->"


def outline(*findings):
    return {"L0_draft": {"key_findings": list(findings)}, "organization_decision": {"toc": False}}


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("# T\n\n", "Text.\n"),
        ("", "Text.\n"),
        ("---\ntitle: T\n---\n\n", "Text.\n"),
        ("# T\n\n", "Ash grows.\n"),
        ("# T\n\n", "> **Note**\n"),
        ("# T\n\n", "Text.\n\n## A\n\n> **TL;DR**\n"),
        ("## A\n\n# T\n\n", "Text.\n"),
    ],
)
def test_the_box_goes_below_the_title(above, below):
    assert finish(above + below, outline=outline("Ash grows.", "Elm falls.")).markdown == f"{above}{BOX}\n{below}"


@pytest.mark.parametrize(
    ("text", "found"),
    [(BOX, []), ("Ash grows[^ash], elm falls.\n", []), ("> **TL;DR** Oak stays.\n", ["summary_differs"])],
)
def test_a_box_that_is_there_is_not_added(text, found):
    result = finish(f"# T\n\n{text}\nUp.[^ash]", TREES, outline=outline("Ash grows.", "Elm falls."))
    assert (result.l0_inserted, result.l0_already_present, codes(result)) == (False, True, found)


@pytest.mark.parametrize(
    ("finding", "shown"),
    [
        ("Up.[^elm]", "Up.[2]"),
        ("A <b>tag", "A &lt;b>tag"),
        ("A `<b>` and <https://x.example>", "A `<b>` and <https://x.example>"),
        ("A <code>tag</code>", "A &lt;code>tag&lt;/code>"),
        ("A [link](https://x.example)", "A [link](https://x.example)"),
        ("A [<b>link](https://x.example)", "A [&lt;b>link]\\(https://x.example)"),
        ("A [link](javascript:go)", "A [link]\\(javascript:go)"),
    ],
)
def test_a_finding_may_cite_and_holds_no_html(finding, shown):
    result = render("# T[^ash]\n\nDown.[^oak_2024]", TREES, outline=outline(finding))
    assert f"\n> - {shown}\n" in result.markdown


@pytest.mark.parametrize(
    ("headings", "entries"),
    [
        ("## A\n### B\n#### C\n## D", "- [A](#a)\n  - [B](#b)\n- [D](#d)"),
        ("### A\n### B", "- [A](#a)\n- [B](#b)"),
        ("## A\n\n> ## B\n\n## B\n## TOC", "- [A](#a)\n- [B](#b-1)"),
        ("## A\n\n<!--\n\n## B\n\n-->", "- [A](#a)"),
        ("## A [^ash] B", "- [A B](#a-1-b)"),
        ("## A[^ash, p. 4]", "- [A (p. 4)](#a1-p-4)"),
        ("## A[^yew]", "- [A](#ayew)"),
        ("## A[^n]\n\n[^n]: Words.", "- [A](#a1)"),
        ("## A [b] [7]", "- [A \\[b\\] \\[7\\]](#a-b-7)"),
        ("## *A* `b` [c](c.md) ![d](d.png)", "- [*A* `b` c](#a-b-c-)"),
        ("## A<br>B<b>C</b>", "- [A BC](#abc)"),
        ("A\nB\n---", "- [A B](#ab)"),
    ],
)
def test_entries_of_the_contents(headings, entries):
    result = finish(f"# T\n\n{headings}\n", TREES, toc=True, keep_footnotes=True)
    assert result.markdown.startswith(f"# T\n\n{CONTENTS}{entries}\n\n")


@pytest.mark.parametrize(
    ("old", "stays", "is_quoted"),
    [
        (PLACEHOLDER, "", False),
        (f"## Contents\n\n{PLACEHOLDER}", "", False),
        (f"{PLACEHOLDER}\nWords.", "Words.\n\n", False),
        ("## Contents\n\n- [Old](#old)", "", False),
        ("**TOC**\n\n- A\n- Gone", "", True),
    ],
)
def test_the_contents_replace_earlier_ones(old, stays, is_quoted):
    result = finish(f"# T\n\n{old}\n\nIntro.\n\n## A\n", toc=True)
    assert result.markdown == f"# T\n\n{CONTENTS}- [A](#a)\n\n{stays}Intro.\n\n## A\n"
    assert bool(removed(result)) == is_quoted


@pytest.mark.parametrize("text", ["目录\n\n- src\n- docs", "Links\n\n- [A](#a)", "Contents\n\nA", "<!-- Note -->"])
def test_what_is_no_table_of_contents_stays(text):
    assert finish(f"{text}\n\n## A\n", toc=True, lang="en").markdown == f"{text}\n\n{CONTENTS}- [A](#a)\n\n## A\n"


def test_no_headings_no_contents():
    assert finish(f"# T\n\n{PLACEHOLDER}\n", toc=True).markdown == f"# T\n\n{PLACEHOLDER}\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Up [^x] [^y].", "Up."),
        ("Up [^x] and [^y]", "Up and"),
        ("**Up [^x]** and [^y]more", "**Up** and more"),
        ("Up ([^x]).", "Up."),
        ("上升（[^x]）。", "上升。"),
        ("([^x]) [^y] Up ([^x], [^y]) and", "Up and"),
        ("Up (in May [^x]).", "Up (in May)."),
        ("[^x] Up.", "Up."),
        ("Up.\n[^x]\nDown.", "Up.\nDown."),
        ("[^x]\nDown.", "Down."),
        ("Up.\n\n[^x]\n\nDown.", "Up.\n\nDown."),
    ],
)
def test_a_dropped_marker_leaves_no_gap(text, expected):
    assert finish(text, TREES, drop_unresolved=True).markdown == expected


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("```\n[^elm]: x\n```", "code"),
        ("$$\n[^elm]\n$$", "display math"),
        ("<think>\n\n[^elm]\n\n</think>", "hidden text"),
        ("`[^elm]:`", "beyond the last column"),
        ("`[^yew]` \\[^elm] `@elm`", None),
    ],
)
def test_a_skipped_marker_is_reported_with_its_place(text, place):
    messages = [found.message for found in finish(f"Up.[^ash] [@ash]\n\n{text}", TREES).diagnostics]
    assert [message.endswith(place) for message in messages] == ([True] if place else [])


@pytest.mark.parametrize(("end", "count"), [("[^", 1), ("[^el", 1), ("\\[^", 0), ("\n\n```\n[^", 0)])
def test_a_draft_that_ends_in_a_marker_blocks(end, count):
    assert codes(render(f"Up.[^ash] Down.{end}", TREES)) == ["malformed_marker"] * count


def joined(*chapters, **options):
    texts = [InputText(expanded(text), f"{number}.md") for number, text in enumerate(chapters)]
    return finish_markdown(texts, Settings(None, options))


def test_a_label_of_an_earlier_chapter_gets_a_suffix():
    first = "A[^n] [d] [e]\n\n[^n]: One.\n\n[d]: a.md\n[e]: e.md\n"
    second = "B[^n] [d] [x][d] [d][] [e]\n\n[^n]: Two.\n\n[e]: e.md\n[d]: b.md\n"
    renamed = "B[^n-2] [d][d-2] [x][d-2] [d][d-2] [e]\n\n[^n-2]: Two.\n\n[e]: e.md\n[d-2]: b.md\n"
    assert joined(first, second).markdown == f"{first}\n{renamed}"


def test_an_entry_keeps_its_chapters_link():
    result = joined("[d]\n\n[d]: a.md\n", "Up.[1]\n\n## References\n\n1. [Ash][d]\n\n[d]: <ash>\n")
    assert "1. [Ash][d-2]\n" in result.markdown


def test_the_bibliography_of_chapters_comes_last():
    first = "Up.[1]\n\n## Sources\n\n1. <ash>\n"
    assert short(joined(first, "Down.\n")) == "Up.[1]\n\nDown.\n\n## References\n\n1. <ash>\n"
    held = joined("Up.[^a]\n\n[^a]: <ash>\n", "## Bibliography\n", "End.\n")
    assert short(held) == "Up.[1]\n\n## Bibliography\n\n1. <ash>\n\nEnd.\n"


def test_a_number_that_another_chapter_would_fill_is_reported():
    first = "Up.[1] It fell (2).\n\n## Sources\n\n1. <ash>\n"
    assert codes(joined(first, "End.\n")) == []
    assert codes(joined(first, "On.[1]\n\n## Sources\n\n1. <elm>\n")) == ["literal_number"]


def test_the_contents_of_chapters_stand_once():
    assert body(joined("# T\n", "## A\n", "## A\n", toc=True)).startswith(f"# T\n\n{CONTENTS}- [A](#a)\n- [A](#a-1)\n")


def test_an_entry_drops_bold_that_covers_its_whole_heading():
    contents = render("## **Ash *trees***\n\n## **Elm** trees\n", toc=True).markdown
    assert "- [Ash *trees*](#ash-trees)\n- [**Elm** trees](#elm-trees)\n" in contents
