"""A replacement as Markdown, guarded where GitHub would read it and its neighbours as something else."""

import re
from collections.abc import Container, Iterable, Sequence

from markdown_it.common.utils import escapeHtml, normalizeReference

from citation_syntax.brackets import RANGE_DASHES
from citations.edits import Cited, Left, Part, Replacement, Words
from citations.escaping import as_paragraph, destination, escape, markdown_of
from citations.parsing.positions import InputText, ends_in_bare_url
from citations.parsing.scanning import Occurrence
from citations.renderers.markdown.gaps import INVISIBLE, Gaps, mark_before_content, separator_at
from citations.styles.spans import Span, plain

_PLAIN_LABEL = re.compile(r"\[\^?[^\W_]+(?:[_,.:-][^\W_]+)*]")
_JOINERS = ("(", ":", "[", "]", *RANGE_DASHES)
_AS_LINK_DEFINITION = r""":[ \t]*+\n?[ \t]*+\S++(?:[ \t]++(?:"[^"]*"|'[^']*'|\([^()]*\)))?[ \t]*(?:\n|\Z)"""
_AS_DESTINATION = r"""\(\s*(?:<[^<>\n]*>|(?:[^ \t\n()]|\([^ \t\n]*?\))*+)(?:\s+["'(]|\s*\))"""


class CitationWriter:
    """`link_labels` are those of the report's link definitions, and `link` asks for links to the entries."""

    def __init__(self, link: bool, link_labels: Container[str]) -> None:
        self._link, self._link_labels = link, link_labels
        self._written: dict[tuple[int, bool], str] = {}  # by a part's id, as citations of one source share it

    def apply(self, source: InputText, replacements: Iterable[Replacement], start: int, end: int) -> str:
        """Return the input between two offsets as it was written, but for the replacements, which lie between them."""
        pieces: list[str] = []
        gaps = Gaps()
        for run, parts in replacements:
            before = source.as_written(start, run.start)
            if run.leaf.is_html:
                written = "".join(self._html(part, run.in_link) for part in parts)
            elif parts:
                before, written = _after(before, self._inline(run, parts), run, parts[0])
            else:
                written = gaps.filler_for(run)
            # A marker that stays as it is may span lines, with the prefixes of a quote between them.
            if "\n" in written:
                written = source.as_written(run.start, run.end) if written == run.text else " ".join(written.split())
            pieces += (before, written)
            start = run.end
        return "".join(pieces) + source.as_written(start, end)

    def _inline(self, run: Occurrence, parts: Sequence[Part]) -> str:
        """Return the parts as Markdown, guarded against what follows them."""
        written = ""
        for part in parts:
            key = id(part), run.in_link
            if key not in self._written:
                self._written[key] = self._part(part, run.in_link)
            written += self._written[key]
        if run.leaf.is_cell:
            written = written.replace("|", "\\|")
        is_followed = run.leaf.token.content.startswith(_JOINERS, run.offset + len(run.text))
        if is_followed and _has_new_neighbours(run, written, parts[-1]) and self._would_link(run, written):
            return _guarded(written, run.in_link) if isinstance(parts[-1], Cited) else written + separator_at(run)
        return written

    def _part(self, part: Part, in_link: bool) -> str:
        if not isinstance(part, Cited):
            return escape(part.text) if isinstance(part, Words) else part.text
        written = self._markdown(part, in_link)
        return _guarded(written, in_link) if self._link_labels and self._is_defined(written) else written

    def _is_defined(self, brackets: str) -> bool:
        return brackets[:1] + brackets[-1:] == "[]" and normalizeReference(brackets[1:-1]) in self._link_labels

    def _markdown(self, cited: Cited, in_link: bool) -> str:
        spans, text = cited.spans, plain(cited.spans)
        is_plain = _PLAIN_LABEL.fullmatch(text) is not None and not spans[0].tags
        links_to_entry = self._link and not in_link and not cited.link
        if links_to_entry and is_plain:
            return "".join(f"[{span.text}]({span.href})" if span.href else span.text for span in spans)
        if links_to_entry:
            return markdown_of(spans)
        if not is_plain:
            text = markdown_of([Span(span.text, "", span.tags) for span in spans])
            text = re.sub(r"\\\[(\^?(?:[\w,.:+/@ –-]|\\_)+)\\]", r"[\1]", text)
        keeps_own_link = cited.link and not in_link and not text.startswith("[^")
        return f"[{text}]({destination(cited.link)})" if keeps_own_link else text

    def _html(self, part: Part, in_link: bool) -> str:
        if not isinstance(part, Cited):
            return escapeHtml(part.text) if isinstance(part, Words) else part.text
        pieces = []
        for text, href, tags in part.spans:
            html = "".join([*(f"<{tag}>" for tag in tags), escapeHtml(text), *(f"</{tag}>" for tag in reversed(tags))])
            target = "" if in_link else part.link or (href if self._link else "")
            pieces.append(f'<a href="{escapeHtml(target)}">{html}</a>' if target else html)
        return "".join(pieces)

    def _would_link(self, run: Occurrence, written: str) -> bool:
        """Tell whether what follows would make the closing bracket part of a link, a definition or another marker."""
        if not written.endswith("]") or written.endswith(("\\]", ">]", ")]")):
            return False
        content, end = run.leaf.token.content, run.offset + len(run.text)
        if content[end] == "[":
            label = re.compile(r"\[[^][]+]").match(content, end)
            return label is not None and self._is_defined(label[0])
        if content[end] == "]":
            is_doubled = run.before.endswith("[") and written[1].isdigit()  # `[[1]]` is a spelling of its own
            return is_doubled and not run.in_link
        if content[end] == "(":
            return re.compile(_AS_DESTINATION).match(content, end, end + 2000) is not None
        if content[end] == ":":
            return written.count("[") == 1 and not run.leaf.is_cell and _would_define(run, written)
        return content.startswith(("[", "【", "［"), end + 1) and written[written.rfind("[") + 1 : -1].isdigit()


