"""Hypothesis strategies for reports."""

from hypothesis import strategies as st

KEYS = ["ash", "elm", "fir", "oak_2024", "src_007", "elm_again"]
MARKERS = [*(f"[^{key}]" for key in KEYS), "[src_007]", "[^ash, ^fir]", "【^elm】", "[^d1.c1]"]
DEFINITIONS = ["\n[^ash]: ", "\n[^note]: ", "[^note]", "[1]", "\n[1] ", "\n## References\n"]
REFERENCES = [*DEFINITIONS, "[^ash]", "[2]", "[1-2]", "\n[2] ", "\n1. ", "\n\nSources:\n", "\n\n"]
REFERENCES += [" https://y.example/b"]
DIALECTS = ["[1]", "[2]", "[[2]]", "【1】", "[cite: 2]", "\\[2\\]", "<sup>2</sup>", "rose.2 ", "[2, p. 4]", "[@ash]"]
DIALECTS += ["[\\[2\\]](https://trees.example/elm)", "[(1)](https://trees.example/ash)", "[see @elm, p. 4]", " @fir "]
DIALECTS += [" ([Elm](https://trees.example/elm))", '<qwen:cite id="id_2">', "</qwen:cite>"]
DIALECTS += ['\ue200entity\ue202["tree","Ash"]\ue201', "[cite_start]"]
# Markers that lead nowhere, and that --drop-unresolved removes.
DEAD = ["[^ghost]", "\ue200cite\ue202turn0search1\ue201", "【12†L1-L9】", "[^d9.c9]"]
markers, definitions, references = map(st.sampled_from, (MARKERS, DEFINITIONS, REFERENCES))
dialects, dead_markers = st.sampled_from(DIALECTS), st.sampled_from(DEAD)

WORDS = ["word", "two words", "增长。", " ", " ", ".", "!", "(2024)", ":", "**", "*", "_", "&amp;", "\t"]
INLINE = ["`", "``", "`code`", "\\", "[", "]", "](x.md)", "![", "[link](https://x.example)", "<b>", "</b>", "|", "\\|"]
INLINE += ["<!--", "-->", "<code>", "</code>", "<https://x.example>", " https://x.example/a", "$", "$$", "[ref]"]
OPENERS = ["", "", "", "\n", "\n", "# ", "## ", "> ", "- ", "1. ", "  ", "    ", "\t", "> - ", "   ", "> > ", ">"]
LINES = ["```", "~~~", "---", "===", "|-|-|", "| a | b |\n|-|-|", "<div>", "</div>", "[ref]: /url", "$$", "!!! note"]


def soup(*extra):
    """Markdown's syntax in any order, well formed or not."""
    pieces = st.one_of(st.sampled_from(WORDS), st.sampled_from(INLINE), *extra)
    line = st.builds(
        lambda opener, rest: opener + "".join(rest), st.sampled_from(OPENERS), st.lists(pieces, max_size=7)
    )
    lines = st.lists(st.one_of(line, line, line, st.sampled_from(LINES)), max_size=9)
    return st.builds(str.join, st.sampled_from(["\n", "\n", "\n", "\r\n"]), lines)


OWN_LIST = "## References\n\n1. [Ash](https://trees.example/ash)\n2. [Elm](https://trees.example/elm)\n"


def with_own_list(text):
    """Put the text in a report that cites its own list, out of order."""
    return f"It rose.[2] It fell.[1]\n\n{text}\n\n{OWN_LIST}"


cited_soup = soup(dialects, dialects, markers).map(with_own_list)

_CODE = [
    "[^ash]",
    "[src_007]",
    "rows[2]",
    " [1] ",
    "https://y.example/b",
    "[^ash]: x",
    "1. ",
    "<b>",
    "*",
    "  ",
    "&amp;",
]
_code = st.lists(st.sampled_from(_CODE + DIALECTS + DEAD), min_size=1, max_size=4).map(
    lambda bits: f"x{''.join(bits)}x"
)
_AROUND_CODE = [
    "---\ntitle: '{}'\n---\n\nA.[2][1]\n\n" + OWN_LIST,
    "+++\ntitle = '{}'\n+++\n\nA.[2][1]\n\n" + OWN_LIST,
    with_own_list('=== "Python"\n\n    ```\n    {}\n    ```'),
    with_own_list('=== "Python"\n\n    Text\n        ```\n        {}\n        ```'),
    with_own_list("!!! note\n\n    ~~~\n    {}\n    ~~~"),
    "A.[3][1]\n\n" + OWN_LIST + "3. Run `{}`, https://trees.example/fir\n",
    "A.[2][1]\n\n" + OWN_LIST + "3. Run `{}`, https://trees.example/uncited\n",
    "A.[3][1]\n\n" + OWN_LIST + "3. https://trees.example/fir\n\n   ```\n   {}\n   ```\n",
    "A.[3][1]\n\n" + OWN_LIST + "3. https://trees.example/fir\n\n       {}\n",
    "A.[2]\n\nSources:\n\n[1] https://trees.example/ash\n[2] `{}` https://trees.example/elm\n",
    "A.[^a]\n\n[^a]: https://trees.example/ash `{}`\n",
    "A.[^a]\n\n[^a]: https://trees.example/ash\n\n    ```\n    {}\n    ```\n",
]
# A report that cites its own references, and a line of code in its front matter, a tab or an entry.
reports_with_code = st.builds(lambda around, code: (around.format(code), code), st.sampled_from(_AROUND_CODE), _code)

SLOT = "\ue000"
_sentence = st.builds(
    lambda words, run, after: f"{words}{''.join(run)}{after}",
    st.sampled_from(["Rose", "增长", "It fell!", "**Bold**", "See https://x.example/a", f"Edit {SLOT}here"]),
    st.lists(markers, max_size=3),
    st.sampled_from([". ", "。", "(2024) ", ": ", " "]),
)
_text = st.lists(_sentence, min_size=1, max_size=3).map("".join).map(str.strip)
_block = st.builds(
    str.format,
    st.sampled_from(["{}", "{}", "## {}", "### {}", "- {}", "> {}", "| h |\n|-|\n| {} |", "<p>{}</p>", "`[1]` {}"]),
    _text,
)
# Well-formed reports, with SLOT wherever a person might add a marker.
reports = st.lists(_block, min_size=1, max_size=6).map(lambda blocks: "\n\n".join([f"# T\n\nA{SLOT}.", *blocks]) + "\n")
