"""Citations as Markdown, guarded where GitHub would read them and their neighbours as something else."""

import re
from collections.abc import Container

from markdown_it.common.utils import escapeHtml, normalizeReference

from citation_syntax.grammar import BRACKET, RANGE_DASHES
from citations.document import Cited, Left, Site
from citations.escaping import markdown_of
from citations.positions import ends_in_bare_url
from citations.styles.spans import Span

_AS_LINK_DEFINITION = r""":[ \t]*\n?[ \t]*\S+(?:[ \t]+(?:"[^"]*"|'[^']*'|\([^()]*\)))?[ \t]*(?:\n|\Z)"""
_JOINERS = "(:[" + RANGE_DASHES
_PLAIN_LABEL = re.compile(r"\[\^?[^\W_]+(?:[_,.:-][^\W_]+)*]")


class CitationWriter:
    def __init__(self, link: bool, link_labels: Container[str]) -> None:
        self._link, self._link_labels = link, link_labels
        # Outside and inside links, by the identity of a part, which all the uses of a source share.
        self._written: tuple[dict[int, str], dict[int, str]] = ({}, {})

    def write(self, site: Site, text: str, previous_end: int) -> tuple[int, str]:
        """Return where the replacement begins, which is earlier than the site if a guard needs it, and its text."""
        start, in_link = site.start, site.token.meta["in_link"]
        if site.holder.type == "html_block":
            return start, "".join(self._html(part, in_link) for part in site.parts)
        known, written = self._written[in_link], ""
        for part in site.parts:
            written += known.get(id(part)) or known.setdefault(id(part), self._part(part, in_link))
        if text[site.end : site.end + 1] in _JOINERS and self._would_link(site, written):
            written = _guarded(written, in_link)
        before = text[previous_end:start]
        if before[-1:] not in "!]" and "://" not in before and "www." not in before:
            return start, written
        if written == site.token.content and not isinstance(site.parts[0], Cited):
            return start, written
        if before.endswith("!") and re.match(r"\[\[|\[[^][]*]\(", written) and not _is_escaped(text, start - 1):
            return start - 1, "\\!" + written
        if before.endswith("]") and written[0] == "(":
            return start, "\\" + written
        if not in_link and ends_in_bare_url(text[max(previous_end, site.stretches[0][1]) : start]):
            # In a heading, a space would change the anchor.
            return start, ("<!---->" if site.holder.meta["heading"] else " ") + written
        return start, written

    def _part(self, part: Cited | Left, in_link: bool) -> str:
        if isinstance(part, Left):
            return part.text
        written = self._markdown(part, in_link)
        return _guarded(written, in_link) if self._link_labels and self._is_defined(written) else written

    def _is_defined(self, brackets: str) -> bool:
        return brackets[0] + brackets[-1] == "[]" and normalizeReference(brackets[1:-1]) in self._link_labels

    def _markdown(self, cited: Cited, in_link: bool) -> str:
        spans = cited.spans
        if self._link and not in_link and not cited.link:
            if _PLAIN_LABEL.fullmatch("".join([span.text for span in spans])):
                return "".join(f"[{span.text}]({span.href})" if span.href else span.text for span in spans)
            return markdown_of(spans)
        text = "".join([span.text for span in spans])
        if spans[0].tags or not _PLAIN_LABEL.fullmatch(text):
            text = markdown_of([Span(span.text, "", span.tags) for span in spans])
            text = re.sub(r"\\\[(\^?(?:[\w,.:+/@ –-]|\\_)+)\\]", r"[\1]", text)
        if not cited.link:
            return text
        return text + cited.link if text.startswith("[^") else f"[{text}]{cited.link}"

    def _html(self, part: Cited | Left, in_link: bool) -> str:
        if isinstance(part, Left):
            return part.text
        pieces = []
        for text, href, tags in part.spans:
            html = "".join([*(f"<{tag}>" for tag in tags), escapeHtml(text), *(f"</{tag}>" for tag in reversed(tags))])
            pieces.append(f'<a href="{href}">{html}</a>' if href and self._link and not in_link else html)
        return "".join(pieces) + part.link

    def _would_link(self, site: Site, written: str) -> bool:
        """Tell whether what follows would make the closing bracket part of a link, a definition or a range."""
        if not written.endswith("]") or written.endswith(("\\]", ">]", ")]")) or not isinstance(site.parts[-1], Cited):
            return False
        content, start = site.holder.content, site.token.meta["offset"]
        end = start + len(site.token.content)
        if content.startswith("[", end):
            label = re.compile(r"\[[^][]+]").match(content, end)
            return bool(label and self._is_defined(label[0]))
        if content.startswith("(", end):
            return _opens_destination(content, end)
        if not content.startswith(":", end):
            return content.startswith(("[", "【", "［"), end + 1) and written[written.rfind("[") + 1 : -1].isdigit()
        if written.count("[") > 1 or site.holder.meta["cell"]:
            return False
        if written.startswith("[^"):
            return content[start - 1 : start] in ("", "\n")
        # The markers after the colon may lose their spaces.
        return start == 0 and re.match(_AS_LINK_DEFINITION, BRACKET.sub("1", content[end:])) is not None


def _opens_destination(content: str, start: int) -> bool:
    destination = r"""\(\s*(?:<[^<>\n]*>|(?:[^ \t\n()]|\([^ \t\n]*?\))*+)(?:\s+["'(]|\s*\))"""
    return re.compile(destination).match(content, start, start + 2000) is not None


def _guarded(written: str, in_link: bool) -> str:
    if written.rpartition("[")[2].startswith("^"):
        return written + "\\"  # a footnote must keep its bracket, so what follows is escaped
    # In a link's text the brackets must stay balanced.
    return written[:-1] + ("<!---->]" if in_link else "\\]")


def _is_escaped(text: str, position: int) -> bool:
    before = text[max(0, position - 50) : position]
    return (len(before) - len(before.rstrip("\\"))) % 2 == 1
