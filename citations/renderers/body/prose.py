"""What a reader expects beyond CommonMark: links for bare URLs, boxes for tasks, and no space in wrapped Chinese."""

from collections.abc import Iterable, Sequence
from unicodedata import category, east_asian_width, name

from markdown_it.token import Token

from citations.renderers.body import building
from citations.renderers.body.bare_urls import with_links

_SHARED_PUNCTUATION = "“”‘’…—·"  # Chinese has these in common with Latin scripts


def polished(tokens: Sequence[Token]) -> list[Token]:
    """Take tokens whose inline content is parsed."""
    result: list[Token] = []
    for token in tokens:
        if token.type == "inline" and token.children:
            token.children = _polished_inline(token.children)
        is_empty_paragraph = token.type == "paragraph_close" and result[-1].children == []
        if is_empty_paragraph:
            del result[-2:]
        elif token.type == "heading_close" and result[-1].content == "---":
            # Google Docs, and so Gemini, exports a rule that stands before a heading as `## ---`.
            result[-2:] = [Token("hr", "hr", 0, result[-2].attrs, block=True)]
        else:
            result.append(token)
    return result


def _polished_inline(children: list[Token]) -> list[Token]:
    _draw_task_box(children)
    if len(children) > 1:
        children = _without_breaks_in_cjk(children)
    return list(with_links(children))


def _draw_task_box(children: list[Token]) -> None:
    """The task list plugin writes a form's checkbox, which neither the sanitiser nor paper keeps."""
    first = children[0]
    if first.type == "html_inline" and first.content.startswith('<input class="task-list-item-checkbox"'):
        children[0] = building.text("☑" if "checked" in first.content else "☐")


def _without_breaks_in_cjk(children: Sequence[Token]) -> list[Token]:
    return [child for index, child in enumerate(children) if child.type != "softbreak" or _is_space(children, index)]


def _is_space(children: Sequence[Token], index: int) -> bool:
    before = _nearest_text(children[n] for n in range(index - 1, -1, -1))[-1:]
    after = _nearest_text(children[n] for n in range(index + 1, len(children)))[:1]
    sides = before + after
    unspaced = [character for character in sides if _is_unspaced(character)]
    if any(category(character).startswith("P") for character in unspaced):
        return False
    others = [character for character in sides if character not in unspaced]
    return not unspaced or any(character not in _SHARED_PUNCTUATION for character in others)


def _nearest_text(tokens: Iterable[Token]) -> str:
    """Look past citations and the edges of emphasis and links."""
    for token in tokens:
        if building.is_break(token):
            break
        if token.content and token.type != "html_inline" and not token.type.startswith("citation"):
            return token.content
    return ""


def _is_unspaced(character: str) -> bool:
    """Korean is as wide as Chinese and Japanese, but has spaces between its words."""
    is_wide = east_asian_width(character) in "WFH" and category(character) != "So"
    return is_wide and "HANGUL" not in name(character, "")
