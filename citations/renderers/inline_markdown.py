"""Citations as Markdown, guarded where GitHub would read them and their neighbours as something else."""

import re
from collections.abc import Container

from markdown_it.common.utils import escapeHtml, normalizeReference

from citations.document import Cited, Left, Site
from citations.escaping import markdown_of
from citations.positions import ends_in_bare_url
from citations.styles.spans import Span

_AS_LINK_DEFINITION = r""":[ \t]*\n?[ \t]*\S+(?:[ \t]+(?:"[^"]*"|'[^']*'|\([^()]*\)))?[ \t]*(?:\n|\Z)"""
_PLAIN_LABEL = re.compile(r"\[\^?[^\W_]+(?:[_,.:-][^\W_]+)*]")


class CitationWriter:
    def __init__(self, link: bool, link_labels: Container[str]) -> None:
        self._link, self._link_labels = link, link_labels
        self._written: dict[int, str] = {}  # by the identity of a run's parts, which its sites share

    def write(self, site: Site, text: str, previous_end: int) -> tuple[int, str]:
        """Return where the replacement begins, which is earlier than the site if a guard needs it, and its text."""
        parts, start, meta = site.parts, site.start, site.token.meta
        if site.holder.type == "html_block":
            return start, "".join(self._html(part, meta["in_link"]) for part in parts)
        if self._link or self._link_labels:
            written = self._guarded_run(site)
        elif (written := self._written.get(id(parts), "")) == "":
            written = self._written[id(parts)] = self._guarded_run(site)
        if written == site.token.content and not isinstance(parts[0], Cited):
            return start, written
        if text[site.end : site.end + 1] in ("(", ":", "[") and self._would_link(site, written):
            written = _guarded(written, meta["in_link"])
        before = text[start - 1] if start else ""
        if (
            before == "!"
            and "](" in written
            and re.match(r"\[(?:\[[^][]*]|[^][]*)]\(", written)
            and not _is_escaped(text, start - 1)
        ):
            return start - 1, "\\!" + written
        if before == "]" and written[0] == "(":
            return start, "\\" + written
        if not meta["in_link"] and ends_in_bare_url(text[max(previous_end, site.stretches[0][1]) : start]):
            return start, " " + written
        return start, written

    def _guarded_run(self, site: Site) -> str:
        in_link, pieces = site.token.meta["in_link"], []
        for part in site.parts:
            piece = part.text if isinstance(part, Left) else self._markdown(part, in_link)
            if self._link_labels and isinstance(part, Cited) and self._is_defined(piece):
                piece = _guarded(piece, in_link)
            pieces.append(piece)
        return "".join(pieces)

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
        """Tell whether what follows would make the closing bracket part of a link or a definition."""
        if not written.endswith("]") or written.endswith(("\\]", ">]")) or not isinstance(site.parts[-1], Cited):
            return False
        content, start = site.holder.content, site.token.meta["offset"]
        end = start + len(site.token.content)
        if content.startswith("[", end):
            label = re.compile(r"\[[^][]+]").match(content, end)
            return bool(label and self._is_defined(label[0]))
        if content.startswith("(", end):
            return _opens_destination(content, end)
        if written.count("[") > 1 or "cell" in site.holder.meta:
            return False
        if written.startswith("[^"):
            return content[start - 1 : start] in ("", "\n")
        return start == 0 and re.compile(_AS_LINK_DEFINITION).match(content, end) is not None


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
