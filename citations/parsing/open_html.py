"""Raw HTML that a block leaves open: a blank line ends its token, but not the comment, `<pre>` or `<think>` in it."""

from collections.abc import Sequence
from functools import cache

from markdown_it.token import Token

from citation_syntax.elements import REASONING, VERBATIM
from citation_syntax.raw_html import COMMENT, Markup, end_of, markup_in
from citations.parsing.positions import InputText, offset_in_input

_OTHER_BLOCKS = (("<?", "?>"), ("<![CDATA[", "]]>"), ("<!", ">"))


def hidden_ranges(source: InputText, tokens: Sequence[Token]) -> list[range]:
    ranges = _reasoning_without_opener(source, tokens)
    paired: dict[str, dict[int, int]] = {}
    last_comment_end = cache(lambda: _last_comment_end(source))  # few reports leave a comment open
    for index, token in enumerate(tokens):
        is_html = token.type == "html_block" or (token.type == "inline" and token.content.startswith("<think"))
        opener = _left_open(token.content) if is_html else None
        stretches = source.locate(token, 0, is_cell=False) if opener else None
        if not opener or not stretches:
            continue
        start = offset_in_input(stretches, opener.start)
        is_within_earlier = bool(ranges) and start in ranges[-1]
        if is_within_earlier or (opener.left_open == COMMENT and start > last_comment_end()):
            continue
        if end := end_of(opener.left_open, source.text, start, paired):
            ranges.append(range(start, end))
        elif opener.left_open in REASONING and _opens_top_level_block(opener, tokens, index):
            ranges.append(range(start, len(source.text) + 1))  # the model never came to its answer
    return ranges


def _last_comment_end(source: InputText) -> int:
    """A comment on a line of its own, such as ours above the bibliography, was not meant to end an earlier one."""
    ends = (number for number, line in enumerate(source.lines) if "-->" in line and not line.startswith("<!--"))
    last = max(ends, default=None)
    return -1 if last is None else source.starts[last] + source.lines[last].rfind("-->")


def _reasoning_without_opener(source: InputText, tokens: Sequence[Token]) -> list[range]:
    if "</think" not in source.text:
        return []
    from citations.parsing.reasoning import lone_closing_tag

    tag = lone_closing_tag(source, tokens)
    return [range(tag.end)] if tag and not tag.is_below_heading else []


def _opens_top_level_block(opener: Markup, tokens: Sequence[Token], index: int) -> bool:
    """In a cell, a heading, a list or a quote, a tag that is never closed is only being named."""
    token = tokens[index]
    block = tokens[index - 1] if token.type == "inline" else token
    is_first = not token.content[: opener.start].strip()
    is_heading = block.markup.startswith("#")  # a line of dashes further down does not make it one
    return is_first and block.level == 0 and not is_heading


def _left_open(html: str) -> Markup | None:
    return next((markup for markup in markup_in(html) if markup.left_open), None)


def closer_of(html_block: Token) -> str:
    """Return the line that ends what the last block of a cut-off draft left open."""
    html, is_nested = html_block.content.lstrip(), html_block.level > 0
    for opener, closer in _OTHER_BLOCKS:
        if html.startswith(opener) and not html.startswith("<!--"):
            return "" if closer in html or is_nested else closer
    markup = _left_open(html)
    if not markup:
        return ""
    if markup.left_open == COMMENT:
        return "<!-- -->" if is_nested else "-->"
    return f"</{markup.left_open}>" if markup.left_open in VERBATIM else ""
