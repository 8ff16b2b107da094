"""The URLs and DOIs of an entry. The parser says where its links and its code are; bare URLs are in what is left."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote_plus

from markdown_it.common.utils import unescapeAll

from citation_syntax.brackets import web_link_at
from citation_syntax.dialects import linked
from citation_syntax.marker import url_in
from citations.parsing.document import Chapter, parse_chapter
from citations.parsing.leaves import leaves_of
from citations.parsing.pieces import Piece, pieces_of
from citations.parsing.positions import InputText, offset_in_input
from citations.references.entry import names_passage, without_login

_END = r"\s<>`\"，。；、！？：（）【】《》“”‘’"
# As in the address of an encyclopaedia's entry: …/item/潮汐（天文）/123.
_IN_CHINESE_PATH = (
    r"(?<=[\u4e00-\u9fff])(?:（[^\s\d（）]{1,40}）|[：、，](?=[^\s/:.\d]{1,40}/))|(?<=[/=])《[^\s《》]{1,60}》(?=/)"
)
_REST = rf"(?:[^{_END}()\[\]]++|{_IN_CHINESE_PATH}|\([^{_END}()]*\)|\[[^{_END}\[\]^]*\](?=[=\[]))++"
_BARE = rf"(?:(?P<url>(?i:https?)://)|(?<![\w.@/-])www\.|(?<![\d.])10\.\d{{4,9}}/){_REST}"
_SEPARATORS = " -–—,，:：.。|"
_TRAILING = ".,;:!?*_~'\\"
WRITTEN_ADDRESS = r"://|www\.|10\.\d{4}"
could_hold_link = re.compile(rf"{WRITTEN_ADDRESS}|]\[").search


class Links(NamedTuple):
    text: str  # the entry's Markdown, with each bare URL made a link
    found: tuple[str, ...]
    title: str  # its words, without markup and URLs


def read_links(text: str, chapter: Chapter) -> Links:
    """`text` is an entry of the chapter."""
    found: list[str] = []
    markdown, words, done = [], [], 0
    for piece in _without_site_names(list(_links_in(text, chapter))) if could_hold_link(text) else ():
        written = text[piece.start : piece.end]
        found.append(piece.href)
        is_bare_url = piece.kind == "text" and written.lower().startswith("http")
        markdown += [text[done : piece.start], without_login(f"<{piece.href}>" if is_bare_url else written)]
        words += [text[done : piece.start], _words_of_link(written)]
        done = piece.end
    title = " ".join(unescapeAll("".join(words) + text[done:]).replace("*", "").split())
    return Links("".join(markdown) + text[done:], tuple(found), _trimmed(title))


def _trimmed(title: str) -> str:
    """Drop the punctuation that set the words apart from the link. An ellipsis says that they were cut short."""
    title = re.sub(r"\[([^][]*)]\(\)", r"\1", title)  # a link with raw spaces in its address
    return title.lstrip(_SEPARATORS) if title.endswith("...") else title.strip(_SEPARATORS)


def is_site_name(link: str) -> bool:
    """Beside a full URL, `www.example.com` is the name of the site, which tools print for want of a title."""
    return link.startswith("www.")


def _without_site_names(links: list[Piece]) -> list[Piece]:
    return [link for link in links if not is_site_name(link.href)] or links


def _words_of_link(written: str) -> str:
    words = written[1:].rpartition("](" if written.endswith(")") else "][")[0]
    return "" if words.strip().startswith(("http://", "https://")) else words


def _links_in(text: str, chapter: Chapter) -> Iterator[Piece]:
    if "\n" not in text and not text.startswith(("```", "~~~")):
        yield from _inline_links(text, chapter, is_html=False)
        return
    entry = parse_chapter(InputText(text, chapter.source.file), chapter.parser, {})
    for leaf in leaves_of(entry.source, entry.blocks, could_hold_link):
        for piece in _inline_links(leaf.token.content, chapter, leaf.is_html):
            start, last = (offset_in_input(leaf.stretches, offset) for offset in (piece.start, piece.end - 1))
            yield piece._replace(start=start, end=last + 1)


def _inline_links(content: str, chapter: Chapter, is_html: bool) -> Iterator[Piece]:
    for piece in pieces_of(content, chapter.env, is_html):
        if piece.kind == "text":
            links = _bare_links(content, piece, "link" if is_html else "text")
            yield from (link for link in links if not _is_citation(content, link))
        elif _is_web_link(piece) and not _is_citation(content, piece):
            yield piece._replace(href=_as_shown(content[piece.start : piece.end], piece.href))


def _is_web_link(piece: Piece) -> bool:
    return piece.kind == "link" and piece.href.lower().startswith(("http://", "https://", "www."))


def _is_citation(content: str, link: Piece) -> bool:
    """A linked number, or ChatGPT's `([Title](url#:~:text=…))`, cites a source, and is not the entry's own link."""
    end = link.end + 1 if content.endswith(link.href, 0, link.end) else link.end  # past the link's own bracket
    is_in_parenthesis = content.startswith((")", ";"), end)
    if names_passage(link.href) and is_in_parenthesis:
        return True
    number = linked.read(content, link.start, link.end, {})
    return number is not None and not linked.is_bare(number)


def _as_shown(written: str, href: str) -> str:
    """Google Docs shows a URL as it was, and links to its own encoding of it."""
    shown = unescapeAll(written[1:].partition("](")[0])
    return shown if shown != href and unquote_plus(shown) == unquote_plus(href) else href


def _bare_links(content: str, text: Piece, kind: Literal["text", "link"]) -> Iterator[Piece]:
    """Those of the kind "text" are yet to be made links."""
    position = text.start
    while bare := re.compile(_BARE).search(content, position, text.end):
        start = bare.start()
        # With raw spaces in its address a link is none to the parser, but it is one to the writer.
        link = web_link_at(content, start - 1, text.end) if content.endswith("](", 0, start) else ""
        written = link[1:-1] if link else bare[0].rstrip(_TRAILING)
        position = start + len(written)
        href = url_in(link) if link else unescapeAll(written)
        yield Piece("link" if link else kind, start, position, href)
