"""The L0 box: the outline's key findings, under the title."""

import re
from collections.abc import Callable, Sequence

from citations.document import Block, Chapter
from citations.escaping import as_paragraph, escape_character
from citations.model import Place
from citations.positions import InputText
from citations.transform import building
from citations.transform.labels import LABELS, bare_label

# Code, escapes and harmless links pass; any other `<` or link destination becomes text.
_MARKUP = (
    r"(?P<kept>\\.|(?<!`)(`++)(?:(?!\2(?!`))`*+[^`]++)*+\2(?!`)|`+|<https?://[^\s<>`]*>"
    r"|]\((?:https?://(?:[^\s()<>`]|\([^\s()<>`]*\))*|[^\s()<>`:&\\]*)(?: \"[^\"<`]*\")?\))|<|]\("
)


def summary_box(chapter: Chapter, label: str) -> Block | None:
    """Return the quote before the first H2 that opens with a summary's label."""
    labels = {bare_label(name) for name in (label, "TL;DR", *(labels.summary for labels in LABELS.values()))}
    for block in _opening(chapter):
        if block.kind == "blockquote_open":
            text = next((token.content for token in block.tokens if token.type == "inline"), "")
            bold = re.match(r"\*\*(.+?)\*\*|__(.+?)__|<strong>(.+?)</strong>", text[:300])
            if bold and bare_label(bold[0]) in labels:
                return block
    return None


def findings_stand(chapter: Chapter, findings: Sequence[str]) -> bool:
    """Tell whether most of the findings are already there as text, before the first H2."""
    text = _words(" ".join(chapter.prose(_opening(chapter))))
    return 2 * sum(bool((words := _words(finding)).strip()) and words in text for finding in findings) > len(findings)


def _words(markdown: str) -> str:
    prose = re.sub(r"[\[【［](?:\^[^][】］]*|src\\?_[^][】］]*|[\d,\\ -]+)[]】］]|(?<=])\([^\s()]*\)", "", markdown)
    return " ".join(["", *re.findall(r"[a-z0-9]+|[^\W_]", prose.casefold()), ""])


def _opening(chapter: Chapter) -> list[Block]:
    blocks = chapter.blocks
    first_section = next((n for n, block in enumerate(blocks) if block.heading_level == 2), len(blocks))
    title = next((n for n, block in enumerate(blocks) if block.heading_level == 1), -1)
    return blocks[: max(first_section, title + 2)]


def insert_summary(
    chapter: Chapter, findings: Sequence[str], label: str, outline: InputText
) -> tuple[Block, list[Chapter]]:
    """Insert the box, and return it with the findings' passages."""
    passages = []
    for finding in findings:
        text = as_paragraph(re.sub(_MARKUP, _as_text, finding))
        passages.append(chapter.passage(text, _placer(text, outline)))
    items = (building.item(building.Line(passage=passage)) for passage in passages)
    content = [*building.bold_label(label, "citation-summary-label"), *building.bullets(items)]
    above = [block for block in chapter.blocks if block.heading_level == 1][:1]
    above = above or [block for block in chapter.blocks[:1] if block.kind == "front_matter"]
    box = building.wrapped("blockquote", "blockquote", content, "citation-summary")
    return chapter.insert(above[0].end if above else 0, box), passages


def _as_text(match: re.Match[str]) -> str:
    return match["kept"] or match[0][:-1] + escape_character(match[0][-1])


def _placer(finding: str, outline: InputText) -> Callable[[int], Place]:
    def place(offset: int) -> Place:
        marker = "".join(finding[offset:].partition("]")[:2])
        return outline.place(max(0, outline.text.find(marker, max(0, outline.text.find('"L0_draft"')))))

    return place
