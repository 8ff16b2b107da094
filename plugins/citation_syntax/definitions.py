"""The block rule for `[^key]: …`, which leaves each definition where it stands."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph

from citation_syntax.context import IS_NOTE

_LABEL = re.compile(r"\[\^([^] \n]+)]:")


def definitions_plugin(md: MarkdownIt) -> None:
    """Wrap each definition in `footnote_reference_open` and `footnote_reference_close`, as the footnote plugin does."""
    # As on GitHub, a definition also ends a table, which the "blockquote" chain does.
    md.block.ruler.after("code", "citation_definition", _definition, {"alt": ["paragraph", "reference", "blockquote"]})
    for name in ("footnote_reference_open", "footnote_reference_close"):
        md.add_render_rule(name, lambda *_: "")


def _definition(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    label = _LABEL.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    if not label or state.is_code_block(line):
        return False
    is_quoted = state.src[state.bMarks[line] - 1 : state.bMarks[line]] not in ("", "\n")
    is_nested = (is_quoted or state.blkIndent > 0) and state.sCount[line] >= state.blkIndent
    if is_nested and IS_NOTE in state.env and not state.env[IS_NOTE](label[1]):
        # A citation and a colon. Left alone, it would be read as a link definition and vanish.
        return not silent and paragraph(state, line, end_line, False)
    from mdit_py_plugins.footnote.index import footnote_def

    return footnote_def(state, line, end_line, silent)
