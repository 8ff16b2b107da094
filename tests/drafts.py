"""Hypothesis strategies for reports."""

from hypothesis import strategies as st

KEYS = ["ash", "elm", "fir", "oak_2024", "src_007", "elm_again"]
MARKERS = [*(f"[^{key}]" for key in KEYS), "[src_007]", "[^ash, ^fir]", "【^elm】", "[^d1.c1]"]
DEFINITIONS = ["\n[^ash]: ", "\n[^note]: ", "[^note]", "[1]", "\n[1] ", "\n## References\n"]
REFERENCES = [
    *DEFINITIONS,
    "[^ash]",
    "[2]",
    "[1-2]",
    "\n[2] ",
    "\n1. ",
    "\n\nSources:\n",
    "\n\n",
    " https://y.example/b",
]
markers, definitions, references = map(st.sampled_from, (MARKERS, DEFINITIONS, REFERENCES))

WORDS = ["word", "two words", "增长。", " ", " ", ".", "!", "(2024)", ":", "**", "*", "_", "&amp;", "\t"]
INLINE = ["`", "``", "`code`", "\\", "[", "]", "](x.md)", "![", "[link](https://x.example)", "<b>", "</b>", "|", "\\|"]
INLINE += ["<!--", "-->", "<code>", "</code>", "<https://x.example>", " https://x.example/a", "$", "$$", "[ref]"]
OPENERS = ["", "", "", "\n", "\n", "# ", "## ", "> ", "- ", "1. ", "  ", "    ", "\t", "> - ", "   "]
LINES = ["```", "~~~", "---", "===", "|-|-|", "| a | b |\n|-|-|", "<div>", "</div>", "[ref]: /url", "$$", "!!! note"]


def soup(*extra):
    """Markdown's syntax in any order, well formed or not."""
    pieces = st.one_of(st.sampled_from(WORDS), st.sampled_from(INLINE), *extra)
    line = st.builds(
        lambda opener, rest: opener + "".join(rest), st.sampled_from(OPENERS), st.lists(pieces, max_size=7)
    )
    lines = st.lists(st.one_of(line, line, line, st.sampled_from(LINES)), max_size=9)
    return st.builds(str.join, st.sampled_from(["\n", "\n", "\n", "\r\n"]), lines)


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
