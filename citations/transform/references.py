"""Finding a report's own references: the section under a label, and a numbered list at the very end."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citations.document import DEFINITION, LINK_DEFINITIONS, Block, Chapter
from citations.transform.entries import Entry, entries_of, opens_with_number
from citations.transform.labels import LABELS, bare_label

_STRONG = {"bibliography", "workscited", *(labels.references.casefold() for labels in LABELS.values())}
_WEAK = {"参考资料", "资料来源", "參考資料", "資料來源", "sources", "citations"}
_OTHERS = {f"**{labels.others}**" for labels in LABELS.values()}
_LONGEST_LABEL = 80
_LONGEST_GAP = 4


class References(NamedTuple):
    label: Block | None  # the heading or line above
    needs_links: bool  # the label names a bibliography only while every entry holds a link
    line: int  # where the bibliography goes
    entries: list[Entry]
    dividers: list[Block]  # subheadings between the entries

    @property
    def end(self) -> int:
        return self.entries[-1].end if self.entries else self.line

    @property
    def has_numbers(self) -> bool:
        return any(entry.number is not None for entry in self.entries)

    def joined(self, other: "References") -> "References":
        return self._replace(entries=self.entries + other.entries, dividers=self.dividers + other.dividers)


def find_sections(chapter: Chapter, own_label: str) -> Iterator[References]:
    """Yield each references section, the last one first."""
    strong = _STRONG | {bare_label(own_label)} if own_label else _STRONG
    lines = chapter.source.lines
    limit = len(lines)
    for line in reversed(_lines_like(chapter, strong | _WEAK)):
        label = bare_label(lines[line])
        if (label in strong or label in _WEAK) and (section := _section_at(chapter, line, label not in strong, limit)):
            yield section
            limit = line


def _lines_like(chapter: Chapter, labels: set[str]) -> list[int]:
    """Return the short lines of headings and paragraphs that hold one of the labels: a quick first sieve."""
    lines = chapter.source.lines
    short = [
        line
        for block in chapter.blocks
        if block.kind in ("heading_open", "paragraph_open")
        for line in range(block.first, block.end)
        if len(lines[line]) < _LONGEST_LABEL
    ]
    squeezed = "\n".join([lines[line] for line in short]).casefold().replace(" ", "").replace("\u3000", "")
    present = [label for label in labels if label in squeezed]
    texts = squeezed.split("\n") if present else []
    return [line for line, text in zip(short, texts, strict=False) if any(label in text for label in present)]


def _section_at(chapter: Chapter, line: int, needs_links: bool, limit: int) -> References | None:
    block = chapter.blocks[chapter.index_at(line)]
    if block.heading_level and block.first != line:
        return None
    if not block.heading_level:
        below = Block("paragraph_open", line + 1, min(line + 2, block.end), [])
        if block.end > line + 1 and not entries_of(chapter, below):
            return None
        # The last word of a wrapped sentence is no label.
        if line > block.first and chapter.source.lines[line][0].islower():
            return None
        chapter.split(line + 1)
    index = chapter.index_at(line)
    label, blocks = chapter.blocks[index], chapter.blocks
    entries, dividers = _read_entries(chapter, index + 1, label.heading_level, limit)
    if needs_links and not all(entry.links for entry in entries):
        return None
    if entries:
        return References(label, needs_links, min([entries[0].first, *(b.first for b in dividers)]), entries, dividers)
    following = [block for block in blocks[index + 1 : index + 4] if not _is_filler(chapter, block)]
    if not following or 0 < following[0].heading_level <= (label.heading_level or 6) or blocks[index + 1].kind == "hr":
        return References(label, needs_links, label.end, [], [])
    if not needs_links and following == blocks[-1:] and following[0].kind == "paragraph_open":
        return References(label, False, following[0].end, [], [])
    return None


def _read_entries(chapter: Chapter, index: int, level: int, limit: int) -> tuple[list[Entry], list[Block]]:
    blocks, start = chapter.blocks, index
    entries: list[Entry] = []
    dividers: list[Block] = []
    waiting: list[Block] = []
    usual_tail: list[str] = []
    while index < len(blocks) and (block := blocks[index]).first < limit:
        found = _entries(chapter, block)
        if entries and not waiting and (tail := _tail(chapter, index, entries[-1], usual_tail)):
            for block in tail:
                entries[-1].extend(block)
            usual_tail = [block.kind for block in tail]
            index += len(tail)
            continue
        if found and (not entries or _continues(chapter, waiting, found)):
            entries += found
            dividers += waiting
            waiting = []
        elif _is_divider(chapter, block, level):
            waiting.append(block)
        elif block.kind != LINK_DEFINITIONS and not (index == start and block.kind == "paragraph_open"):
            break
        index += 1
    return entries, dividers


def _entries(chapter: Chapter, block: Block) -> list[Entry]:
    entries = entries_of(chapter, block)
    if block.kind == LINK_DEFINITIONS:
        # `[1]: url` is an entry, unless a `[text][1]` needs it.
        labels = re.findall(r"(?m)^ *\[([^]]*)]:", chapter.source.between(block.first, block.end))
        if "citation_links_by_number" not in chapter.env:
            texts = re.findall(r"(?:\[(?!\^)([^][]*+)|\))]\[\d+]", chapter.source.text)
            chapter.env["citation_links_by_number"] = not all(map(str.isdigit, texts))
        if chapter.env["citation_links_by_number"] or not all(map(str.isdigit, labels)):
            return []
    return entries


def _tail(chapter: Chapter, index: int, entry: Entry, usual: list[str]) -> list[Block]:
    """Return the blocks from `index` on that go on with the entry: a URL in a paragraph of its own, or details."""
    lines, ahead = chapter.source.lines, chapter.blocks[index : index + _LONGEST_GAP + 1]
    if entry.is_definition or ahead[0].kind == DEFINITION:
        return []
    for count, block in enumerate(ahead):
        found = entries_of(chapter, block)
        is_indented = lines[block.first].startswith("  ") and not lines[entry.first].startswith(" ")
        if not count and is_indented and not (found and block.kind == "paragraph_open"):
            return [block]
        if entry.number is None or block.kind in ("heading_open", "hr") or _is_divider(chapter, block, 0):
            break
        if found and found[0].number is not None:
            return ahead[:count] if found[0].number == entry.number + 1 else []
    # The last entry has no next one to close it, so it takes what the one before it took, if that holds a link.
    last = ahead[: len(usual)]
    has_link = any("://" in chapter.source.between(block.first, block.end) for block in last)
    return last if has_link and not entry.text.count("://") and [block.kind for block in last] == usual else []


def _is_divider(chapter: Chapter, block: Block, level: int) -> bool:
    text = chapter.source.lines[block.first].strip()
    if block.heading_level:
        return block.heading_level > (level or 6) and not re.search("(?i)附[录錄]|appendix", text)
    is_line = block.kind == "paragraph_open" and block.end == block.first + 1
    return is_line and re.fullmatch(r"\*\*[^][*]{1,60}\*\*[:：]?", text) is not None


def _continues(chapter: Chapter, dividers: list[Block], entries: list[Entry]) -> bool:
    """A bold line divides references only if references follow: `**Disclaimer**` and its bullets are prose."""
    if not dividers or dividers[-1].heading_level or is_others_label(chapter, dividers[-1]):
        return True
    return (entries[0].number or 0) > 1 or any(entry.links or entry.key for entry in entries)


def is_others_label(chapter: Chapter, block: Block) -> bool:
    return chapter.source.between(block.first, block.end).strip() in _OTHERS


def _is_filler(chapter: Chapter, block: Block) -> bool:
    if block.kind == "html_block":
        return chapter.source.lines[block.first].lstrip().startswith("<!--")
    return block.kind in ("hr", LINK_DEFINITIONS)


def find_closing_list(chapter: Chapter, after: int) -> References | None:
    """Return the numbered list that ends the chapter, below line `after`, if every entry holds a link."""
    blocks, index = chapter.blocks, len(chapter.blocks) - 1
    while index >= 0 and (blocks[index].kind == DEFINITION or _is_filler(chapter, blocks[index])):
        index -= 1
    others, dividers = [], []
    if index > 0 and blocks[index].kind == "bullet_list_open" and is_others_label(chapter, blocks[index - 1]):
        others, dividers, index = entries_of(chapter, blocks[index]), [blocks[index - 1]], index - 2
    found: list[list[Entry]] = []
    while index >= 0 and (block := blocks[index]).first >= after:
        if not any(sign in chapter.source.between(block.first, block.end) for sign in ("/", "www.")):
            break
        lines = range(block.first, block.end) if block.kind == "paragraph_open" else ()
        first = next((line for line in lines if opens_with_number(chapter.source.lines[line])), block.first)
        entries = entries_of(chapter, block) or entries_of(chapter, Block(block.kind, first, block.end, block.tokens))
        if not entries or not all(entry.number is not None and entry.links for entry in entries):
            break
        if found and (entries[-1].number or 0) >= (found[-1][0].number or 0):
            break
        found.append(entries)
        if entries[0].first > block.first:
            chapter.split(first)
            break
        index -= 1
    if not found:
        return None
    entries = [entry for entries in reversed(found) for entry in entries]
    label = blocks[index] if index >= 0 and blocks[index].heading_level > 1 else None
    return References(label, True, entries[0].first, entries + others, dividers)
