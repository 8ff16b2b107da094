"""What is added to an entry of the bibliography: its site and date, its address on paper, and the way back."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from urllib.parse import unquote

from markdown_it.token import Token

from citations.renderers.body import building
from citations.renderers.body.phrases import Words
from citations.renderers.body.sanitising import STAMP
from citations.renderers.body.source_facts import date_of, site_of
from citations.sources.identity import is_web_url
from citations.sources.source import Source

_ENTRY_ID = re.compile(r"ref-(\d+)$")
_MOST_BACKLINKS = 50  # or ranges would make the page grow with their number times their length
_ARROW = "↩\ufe0e"  # the variation selector keeps phones from drawing an emoji


def describe_entries(tokens: Sequence[Token], sources: Mapping[int, Source]) -> None:
    source = None
    for token in tokens:
        if token.tag in ("li", "p") and (entry := _ENTRY_ID.search(str(token.attrs.get("id", "")))):
            source = sources.get(int(entry[1]))
        elif source and token.children and token.children[-1].type == "citation_backlinks":
            *entry_tokens, backlinks = token.children
            facts = _facts(source, entry_tokens)
            address = _address(source, building.plain_text(token))
            token.children = [*entry_tokens, building.written(facts), backlinks, building.written(address)]


def _facts(source: Source, entry: Sequence[Token]) -> str:
    """An entry that is only a linked title gets them. Any other is in its writer's or its style's own format."""
    shown = [token for token in entry if token.nesting or token.content.strip()]
    links = sum(token.type == "link_open" for token in shown)
    is_one_link = links == 1 and shown[0].type == "link_open" and shown[-1].type == "link_close"
    is_bare_title = len(shown) == 1 and shown[0].content == source.title
    if not is_one_link and not is_bare_title:
        return ""
    title = "".join(token.content for token in shown)
    facts = [fact for fact in (site_of(source.link), date_of(source)) if fact and fact not in title]
    spans = " · ".join(f"<span>{escape(fact)}</span>" for fact in facts)
    return f' <span class="{STAMP}entry-facts">{spans}</span>' if facts else ""


def _address(source: Source, entry: str) -> str:
    is_printed = "://" in entry or (source.doi and source.doi in entry)
    if is_printed or not is_web_url(source.link):
        return ""
    return f'<span class="{STAMP}entry-url on-paper">{escape(_legible(source.link))}</span>'


def _legible(url: str) -> str:
    """Decode Chinese and other letters, and keep the escapes that mean something, such as `%2F`."""
    return re.sub(r"(?i)(?:%[89a-f][0-9a-f])+", _decoded, url)


def _decoded(escapes: re.Match[str]) -> str:
    letters = unquote(escapes[0])
    return letters if letters.isprintable() and "\ufffd" not in letters else escapes[0]


def backlinks(uses: Sequence[str], words: Words) -> str:
    """The script points the arrow at the use that the reader came from. The numbers need no script."""
    if not uses:
        return ""
    links = [f'<a href="#{escape(uses[0])}" aria-label="{STAMP}{words.back}" title="{words.back}">{_ARROW}</a>']
    if len(uses) > 1:
        links += [f'<a href="#{escape(use)}">{n}</a>' for n, use in enumerate(uses[:_MOST_BACKLINKS], 1)]
    return f' <span class="{STAMP}citation-backlinks">{" ".join(links)}</span>'
