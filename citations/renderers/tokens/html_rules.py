"""How our three kinds of token become HTML. A host replaces any of them with `md.add_render_rule`."""

from collections.abc import Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict


def add_render_rules(md: MarkdownIt) -> None:
    md.add_render_rule("citation", _element)
    md.add_render_rule("citation_orphan", _element)
    md.add_render_rule("citation_backlinks", _backlinks)


def _element(renderer: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType) -> str:
    token = tokens[index]
    children = token.children or []
    is_one_link = len(children) == 3 and children[0].attrs.keys() == {"href"} and children[1].type == "text"
    if is_one_link and "link_open" not in renderer.rules and "link_close" not in renderer.rules:
        content = _link(children[0].attrs["href"], children[1].content)
    else:
        content = renderer.renderInline(children, options, env)
    return f"<{token.tag}{renderer.renderAttrs(token)}>{content}</{token.tag}>"


@lru_cache(maxsize=1024)
def _link(href: str, text: str) -> str:
    """Most citations are this, many times over, and need no round through the renderer."""
    return f'<a href="{escapeHtml(href)}">{escapeHtml(text)}</a>'


def _backlinks(renderer: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType) -> str:
    # The variation selector keeps phones from drawing the arrow as an emoji.
    links = [
        f' <a href="#{escapeHtml(use)}" class="citation-backlink">↩\ufe0e</a>' for use in tokens[index].meta["uses"]
    ]
    return f'<span class="citation-backlinks">{"".join(links)}</span>'
