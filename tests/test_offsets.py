"""insert_markers: a marker lands where it is read, and changes no structure."""

import re

import pytest
from helpers import POOL, github
from hypothesis import given
from hypothesis import strategies as st

from citations import CitationsError, insert_markers, render

ANSWER = """# Tides ##

The **spring tide**, or 大潮, is `4.2 m` high &amp; comes
twice\\
a month (see [the table](https://sea.example/t "T") or https://sea.example/u), as $h = a + b$ shows.

| Port | Range |
|---|---|
| Avel | 4 \\| 5 |

> - Quoted *item*
>   goes on

```sh
tides --port avel
```

<p>Raw <b>words</b> <code>x</code></p>

Setext [guide]
------

[guide]: https://sea.example/g
"""


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("One.¦ Two.", "One.[^a] Two."),
        ("One.\n\n¦Two.", "One.[^a]\n\nTwo."),
        ("Use `ls ¦-l` now", "Use `ls -l`[^a] now"),
        ("See [it](https://x.ex¦ample) now", "See [it](https://x.example)[^a] now"),
        ("Up ([it](https://x.example/a))¦. On", "Up ([it](https://x.example/a))[^a]. On"),
        ("**潮位¦**上升", "**潮位**[^a]上升"),
        ("| h |\n|-|\n| 4 |¦", "| h |\n|-|\n| 4[^a] |"),
        ("Run:\n\n```\nl¦s\n```", "Run:[^a]\n\n```\nls\n```"),
        ("```\nl¦s", "```\nls\n```\n\n[^a]\n"),
        ("Up¦(docs/a.md)", "Up[^a\\](docs/a.md)"),
        ("\ufeffOne\r\ntwo¦\r\n", "\ufeffOne\r\ntwo[^a]\r\n"),
        ("¦", "[^a]"),
    ],
)
def test_where_a_marker_goes(marked, expected):
    assert insert_markers(marked.replace("¦", ""), [(marked.index("¦"), ["a"])]) == expected


@given(st.integers(0, len(ANSWER)))
def test_at_any_offset_it_is_read_and_changes_nothing_else(offset):
    result = render(insert_markers(ANSWER, [(offset, ["ash"])]), POOL, bibliography=False)
    assert [citation.id for citation in result.citations] == ["ash"] and result.verdict == "pass"
    page = re.sub(r"\[1]|<!---->", "", github(result.markdown))
    assert page.replace(" ", "") == github(ANSWER).replace(" ", "")


@pytest.mark.parametrize(("unit", "offset"), [("char", 3), ("byte", 10), ("utf16", 4)])
def test_units(unit, offset):
    assert insert_markers("🌊涨。落。", [(offset, "a")], unit=unit) == "🌊涨。[^a]落。"


def test_annotations_may_come_in_any_order_and_repeat():
    assert insert_markers("A. B.", [(5, [2, 1]), (2, "x"), (5, [1]), (1, [])]) == "A.[^x] B.[^2][^1]"


@pytest.mark.parametrize(
    ("annotation", "unit", "named"),
    [
        ((9, "a"), "char", "offset 9 is outside"),
        ((-1, "a"), "char", "offset -1 is outside"),
        ((1, "a"), "byte", "offset 1 is inside a character"),
        ((1, "a"), "utf16", "offset 1 is inside a character"),
        ((None, "a"), "char", "not a pair"),
        ((1, ["a] <b>"]), "char", "cannot stand in a marker"),
        ((1, "a"), "words", "unit 'words'"),
    ],
)
def test_bad_input_is_named(annotation, unit, named):
    with pytest.raises(CitationsError, match=named):
        insert_markers("🌊涨", [annotation], unit=unit)
