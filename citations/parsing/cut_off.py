"""A draft that was cut off inside a fence or a comment, which would swallow whatever is put after it."""

from citations.parsing.document import Block


def closer_of(block: Block) -> str:
    """Return the line that would close the block, if it runs to the end of its chapter."""
    last = block.last_leaf
    if last and last.type == "html_block":
        from citations.parsing import open_html

        return open_html.closer_of(last)
    if not last or block.kind != "fence" or not last.map:
        return ""
    content_lines = len(last.content.removesuffix("\n").split("\n")) if last.content else 0
    is_closed = last.map[1] - last.map[0] == content_lines + 2
    return "" if is_closed else last.markup
