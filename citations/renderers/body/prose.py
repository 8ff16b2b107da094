"""What GitHub and MkDocs show beyond CommonMark: callouts, task lists and bare URLs."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.common.normalize_url import normalizeLink
from markdown_it.token import Token

from citations.renderers.body.parsing import HAN_AND_KANA
from citations.renderers.body.phrases import ALERTS, Words
from citations.renderers.tokens.spans import text_token
from citations.sources.written import links_in
from citations.transform.building import wrapped

_ALERT = re.compile(rf"\[!({'|'.join(ALERTS)})]", re.I | re.A)
_ADMONITIONS = {"hint": "tip", "success": "tip", "attention": "warning", "danger": "caution", "error": "caution"}
_BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}
_UNSPACED = re.compile(f"[{HAN_AND_KANA}]{{2}}")


def polished(tokens: Sequence[Token], words: Words) -> list[Token]:
    """Take tokens whose inline content is parsed."""
    result: list[Token] = []
    for token in tokens:
        if token.type == "admonition_open":
            # Its class is the writer's text, which could name one of ours.
            kind = _ADMONITIONS.get(token.meta["tag"], token.meta["tag"])
            token.attrs = {"class": f"callout callout-{kind if kind in ALERTS else 'note'}"}
        elif token.type == "admonition_title_open":
            token.attrs = {"class": "callout-title"}
        elif token.children and token.children[-1].type != "citation_backlinks":
            if token.map and len(result) > 1 and result[-1].type == "paragraph_open" and token.content[:1] == "[":
                _mark_opening(result, token.children, words)
            token.children = list(_linked(token.children))
        if token.type == "paragraph_close" and result[-1].children == []:
            del result[-2:]
        elif token.type != "front_matter":
            result.append(token)
    return result


def _mark_opening(before: list[Token], children: list[Token], words: Words) -> None:
    container, text = before[-2], children[0].content
    if container.type == "list_item_open" and text[:4] in _BOXES:
        container.attrs["class"] = "task"
        children[0].content = _BOXES[text[:4]] + text[4:]
    elif container.type == "blockquote_open" and (alert := _ALERT.fullmatch(text)):
        if children[1:] and children[1].tag != "br":
            return
        kind = alert[1].lower()
        container.attrs["class"] = f"callout callout-{kind}"
        title = Token("inline", "", 0, children=[text_token(words.alerts[ALERTS.index(kind)])])
        before[-1:-1] = wrapped("admonition_title", "p", [title], "callout-title")
        del children[:2]


def _linked(children: Sequence[Token]) -> Iterator[Token]:
    in_link = False
    for index, token in enumerate(children):
        if token.type in ("link_open", "link_close"):
            in_link = token.nesting > 0
        elif token.type == "html_inline" and (tag := re.match(r"(?i)<(/?)(?:a|code)[\s>]", token.content)):
            in_link = not tag[1]
        if token.type == "text" and not in_link and ("://" in token.content or "www." in token.content):
            yield from _with_links(token.content)
        elif token.type != "softbreak" or not _is_within_cjk(children, index):
            yield token


def _is_within_cjk(children: Sequence[Token], index: int) -> bool:
    """There a line break is no space."""
    is_inner = 0 < index < len(children) - 1
    return is_inner and bool(_UNSPACED.match(children[index - 1].content[-1:] + children[index + 1].content[:1]))


def _with_links(text: str) -> Iterator[Token]:
    done = 0
    for url in links_in(text):
        if not url.startswith("10.") and (start := text.find(url, done)) >= 0:
            href = normalizeLink(f"https://{url}" if url.lower().startswith("www.") else url)
            yield text_token(text[done:start])
            yield from (Token("link_open", "a", 1, {"href": href}), text_token(url), Token("link_close", "a", -1))
            done = start + len(url)
    yield text_token(text[done:])


def text_length(inline: Token) -> int:
    """In bytes, by which a CJK character is longer than a letter, as it is on the page."""
    return sum(len(child.content.encode(errors="replace")) for child in inline.children or () if child.tag != "math")
