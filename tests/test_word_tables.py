"""The Word file's tables: the widths of columns, and the pages that are turned."""

import pytest
from word_helpers import WIDE_TABLE, W, table, text, value, word_file

pytest.importorskip("pypandoc", reason="needs the pandoc extra")
LONG_TEXT = "The tide rose along the coast. " * 60 + "\n\n"


def shares(word):
    widths = [int(column.get(W + "w")) for column in word.all("gridCol")]
    return [width / sum(widths) for width in widths]


def sections(word):
    """Return the orientation of each section, with its headings and the number of its tables."""
    found, headings, tables = [], [], 0
    for block in word.all("body")[0]:
        tables += block.tag == W + "tbl"
        if (value(block, "pStyle") or "").startswith("Heading"):
            headings.append(text(block))
        if block.find(f".//{W}pgSz") is not None:
            found.append((value(block, "pgSz", "orient") or "portrait", headings, tables))
            headings, tables = [], 0
    return found


def test_columns_are_as_wide_as_their_text_needs(tmp_path):
    word = word_file(tmp_path, table(["No", "Amount", "Comment"], ["1", "1,204,331.50", "a long comment " * 30]))
    number, amount, comment = shares(word)
    assert number < amount < 0.2 and comment > 0.7
    assert amount * 470 > 12 * 4.6 + 8.5  # points: the page's text, the digits and the cell's margins


@pytest.mark.parametrize("rows", [[["12.5"] * 10] * 40, [["潮汐" * 30] * 7] * 2], ids=["fits", "short"])
def test_a_table_that_gains_little_stays_upright(tmp_path, rows):
    word = word_file(tmp_path, table(*rows))
    assert sections(word) == [("portrait", [], 1)]


def test_a_cramped_table_turns_with_its_heading(tmp_path):
    word = word_file(tmp_path, f"## One\n\n{LONG_TEXT}## Two\n\nTable 1\n\n{WIDE_TABLE}## Three\n\nText\n")
    assert sections(word) == [("portrait", ["One"], 0), ("landscape", ["Two"], 1), ("portrait", ["Three"], 0)]
    assert len(word.all("footerReference")) == 3 and "TableGap" not in word.body


def test_long_text_around_a_turned_table_stays_upright(tmp_path):
    word = word_file(tmp_path, f"## One\n\n{LONG_TEXT}{WIDE_TABLE}{LONG_TEXT}")
    assert sections(word) == [("portrait", ["One"], 0), ("landscape", [], 1), ("portrait", [], 0)]


def test_near_tables_share_their_pages_and_no_page_is_left_empty(tmp_path):
    word = word_file(tmp_path, f"{WIDE_TABLE}## One\n\nShort\n\n## Two\n\n{WIDE_TABLE}")
    assert sections(word) == [("landscape", ["One", "Two"], 2)]


def test_figures_that_fit_no_page_get_a_smaller_font(tmp_path):
    word = word_file(tmp_path, table(["h"] * 16, ["1,204,331"] * 16))
    assert {style for style, _ in word.paragraphs} == {"TableTextSmall"}


def test_the_header_repeats_and_only_a_long_row_may_break(tmp_path):
    header, short, long = word_file(tmp_path, table(["h"], ["short"], ["word " * 600])).all("tr")
    assert header.find(f".//{W}tblHeader") is not None
    assert short.find(f".//{W}cantSplit") is not None and long.find(f".//{W}cantSplit") is None


def test_a_blank_header_is_left_out(tmp_path):
    assert [text(row) for row in word_file(tmp_path, table([" ", " "], ["a", "b"])).all("tr")] == ["ab"]


def test_spanning_and_ragged_rows_fill_the_grid(tmp_path):
    html = "<table><tr><th rowspan=9>a<th colspan=2>b<tr><td>c<td rowspan=2>d<tr><td colspan=2>e<tr></table>"
    word = word_file(tmp_path, html)
    spans = [[int(value(cell, "gridSpan") or 1) for cell in row.iter(W + "tc")] for row in word.all("tr")]
    assert spans == [[1, 2], [1, 1, 1], [1, 1, 1]]
    assert [words for _, words in word.paragraphs] == list("abcde")


def test_an_absurd_span_is_ignored(tmp_path):
    assert len(word_file(tmp_path, '<table><tr><td colspan="99999999">x</table>').all("gridCol")) == 1


def test_more_columns_than_word_opens_become_lines(tmp_path):
    word = word_file(tmp_path, table(["h"] * 64, ["c"] * 64))
    assert not word.all("tbl") and word.paragraphs[1][1] == " | ".join("c" * 64)


def test_a_short_opening_of_the_chapter_turns_with_its_table(tmp_path):
    word = word_file(tmp_path, f"{LONG_TEXT}## Zero\n\nShort\n\n## One\n\nShort\n\n### Two\n\n{WIDE_TABLE}")
    assert sections(word) == [("portrait", ["Zero"], 0), ("landscape", ["One", "Two"], 1)]
