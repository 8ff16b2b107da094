"""Making the report's HTML safe.

Raw HTML comes in pieces that only make sense together, so nh3 sees it along with our own markup. Our classes and ids
carry a stamp that a report cannot know, and that is how they are told from the report's.
"""

import re
import secrets
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from urllib.parse import unquote

import nh3
from markdown_it.common.utils import escapeHtml
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from citations.model import CitationsError

STAMP = secrets.token_hex(8)
MAX_OPEN_TAGS = 500
_OURS_ONLY = {"class", "role", "tabindex", "aria-label", "data-sources", "data-removed", "custom-style"}
_MATHML = {
    *("math", "semantics", "annotation", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mfrac", "msqrt"),
    *("mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd", "menclose"),
    *("mpadded", "mphantom"),
}
_MATHML_ATTRIBUTES = {"display", "encoding", "mathvariant", "stretchy", "form", "accent", "linethickness", "width"}
_TAGS = (nh3.ALLOWED_TAGS | _MATHML | {"section", "tfoot"}) - {"map", "area", "nav"}
_ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    **dict.fromkeys(_MATHML, _MATHML_ATTRIBUTES),
    "*": {"id", "title", "lang", "dir", "align", "style", *_OURS_ONLY},
    "a": {"href", "name"},
    "details": {"open"},
}
# None of these can load anything, hide anything or move it.
_STYLES = {"color", "font-style", "font-weight", "text-align", "text-decoration", "width", "height"}
_SWALLOWING = re.compile(
    r"<(/?)(script|style|textarea|title|xmp|plaintext|iframe|noembed|noframes|noscript|template|select|svg|math)"
    r"(?=[\s/>])",
    re.I | re.A,
)
_MEDIA = re.compile(r"<(svg|video|audio|iframe|object|embed)(?=[\s/>])", re.I | re.A)
_NEVER_NESTED = {"br", "hr", "img", "wbr", "col", "p", "li", "dt", "dd", "tr", "td", "th", "a"}


class StampingRenderer(RendererHTML):
    @staticmethod
    def renderAttrs(token: Token) -> str:
        return "".join(
            f' {name}="{STAMP if name == "id" or name in _OURS_ONLY else ""}{escapeHtml(str(value))}"'
            for name, value in token.attrs.items()
        )


class Sanitiser:
    """Cleans the parts of one document, in which no id may repeat."""

    def __init__(self, parts: Iterable[str]) -> None:
        self._our_ids = {name for html in parts for name in re.findall(f' id="{STAMP}([^"]*)"', html)}
        self._given_ids: set[str] = set()

    def clean(self, html: str) -> str:
        def allowed(tag: str, name: str, value: str) -> str | None:
            if name in _OURS_ONLY:
                return value if value.startswith(STAMP) else None
            if name in ("id", "name"):
                return self._claim(value)
            if name in ("span", "colspan", "rowspan"):  # pandoc lays out every cell that is spanned
                return value if re.fullmatch("[0-9]{1,2}", value) else None
            return _link(value) if name == "href" else value

        html = _unclosed_as_text(html).encode(errors="replace").decode()
        # These go, so leave an image in their place, which is then reported as left out.
        html = _MEDIA.sub(rf"<img data-removed={STAMP}\1>\g<0>", html)
        _check_nesting(html)
        return nh3.clean(
            html,
            tags=_TAGS,
            clean_content_tags={"script", "style", "title", "iframe"},
            attributes=_ATTRIBUTES,
            attribute_filter=allowed,
            link_rel=None,
            url_schemes={"http", "https", "ftp", "mailto", "tel", "data"},
            filter_style_properties=_STYLES,
        ).replace(STAMP, "")

    def _claim(self, value: str) -> str | None:
        name = value.removeprefix(STAMP)
        is_reserved = name == value and (name in self._our_ids or name.startswith("page:"))
        if is_reserved or name in self._given_ids:
            return None
        self._given_ids.add(name)
        return name


def _link(href: str) -> str | None:
    if href.startswith("#"):
        return unquote(href)  # Word finds a bookmark only by its plain name
    # The scheme is allowed for the sake of images. Browsers skip blanks and control characters in it.
    return None if re.sub(r"[\0- ]", "", href).lower().startswith("data:") else href


def _unclosed_as_text(html: str) -> str:
    """A `<script>` or `<title>` that prose merely mentions would take the rest of the report with it."""
    by_name: dict[str, list[re.Match[str] | None]] = {}
    for tag in _SWALLOWING.finditer(html):
        by_name.setdefault(tag[2].lower(), []).append(tag)
    closed = {
        tag.start()
        for name, tags in by_name.items()
        for tag, following in pairwise(tags)
        if tag and following and following[1] and name != "plaintext"
    }
    return _SWALLOWING.sub(lambda tag: tag[0] if tag[1] or tag.start() in closed else f"&lt;{tag[2]}", html)


def _check_nesting(html: str) -> None:
    """HTML parsers take quadratic time, or worse, in the number of open elements."""
    open_tags, depth = Counter[str](), 0
    for slash, name in re.findall(r"<(/?)([a-z][a-z0-9]*+)", html.lower()):
        if name in _TAGS and name not in _NEVER_NESTED and (open_tags[name] or not slash):
            step = -1 if slash else 1
            open_tags[name] += step
            if (depth := depth + step) > MAX_OPEN_TAGS:
                raise CitationsError(f"past the limit of {MAX_OPEN_TAGS} HTML tags open at once: close each <{name}>")
