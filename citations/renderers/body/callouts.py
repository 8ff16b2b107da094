"""GitHub's and Obsidian's `> [!tip] Title`, and MkDocs' `!!! tip`, as one kind of box."""

import re
from collections.abc import Sequence

from markdown_it.token import Token

from citations.renderers.body import building
from citations.renderers.body.phrases import ALERTS, Words

_OPENING = re.compile(r"\[!([A-Za-z][\w-]*)][+-]?[ \t]*")  # the sign says whether Obsidian folds the box
_LOOKS_LIKE = {
    **{alert: alert for alert in ALERTS},
    **dict.fromkeys(("hint", "success", "check", "done"), "tip"),
    **dict.fromkeys(("attention", "question"), "warning"),
    **dict.fromkeys(("danger", "error", "failure", "bug"), "caution"),
}


def callout_class(kind: str) -> str:
    """The kind is the writer's text, which must not name a class of ours."""
    return f"callout callout-{_LOOKS_LIKE.get(kind, 'note')}"


def callout_title(children: Sequence[Token]) -> list[Token]:
    return building.block("admonition_title", "p", [building.inline(children)], "callout-title")


def with_callouts(tokens: Sequence[Token], words: Words) -> list[Token]:
    result: list[Token] = []
    for token in tokens:
        if token.type == "admonition_open":
            token.attrs = {"class": callout_class(token.meta.get("tag", ""))}
        elif token.type == "admonition_title_open":
            token.attrs = {"class": "callout-title"}
        elif token.children and _opens_quote(result) and (opening := _OPENING.match(token.children[0].content)):
            kind = opening[1].lower()
            result[-2].attrs["class"] = callout_class(kind)
            token.children[0].content = token.children[0].content[opening.end() :]
            title, token.children = _first_line_and_rest(token.children)
            result[-1:-1] = callout_title(title or [building.text(_default_title(kind, words))])
        result.append(token)
    return result


def _opens_quote(before: Sequence[Token]) -> bool:
    return len(before) > 1 and before[-2].type == "blockquote_open" and before[-1].type == "paragraph_open"


def _first_line_and_rest(children: Sequence[Token]) -> tuple[list[Token], list[Token]]:
    children = [child for child in children if child.content or child.type != "text"]
    depth = 0
    for index, child in enumerate(children):
        depth += child.nesting
        if building.is_break(child) and not depth:
            return children[:index], children[index + 1 :]
    return children, []


def _default_title(kind: str, words: Words) -> str:
    return words.alerts[ALERTS.index(kind)] if kind in ALERTS else kind.capitalize()
