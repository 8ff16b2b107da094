"""The Word file's text: citations, entries, notes, lists, boxes and math."""

import re
from xml.etree import ElementTree

import pytest
from page_helpers import source
from word_helpers import W, bookmarks, links, text, value, word_file

from citations.model import Place
from citations.renderers.word.losses import Losses

pytest.importorskip("pypandoc", reason="needs the pandoc extra")


@pytest.mark.parametrize("options", [{}, {"style": "gbt7714"}, {"cite": "key"}, {"cite": "footnote"}])
def test_citations_are_superscript_links_to_bookmarks(tmp_path, options):
    xml = word_file(tmp_path, "P[^a]\n\n<div>Q[^b]</div>\n", **options).body
    assert links(xml) == ["ref-1", "ref-2"] and bookmarks(xml) >= {"ref-1", "ref-2"}
    assert all("superscript" in link for link in re.findall(r"<w:hyperlink w:anchor.*?</w:hyperlink>", xml))
    assert "↩" not in xml


def test_a_citation_with_its_own_link_leads_to_the_entry_which_keeps_the_link(tmp_path):
    passage = "https://www.a.example/survey#:~:text=high%20tide"
    word = word_file(tmp_path, f"P[^a]({passage}) Q[^a]({passage}) R[^b](https://www.b.example/survey)")
    assert links(word.body) == ["ref-1", "ref-1", "ref-2"]
    first, second = (words for _, words in word.paragraphs[-2:])
    assert first.endswith("Cited passages: (1)") and "passages" not in second
    assert passage in word.parts["word/_rels/document.xml.rels"].decode()


def test_an_entry_shows_its_site_and_date(tmp_path):
    assert word_file(tmp_path, "P[^a]").paragraphs[-1] == ("Bibliography", "1.Survey a a.example · 2024-03-05")


def test_the_contents_are_links_in_a_field_that_word_can_update(tmp_path):
    word = word_file(
        tmp_path, f"# T\n\n## 1. Cost & risk\n\n[down](#市场)\n\n## 市场\n\n### {'long ' * 20}\n", toc=True
    )
    assert len(links(word.body)) == 4 and set(links(word.body)) <= bookmarks(word.body)
    assert [style for style, _ in word.paragraphs[1:5]] == ["TOCHeading", "TOC2", "TOC2", "TOC3"]
    assert [mark.get(W + "fldCharType") for mark in word.all("fldChar")] == ["begin", "separate", "end"]


def test_a_blocked_report_opens_with_a_link_to_each_fault(tmp_path):
    word = word_file(tmp_path, "# T\n\nP[^a][^ghost]\n\nQ[^phantom]\n")
    notice = word.all("body")[0][0]
    assert value(notice, "tblStyle") == "CalloutCaution" and "not ready" in text(notice)
    faults = {link.get(W + "anchor") for link in notice.iter(W + "hyperlink")}
    assert len(faults) == 2 and faults <= bookmarks(word.body)
    assert [text(run) for run in word.all("r") if value(run, "highlight")] == ["[^ghost]", "[^phantom]"]


def test_every_style_in_use_is_defined_in_the_font_of_the_language(tmp_path):
    report = "# 題\n\n> [!TIP]\n> x\n\n> q\n\n|a|b|\n|-|-|\n|`c`|d[^a]|\n\n```py\nx\n```\n\n---\n\n$$x \\tag{1}$$\n"
    word = word_file(tmp_path, report, lang="ja")
    styles = word.xml("styles")
    assert 'w:eastAsia="Yu Gothic"' in styles and 'w:eastAsia="ja-JP"' in styles
    used = set(re.findall(r'<w:(?:p|r|tbl)Style w:val="(\w+)"', word.body))
    assert {"Table", "CalloutTip", "Equation"} <= used <= set(re.findall(r'w:styleId="(\w+)"', styles))


def test_every_part_is_well_formed_and_text_stays_text(tmp_path):
    records = [source("a", title="<w:p> \x02", notes="SECRET")]
    word = word_file(tmp_path, "# A & \\1 <b>\x01</b>\n\n`<!--whole row--> <w:sectPr>`[^a]", records=records)
    assert all(ElementTree.fromstring(xml) is not None for xml in word.parts.values())
    assert b"<dc:title>A &amp; \\1" in word.parts["docProps/core.xml"]
    assert b"SECRET" not in b"".join(word.parts.values())
    assert word.paragraphs[1][1] == "<!--whole row--> <w:sectPr>[1]"


