"""Making the report's HTML safe.

Raw HTML comes in pieces that only make sense together, so nh3 sees it along with our own markup. Our classes and ids
carry a stamp that a report cannot know, and that is how they are told from the report's. A stretch without raw HTML,
in which all text is escaped and every link is to the web or within the page, has nothing to clean.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

import nh3
from markdown_it.common.utils import escapeHtml
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from citations.model import CitationsError
from citations.renderers.body.elements import ALLOWED, MATHML, NEED_NO_END, OPAQUE, VOID

STAMP = os.urandom(8).hex()
MAX_OPEN_TAGS = 500
_OURS_ONLY = {"class", "role", "tabindex", "aria-label", "data-sources", "data-passage", "data-removed", "custom-style"}
_MATHML_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "encoding", "mathvariant", "mathcolor", "mathsize", "notation"),
    *("stretchy", "fence", "form", "largeop", "movablelimits", "minsize", "maxsize", "lspace", "rspace", "accent"),
    *("accentunder", "linethickness", "width", "height", "depth", "columnalign", "columnspacing", "columnlines"),
    "rowlines",
}
_ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    **dict.fromkeys(MATHML, _MATHML_ATTRIBUTES),
    "*": {"id", "title", "lang", "dir", "align", "style", *_OURS_ONLY},
    "a": {"href", "name"},
    "details": {"open"},
    "li": {"value"},
}
# None of these can load anything, hide anything or move it.
_STYLES = {"color", "font-style", "font-weight", "text-align", "text-decoration", "width", "height"}
_NESTING = ALLOWED - VOID - NEED_NO_END - {"a"}
_OUR_ID = re.compile(f' id="({STAMP}[^"]*)"')
_UNUSUAL_LINK = re.compile(r'href="(?!https?://|#[^"%]*")')


class Html(NamedTuple):
    """Whole blocks."""

    text: str
    is_escaped: bool = False  # we wrote every tag and attribute, and of the report's text only links are live


class StampingRenderer(RendererHTML):
    @staticmethod
    def renderAttrs(token: Token) -> str:
        attributes = ""
        for name, value in token.attrs.items():
            stamp = STAMP if name == "id" or name in _OURS_ONLY else ""
            attributes += f' {name}="{stamp}{escapeHtml(str(value))}"'
        return attributes


class Sanitiser:
    """Cleans the parts of one document, in which no id may repeat."""

    def __init__(self, is_our_id: Callable[[str], bool]) -> None:
        self._is_our_id = is_our_id
        self._given_ids: set[str] = set()

    def clean(self, pieces: Iterable[Html]) -> Iterator[str]:
        """Clean one part, as little at a time as its open elements allow, since nh3's tree is many times its size."""
        open_tags = _OpenTags()
        waiting: list[str] = []
        for piece in pieces:
            needs_cleaning = waiting or not piece.is_escaped or _UNUSUAL_LINK.search(piece.text)
            if not needs_cleaning:
                yield _OUR_ID.sub(self._id_once, piece.text).replace(STAMP, "")
                continue
            waiting.append(piece.text)
            open_tags.read(piece.text)
            if not open_tags.depth:
                yield self._cleaned("".join(waiting))
                waiting.clear()
        if waiting:
            yield self._cleaned("".join(waiting))

    def _cleaned(self, html: str) -> str:
        return nh3.clean(
            html.encode(errors="replace").decode(),  # nh3 refuses half a surrogate pair
            tags=ALLOWED,
            clean_content_tags=OPAQUE,
            attributes=_ATTRIBUTES,
            attribute_filter=self._allowed,
            link_rel=None,
            url_schemes={"http", "https", "ftp", "mailto", "tel", "data"},
            filter_style_properties=_STYLES,
        ).replace(STAMP, "")

    def _allowed(self, tag: str, name: str, value: str) -> str | None:
        if name in _OURS_ONLY:
            return value if value.startswith(STAMP) else None
        if name == "href":
            return _link(value)
        if name in ("id", "name"):
            return self._claim(value)
        if name in ("span", "colspan", "rowspan"):  # pandoc lays out every cell that is spanned
            return value if re.fullmatch("[0-9]{1,2}", value) else None
        return value

    def _id_once(self, attribute: re.Match[str]) -> str:
        return attribute[0] if self._claim(attribute[1]) else ""

    def _claim(self, value: str) -> str | None:
        name = value.removeprefix(STAMP)
        is_reserved = name == value and self._is_our_id(name)
        if is_reserved or name in self._given_ids:
            return None
        self._given_ids.add(name)
        return name


def _link(href: str) -> str | None:
    if href.startswith("#"):
        return unquote(href)  # Word finds a bookmark only by its plain name
    # The scheme is allowed for the sake of images. Browsers skip blanks and control characters in it.
    return None if re.sub(r"[\0- ]", "", href).lower().startswith("data:") else href


class _OpenTags:
    """HTML parsers take quadratic time, or worse, in the number of open elements."""

    def __init__(self) -> None:
        self.depth = 0
        self._counts = dict.fromkeys(_NESTING, 0)

    def read(self, html: str) -> None:
        for slash, written in re.findall(r"<(/?)([A-Za-z][A-Za-z0-9]*+)", html):
            name = written.lower()
            if name not in _NESTING or (slash and not self._counts[name]):
                continue
            step = -1 if slash else 1
            self._counts[name] += step
            self.depth += step
            if self.depth > MAX_OPEN_TAGS:
                raise CitationsError(f"past the limit of {MAX_OPEN_TAGS} HTML tags open at once: close each <{name}>")
