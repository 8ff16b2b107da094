"""Writing plain blocks as HTML early: their tokens take ten times the memory, and every later pass would walk them."""

from collections.abc import Callable, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore, text_join
from markdown_it.token import Token

from citations.renderers.body import building
from citations.renderers.body.prose import polished

BlockWriter = Callable[[list[Token]], str]

# No pass but `polished` has anything to do with these.
_PLAIN_PAIRS = (
    *("paragraph", "bullet_list", "ordered_list", "list_item", "blockquote"),
    *("table", "thead", "tbody", "tr", "th", "td"),
    *("strong", "em", "s", "link"),
)
_PLAIN = {
    *("inline", "text", "text_special", "citation", "code_inline", "softbreak", "hardbreak"),
    *(f"{name}_{side}" for name in _PLAIN_PAIRS for side in ("open", "close")),
}
_TASK_OR_CALLOUT = ("[ ]", "[x]", "[X]", "[!")


def condensed(block: Sequence[Token], md: MarkdownIt, write: BlockWriter) -> Sequence[Token]:
    """Return one `written` token in place of a paragraph, list, quote or table that holds only plain text."""
    kinds = building.types_in(block)
    if not block or not kinds <= _PLAIN:
        return block
    if any(token.content.startswith(_TASK_OR_CALLOUT) for token in block):
        return block
    if "text_special" in kinds:
        text_join(StateCore("", md, {}, list(block)))
    written = building.written(write(polished(block)))
    written.map = block[0].map
    for token in block:
        token.children = None  # the chapter still holds the block
    return [written]
