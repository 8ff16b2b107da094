"""The links and the words of an entry that a report brought itself."""

import re
from collections.abc import Iterator

from markdown_it.common.utils import unescapeAll

from citations.model import Place
from citations.sources.identity import bare_doi, identities
from citations.sources.source import Format, Source

_END = r"\s<>`\"，。；、！？：（）【】《》“”‘’"
# As in the address of an encyclopaedia's entry: …/item/潮汐（天文）/123.
_IN_CHINESE_PATH = (
    r"(?<=[\u4e00-\u9fff])(?:（[^\s\d（）]{1,40}）|[：、，](?=[^\s/:.\d]{1,40}/))|(?<=[/=])《[^\s《》]{1,60}》(?=/)"
)
_BARE = rf"(?:[^{_END}()\[\]]|{_IN_CHINESE_PATH}|\([^{_END}()]*\)|\[[^{_END}\[\]^]*\](?=[=\[]))++"
_DESTINATION = r"(?:[^\s()\\]|\\.|\([^\s()]*\))*+"
# Left to `re` to compile on first use: most runs meet no such entry.
_PIECE = (
    r"(?<!`)(?P<ticks>`++)(?s:.{1,2000}?)(?<!`)(?P=ticks)(?!`)"
    rf"|(?<!\\)\[(?:[^\[\]\\]|\\.|\[[^\[\]]*+\])*+\]\(\s*(?:<(?P<pointed>[^<>]*)>|(?P<destination>{_DESTINATION}))"
    r"(?:\s+(?:\"[^\"]*\"|'[^']*'))?\s*\)"
    r"|<(?P<autolink>https?://[^\s<>]+)>"
    r"|<a\s[^<>]*?href=[\"'](?P<href>[^\"'<>]*)[\"'][^<>]*>[^<]*|<[a-z/][^<>]*>"
    rf"|(?P<bare>https?://{_BARE})|(?<![\w.@/-])(?P<www>www\.{_BARE})|(?<![\d.])(?P<doi>10\.\d{{4,9}}/{_BARE})"
)
_TRAILING = ".,;:!?*_~'\\"


def _pieces(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Yield each URL or DOI outside code, with the piece of Markdown that holds it."""
    for piece in re.finditer(_PIECE, text, re.I):
        kind = piece.lastgroup
        if kind in ("bare", "www", "doi"):
            yield piece, unescapeAll(piece[0].rstrip(_TRAILING))
        elif kind and kind != "ticks" and re.match(r"https?://|www\.", piece[kind], re.I):
            yield piece, piece[kind] if kind == "autolink" else unescapeAll(piece[kind])


def links_in(text: str) -> list[str]:
    return [link for _, link in _pieces(text)]


def wording(text: str) -> str:
    """Return what merging must not lose: the words, and every link but the one that identifies the entry."""
    links = dict.fromkeys(key for link in links_in(text) for key in identities(link)[:1])
    words = re.findall(r"[^\W_]+", re.sub(rf"(?i)https?://{_BARE}", " ", text).casefold())
    return "".join(f" {word} " for word in [*words, *list(links)[1:]])


def linkified(text: str) -> str:
    """Return the entry with each bare URL made a link."""
    parts, done = [], 0
    for piece, link in _pieces(text):
        if piece.lastgroup == "bare":
            parts += [text[done : piece.start()], f"<{link}>"]
            done = piece.start() + len(piece[0].rstrip(_TRAILING))
    return "".join(parts) + text[done:]


def read_entry(key: str, text: str, links: list[str], place: Place) -> Source:
    url = next((link for link in links if not link.startswith("10.")), "")
    doi = next(filter(None, map(bare_doi, links)), "")
    return Source(key, Format.REPORT, place, url, doi, _title(text) or url, written=text)


def _title(text: str) -> str:
    parts, done = [], 0
    for piece, _ in _pieces(text):
        parts += [text[done : piece.start()], piece[0][1:].rpartition("](")[0]]
        done = piece.end()
    return " ".join(unescapeAll("".join(parts) + text[done:]).replace("*", "").split()).strip(" -–—,，:：.。|")