@pytest.mark.parametrize(
    "report, lines",
    [
        ("<!-- nothing shows -->", []),
        ("one<br>\ntwo  \nthree\nfour", ["onetwothree four"]),
        ("<div>before<p>inside</p>after <b>bold</b></div>", ["before", "inside", "after bold"]),
        ("<details><summary>More</summary>\n\nInside\n\n</details>", ["More", "Inside"]),
        ("<ul>stray<li>item</li></ul>", ["stray", "item"]),
        ("<table><caption>Only this</caption></table>", ["Only this"]),
        ('<p title="a > b <c>">x &amp;lt; y</p>', ["x &lt; y"]),
        ("```\na\t  b\n```", ["a\t  b"]),
        ("<div>" * 400 + "deep" + "</div>" * 400, ["deep"]),
        ("<b>" * 400 + "deep" + "</b>" * 400, ["deep"]),
        ("<table><tr><td>" * 100 + "deep" + "</table>" * 100, ["deep"]),
        ("- " * 24 + "deep", ["deep"]),
    ],
    ids=lambda report: report[:20] if isinstance(report, str) else "",
)
def test_no_words_are_lost(tmp_path, report, lines):
    assert [words for _, words in word_file(tmp_path, report).paragraphs] == lines


def test_formatting_around_a_block_reaches_its_text(tmp_path):
    [link] = word_file(tmp_path, '<a href="https://x.example"><b><div>words</div></b></a>').all("hyperlink")
    assert text(link) == "words" and link.find(f".//{W}b") is not None


def test_every_item_of_a_list_has_its_number(tmp_path):
    word = word_file(tmp_path, "7. one\n8. |a|\n   |-|\n9.\n10. four\n")
    lists = [value(paragraph, "numId") for paragraph in word.all("p")]
    assert lists.count(lists[0]) == 4 and '<w:startOverride w:val="7"' in word.xml("numbering")


def test_a_note_is_a_footnote_once_however_often_it_is_marked(tmp_path):
    report = "P[^n] Q[^n]\n\n[^n]: Rounded[^a][^m].\n[^m]: Up.[^n]\n"
    word = word_file(tmp_path, report, keep_footnotes=True)
    assert len(word.all("footnoteReference")) == 1 and "Rounded" not in word.body
    assert word.all("fldSimple")[0].get(W + "instr").split()[1] in bookmarks(word.body)
    note = word.all("footnote", "footnotes")[-1]
    assert [text(paragraph).strip() for paragraph in note] == ["Rounded[1].", "Up.1"]
    assert links(word.xml("footnotes")) == ["ref-1"]


def test_an_equation_has_its_number_beside_it(tmp_path):
    word = word_file(tmp_path, "$$h = t^2 \\tag{37}$$")
    _, equation, number = word.all("tc")
    assert text(equation) == "h=t2" and text(number) == "(37)" and "<m:sSup>" in word.body


def test_a_box_words_and_raw_mathml_are_words_own_equations(tmp_path):
    word = word_file(tmp_path, r"$\boxed{a} + \text{率}$ <math><mi>y</mi></math>")
    assert "<m:borderBox>" in word.body and word.body.count("<m:oMath>") == 2 and not word.diagnostics
    assert not re.search("<m:nor ?/><m:sty", word.body)


def test_a_strike_is_shown_or_else_reported(tmp_path):
    word = word_file(tmp_path, r"$\cancel{b}$")  # pandoc 3.6.4 drops it
    assert word.warnings == ([] if "<m:strikeBLTR" in word.body else [("not_typeset", 1)])


def test_aligned_lines_keep_their_numbers_and_show_no_ampersand(tmp_path):
    word = word_file(tmp_path, r"$$\begin{align} a &= b \tag{1} \\ c &= d \tag{2} \end{align}$$")
    [(_, formula)] = word.paragraphs
    assert re.sub(r"[\s\u200b]", "", formula) == "a=b(1)c=d(2)"


def test_a_formula_that_word_cannot_hold_is_reported_in_its_chapter(tmp_path):
    word = word_file(tmp_path, "$x^2$", "One\n\nTwo <math><mfrac><mi>y</mi></mfrac></math>\n")
    assert word.warnings == [("not_typeset", 3)] and word.diagnostics[0].file.endswith("chapter2.md")
    assert word.paragraphs[-1][1] == "Two y"


def test_no_warning_of_pandocs_is_thrown_away():
    root = ElementTree.fromstring('<body><span class="place" title="0"/><math/></body>')
    losses = Losses(root, [Place("r.md", 7)], Place("r.md"))
    losses.note_given(root[1], r"\odd")
    losses.add_from_log(
        rb"""[{"type": "CouldNotConvertTeXMath", "verbosity": "WARNING", "contents": "\\odd", "pretty": ""},
              {"type": "LoadedResource", "verbosity": "INFO", "pretty": "fine"},
              {"type": "NewKind", "verbosity": "WARNING", "pretty": "Something new"}]"""
    )
    formula, other = losses.diagnostics
    assert (formula.code, formula.line) == ("not_typeset", 7) and "Something new" in other.message


@pytest.mark.parametrize(
    "block", ["<hr id=x>", "<pre id=x>a</pre>", "<ul id=x><li>a</ul>", "<table id=x><td>a</table>"]
)
def test_a_link_to_any_block_lands(tmp_path, block):
    xml = word_file(tmp_path, f"[down](#x)\n\n{block}\n").body
    assert links(xml) == ["x"] and xml.count('w:name="x"') == 1
