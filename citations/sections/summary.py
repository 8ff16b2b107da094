"""The L0 box: the outline's key findings, under the title."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from citations.edits import Excerpt, Insertion, Line, Node, bold_line
from citations.escaping import as_paragraph, escape_character
from citations.labels import LABELS, bare_label
from citations.model import Diagnostic, Place, Severity
from citations.parsing.document import Block, Chapter
from citations.parsing.positions import InputText
from citations.settings import Settings

_MARKER_OR_ADDRESS = r"[\[【［](?:(?:\^|src\\?_)[^][【】［］]*|[\d,\\ -]+)[]】］]|(?<=])\([^\s()]*\)"
_SAFE_ADDRESS = r"https?://\S*|[^:&]*"


class Summary(NamedTuple):
    findings: Sequence[InputText] = ()  # those that are to be inserted
    line: int = 0  # where they go
    is_present: bool = False
    box: Block | None = None  # the writer's own
    diagnostics: Sequence[Diagnostic] = ()


def find_summary(chapter: Chapter, label: str, settings: Settings) -> Summary:
    if not settings.wants_summary:
        return Summary()
    opening = _opening(chapter)
    if box := _box_in(opening, label):
        return Summary(is_present=True, box=box, diagnostics=_differences(chapter, box, settings.findings))
    if 2 * _count_standing(settings.findings, " ".join(chapter.prose(opening))) > len(settings.findings):
        return Summary(is_present=True)
    outline = settings.outline_file
    texts = [as_paragraph(_as_text(finding)) for finding in settings.findings]
    findings = [InputText(text, outline.file, partial(_place, text, outline)) for text in texts]
    return Summary(findings, _line_below_title(chapter))


def summary_insertion(summary: Summary, label: str, findings: Sequence[Excerpt]) -> Insertion:
    lines = [bold_line(label), *(Line(excerpt=finding) for finding in findings)]
    return Insertion(summary.line, [Node("quote", lines, "citation-summary")])


def _opening(chapter: Chapter) -> Sequence[Block]:
    """Return the blocks before the first H2, and in any case the one below the title."""
    blocks = chapter.shown_blocks
    first_section = next((n for n, block in enumerate(blocks) if block.heading_level == 2), len(blocks))
    title = next((n for n, block in enumerate(blocks) if block.heading_level == 1), -1)
    return blocks[: max(first_section, title + 2)]


def _line_below_title(chapter: Chapter) -> int:
    title = next((block for block in chapter.shown_blocks if block.heading_level == 1), None)
    if title:
        return title.end
    if chapter.hides(0):  # the answer begins below the model's reasoning
        return chapter.block_at(chapter.source.line_of(chapter.hidden[0].stop - 1)).end
    return next((block.end for block in chapter.blocks[:1] if block.kind == "front_matter"), 0)


def _box_in(blocks: Sequence[Block], label: str) -> Block | None:
    """Return the quote that opens with a summary's label in bold."""
    names = {bare_label(name) for name in (label, "TL;DR", *(labels.summary for labels in LABELS.values()))}
    for block in (block for block in blocks if block.kind == "blockquote_open"):
        text = next((token.content for token in block.tokens if token.type == "inline"), "")
        bold = re.match(r"\*\*(.+?)\*\*|__(.+?)__|<strong>(.+?)</strong>", text[:300])
        if bold and bare_label(bold[0]) in names:
            return block
    return None


def _differences(chapter: Chapter, box: Block, findings: Sequence[str]) -> list[Diagnostic]:
    if not findings or _count_standing(findings, chapter.text_of(box)):
        return []
    message = "this summary box holds none of the outline's key findings; delete it to get the outline's"
    return [Diagnostic("summary_differs", Severity.WARNING, message, chapter.source.file, box.first + 1, 1)]


def _count_standing(findings: Sequence[str], markdown: str) -> int:
    text = _words(markdown)
    return sum(words in text for words in map(_words, findings) if words.strip())


def _words(markdown: str) -> str:
    prose = re.sub(_MARKER_OR_ADDRESS, "", markdown.replace("&lt;", "<"))
    return " ".join(["", *re.findall(r"[a-z0-9]+|[^\W_]", prose.casefold()), ""])


def _as_text(finding: str) -> str:
    """Code and harmless links pass. Any other `<` or link's address becomes text."""
    if "<" not in finding and "](" not in finding:
        return finding
    from citations.parsing.pieces import pieces_of

    parts = []
    for piece in pieces_of(finding, {}):
        written = finding[piece.start : piece.end]
        is_code = piece.kind == "code" and written.startswith("`")
        has_no_tag = "<" not in written or written == f"<{piece.href}>"
        is_harmless_link = piece.kind in ("link", "image") and has_no_tag and re.fullmatch(_SAFE_ADDRESS, piece.href)
        parts.append(written if is_code or is_harmless_link else re.sub(r"\\.|[<`]|(?<=])\(", _escaped, written))
    return "".join(parts)


def _escaped(special: re.Match[str]) -> str:
    return special[0] if len(special[0]) > 1 else escape_character(special[0])


def _place(finding: str, outline: InputText, offset: int) -> Place:
    marker = "".join(finding[offset:].partition("]")[:2])
    findings_start = max(0, outline.text.find('"L0_draft"'))
    return outline.place(max(0, outline.text.find(marker, findings_start)))