def _has_new_neighbours(run: Occurrence, written: str, last: Part) -> bool:
    """Prose such as `[sic]` gets them when a marker beside it is removed."""
    is_prose = isinstance(last, Left) and last == Left(last.text)
    return isinstance(last, Cited) or (is_prose and written != run.text)


def _would_define(run: Occurrence, written: str) -> bool:
    if written.startswith("[^"):
        return not run.before
    if run.offset > 0:
        return False
    # The markers after the colon may lose their spaces.
    following = re.sub(r"\[[^][]*]", "1", run.leaf.token.content[len(run.text) :])
    underline = "\n===" if _is_underlined(run) else ""  # it would be the definition's address
    return re.match(_AS_LINK_DEFINITION, following + underline) is not None


def _is_underlined(run: Occurrence) -> bool:
    return run.leaf.is_heading and mark_before_content(run) != "#"


def _guarded(written: str, in_link: bool) -> str:
    if written.rpartition("[")[2].startswith("^"):
        return written + "\\"  # a footnote must keep its bracket, so what follows is escaped
    # In a link's text the brackets must stay balanced.
    return written[:-1] + (f"{INVISIBLE}]" if in_link else "\\]")


def _after(before: str, written: str, run: Occurrence, first: Part) -> tuple[str, str]:
    """Keep the text before from taking the replacement in: as an image, a link's address or the rest of a URL."""
    if isinstance(first, Words):
        return before, written if run.before else as_paragraph(written)
    if written == run.text and not isinstance(first, Cited):
        return before, written
    would_be_image = before.endswith("!") and re.match(r"\[\[|\[[^][]*]\(", written)
    if would_be_image and not _is_escaped(before):
        return before[:-1] + "\\!", written
    if before.endswith("]") and written.startswith("("):
        return before, "\\" + written
    if run.leaf.token.content[0] == "[" and _would_be_address(run, written):
        return before, INVISIBLE + written
    has_url = "://" in before or "www." in before
    if has_url and not run.in_link and ends_in_bare_url(before[-run.offset :] if run.offset else " "):
        # In a heading, a space would change the anchor.
        return before, (separator_at(run) if run.leaf.is_heading else " ") + written
    return before, written


def _would_be_address(run: Occurrence, written: str) -> bool:
    """`[Source]: [^a, ^b]` is a paragraph, and `[Source]: [1][2]` would be a link definition."""
    content = run.leaf.token.content
    follows_label = re.compile(r"\[[^][^\\]{1,999}]:\s*").fullmatch(content, 0, run.offset) is not None
    return follows_label and re.match(_AS_LINK_DEFINITION, f":{written}{run.after}") is not None


def _is_escaped(text: str) -> bool:
    """Tell whether a backslash escapes the text's last character."""
    return (len(text) - 1 - len(text[:-1].rstrip("\\"))) % 2 == 1
