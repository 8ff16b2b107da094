"""The page's own contents: beside the text on a screen, and before the first section on paper."""

from collections.abc import Sequence
from html import escape

from markdown_it.token import Token

from citations.renderers.body import building
from citations.renderers.body.safe_html import Heading
from citations.renderers.body.sanitising import STAMP


def sidebar(headings: Sequence[Heading], label: str) -> str:
    """In a narrow window it is a popover, which opens without a script."""
    contents = _contents(headings, label, stamp="")
    if not contents:
        return ""
    return (
        f'<button class="contents-bar" popovertarget="page:contents"><b>{escape(label)}</b>'
        '<span class="current-section"></span></button>\n'
        f'<nav class="sidebar contents" id="page:contents" aria-label="{escape(label)}" popover>{contents}</nav>'
    )


def with_printed_contents(tokens: list[Token], headings: Sequence[Heading], label: str) -> list[Token]:
    """Add them if these tokens hold the first section, unless the report has contents of its own."""
    listed = _listed(headings, label)
    if not listed or any(heading.text == label for heading in headings):
        return tokens
    first = listed[1] if listed[0].tag == "h1" else listed[0]  # the title stays above them
    for index, token in enumerate(tokens):
        if token is first.token:
            html = f'<div class="{STAMP}contents on-paper">{_contents(headings, label, STAMP)}</div>\n'
            return [*tokens[:index], building.written(html), *tokens[index:]]
    return tokens


def _listed(headings: Sequence[Heading], label: str) -> list[Heading]:
    has_chapters = sum(heading.tag == "h1" for heading in headings) > 1
    tags = ("h1", "h2", "h3") if has_chapters else ("h2", "h3")
    listed = [heading for heading in headings if heading.tag in tags and heading.text not in ("", label)]
    return listed if len(listed) > 1 else []


def _contents(headings: Sequence[Heading], label: str, stamp: str) -> str:
    listed = _listed(headings, label)
    tags = sorted({heading.tag for heading in listed})
    items = "".join(
        f'<li class="{stamp}depth-{tags.index(heading.tag)}">'
        f'<a href="#{escape(heading.anchor)}">{escape(heading.text)}</a></li>\n'
        for heading in listed
    )
    return f'<p class="{stamp}contents-label">{escape(label)}</p><ul>\n{items}</ul>' if items else ""
