"""Writing text into Markdown so that it stays text."""

import re
from collections.abc import Container, Sequence
from itertools import groupby

from markdown_it.common.utils import unescapeAll
from markdown_it.rules_block.html_block import HTML_SEQUENCES

from citations.styles.spans import Span

ZERO_WIDTH = "&#8203;"  # shows nothing at the start of a line, where a comment would open a block of HTML
_SPECIAL = re.compile(r"[][\\`*<~$_&!\n\r]")
_SPECIAL_IN_URL = re.compile(r"[\x00-\x20\x7f<>\\()`;]")
# Compiled on first use, by `re`'s cache.
_TO_ESCAPE = (
    r"\[(?P<code>[A-Z]{1,2}(?:/[A-Z]{2})?|\d{4}-\d\d-\d\d)](?![(\[:])"  # GB/T's `[J]` reads better bare
    r"|[][\\`*<~$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|!\Z"
)
_BLOCK_OPENER = (
    r"\d{1,9}(?=[.)](?:\s|$))|\[[^][]+](?=:)"
    r"|(?=#{1,6}(?:\s|$)|>|[-+*](?:\s|$)|[-*_][-*_ ]{2,}$|~~~|```+[^`]*$|\$\$|!!! |\?\?\?\+? )"
)
_DELIMITERS = {"em": "*", "strong": "**", "s": "~~"}


def escape(text: str, link_labels: Container[str] = ()) -> str:
    """`link_labels` are the report's link definitions, in capitals."""
    if not _SPECIAL.search(text):
        return text

    def escaped(match: re.Match[str]) -> str:
        if match["code"]:
            return f"\\[{match['code']}\\]" if match["code"] in link_labels else match[0]
        return escape_character(match[0])

    return re.sub(_TO_ESCAPE, escaped, re.sub(r"(?<!\s)\s*[\n\r]\s*", " ", text))


def escape_character(character: str) -> str:
    # After a bare URL, GitHub takes the backslash of `\<` into the link and reads a tag.
    return "&lt;" if character == "<" else "\\" + character


def as_paragraph(markdown: str) -> str:
    """Keep inline Markdown from opening a heading, a list or any other block."""
    if markdown[:1].isalpha() or (markdown.startswith("[") and "]:" not in markdown):
        return markdown
    line = markdown.partition("\n")[0]
    if line.startswith("<") and any(opens.search(line) for opens, _, _ in HTML_SEQUENCES):
        return ZERO_WIDTH + markdown
    opener = re.match(_BLOCK_OPENER, line)
    return f"{opener[0]}\\{markdown[opener.end() :]}" if opener else markdown


def comparable(markdown: str) -> str:
    """Return what two spellings of one line have in common."""
    return " ".join(unescapeAll(markdown).replace("<", "").replace(">", "").split())


def destination(url: str) -> str:
    if not _SPECIAL_IN_URL.search(url):
        return url
    url = re.sub(r"[\x00-\x20\x7f<>\\`]", lambda character: f"%{ord(character[0]):02X}", url)
    if not re.fullmatch(r"(?:[^()]|\([^()]*\))*+", url):
        url = url.replace("(", "%28").replace(")", "%29")
    return re.sub(r"&(?=#?\w+;)", "&amp;", url)


def markdown_of(spans: Sequence[Span], link_labels: Container[str] = ()) -> str:
    if len(spans) == 1 and not spans[0].tags:
        return _linked(escape(spans[0].text, link_labels), spans[0].href)
    parts = []
    for href, group in groupby(spans, key=lambda span: span.href):
        text, before = "", False
        for tags, run in groupby(group, key=lambda span: span.tags):
            text += _formatted("".join([span.text for span in run]), tags, before, link_labels)
            before = bool(tags)
        parts.append(_linked(text, href))
    return "".join(parts)


def _linked(markdown: str, href: str) -> str:
    if not href:
        return markdown
    target = destination(href)
    if "://" in markdown and target == href and markdown == escape(href):
        return f"<{href}>"
    return f"[\\{markdown}]({target})" if markdown.startswith("^") else f"[{markdown}]({target})"


def _formatted(text: str, tags: tuple[str, ...], follows_tag: bool, link_labels: Container[str]) -> str:
    if not tags:
        return escape(text, link_labels)
    # Delimiters work only between letters, and not against each other; tags always do.
    is_safe = len(tags) == 1 and not follows_tag and text[:1].isalnum() and text[-1].isalnum()
    if tags[-1] == "code":
        ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
        padding = " " * (len(ticks) > 1)
        markdown = f"{ticks}{padding}{text}{padding}{ticks}"
    else:
        markdown = f"${text}$" if tags[-1] == "math" else escape(text, link_labels)
    for tag in reversed([tag for tag in tags if tag not in ("code", "math")]):
        delimiter = _DELIMITERS.get(tag) if is_safe else None
        markdown = f"{delimiter}{markdown}{delimiter}" if delimiter else f"<{tag}>{markdown}</{tag}>"
    return markdown
