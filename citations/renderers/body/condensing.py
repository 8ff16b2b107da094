"""Writing plain text as HTML early, since its tokens take ten times the memory."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from markdown_it.token import Token

from citations.renderers.body.prose import polished_inline, text_length

# No later pass has anything to do with these.
_PLAIN = {
    *("text", "citation", "code_inline", "softbreak", "hardbreak"),
    *("strong_open", "strong_close", "em_open", "em_close", "link_open", "link_close"),
}


def condense(block: Sequence[Token], render: Callable[[Sequence[Token]], str]) -> None:
    """Give each plain paragraph and cell one `written` token in place of its own."""
    for opener, holder in pairwise(block):
        if holder.children and opener.type in ("paragraph_open", "td_open") and _is_plain(holder, holder.children):
            length = {"length": text_length(holder)} if opener.type == "td_open" else {}
            html = render(polished_inline(holder.children))
            holder.children = [Token("written", "", 0, content=html, meta=length)]


def _is_plain(holder: Token, children: Sequence[Token]) -> bool:
    may_be_task_or_callout = holder.content.startswith("[")
    return not may_be_task_or_callout and _PLAIN.issuperset([child.type for child in children])
