"""Finding a report's own references: the section under a label, and a numbered list at the very end."""

import re
from typing import NamedTuple

from citations.document import DEFINITION, LINK_DEFINITIONS, Block, Chapter
from citations.transform.entries import Entry, entries_of, opens_with_number
from citations.transform.entry_lists import is_comment, is_others_label, read_entries
from citations.transform.labels import bare_label
from citations.transform.section_names import OTHER_NAME, STEMS, STRONG, WEAK, is_strong_label

_LONGEST_LABEL = 80


class References(NamedTuple):
    label: Block | None  # the heading or line above
    needs_links: bool  # the label names a bibliography only while every entry holds a link
    line: int  # where the bibliography goes
    entries: list[Entry]
    dividers: list[Block]  # subheadings between the entries
    is_section: bool = False  # its label says that it is references

    @property
    def end(self) -> int:
        return self.entries[-1].end if self.entries else self.line

    @property
    def lines(self) -> range:
        return range(self.line, self.end)

    @property
    def has_numbers(self) -> bool:
        return any(entry.number is not None for entry in self.entries)

    def joined(self, *others: "References") -> "References":
        entries = sorted((entry for part in (self, *others) for entry in part.entries), key=lambda entry: entry.first)
        return self._replace(entries=entries, dividers=[block for part in (self, *others) for block in part.dividers])

    def without_label(self) -> "References":
        """The label goes with the entries, unless it is the last line of a paragraph."""
        goes = [self.label] if self.label and self.label.could_be_label else []
        return self._replace(label=None, dividers=[*goes, *self.dividers])


def find_sections(chapter: Chapter, own_label: str) -> list[References]:
    """Return the references sections, the last one first."""
    lines, own, sections = chapter.source.lines, bare_label(own_label), list[References]()
    limit = weak_limit = len(lines)
    for line in reversed(_lines_like(chapter, STRONG | WEAK | {own} - {""})):
        label = bare_label(lines[line])
        is_strong = is_strong_label(label) or (bool(own) and label == own)
        if not is_strong and label not in WEAK:
            continue
        # A weak label that fails has read all that follows it, and the one above need not do so again.
        section, weak_limit = _section_at(chapter, line, not is_strong, limit if is_strong else weak_limit), line
        if section:
            sections.append(section._replace(is_section=True))
            limit = line
    # `Sources:` on a line of its own may be the note under a table.
    has_strong = any(not section.needs_links for section in sections)
    return [s for s in sections if not (_could_be_note(s) and (has_strong or _is_empty_within(chapter, s)))]


def _could_be_note(section: References) -> bool:
    return section.needs_links and not (section.label and section.label.heading_level) and not section.has_numbers


def _is_empty_within(chapter: Chapter, section: References) -> bool:
    return not section.entries and section.label is not chapter.blocks[-1]


def find_list_by_other_name(chapter: Chapter) -> References | None:
    """Return the last numbered list under a label like 主要参考文献 or Reference List, if all of it has links."""
    lines = chapter.source.lines
    candidates = _lines_like(chapter, STEMS) if re.search(r"\[[0-9]", chapter.source.text) else []
    line = next((line for line in reversed(candidates) if re.fullmatch(OTHER_NAME, bare_label(lines[line]))), None)
    section = None if line is None else _section_at(chapter, line, True, len(lines))
    return section if section and section.has_numbers else None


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
    entries, dividers = read_entries(chapter, index + 1, label.heading_level, limit)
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


def _is_filler(chapter: Chapter, block: Block) -> bool:
    return block.kind in ("hr", LINK_DEFINITIONS) or is_comment(chapter, block)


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
        if not found and not any(sign in chapter.source.between(block.first, block.end) for sign in ("/", "www.")):
            break
        lines = range(block.first, block.end) if block.kind == "paragraph_open" else ()
        first = next((line for line in lines if opens_with_number(chapter.source.lines[line])), block.first)
        entries = entries_of(chapter, block) or entries_of(chapter, Block(block.kind, first, block.end, block.tokens))
        if not entries or any(entry.number is None for entry in entries):
            break
        if found and (entries[-1].number or 0) >= (found[-1][0].number or 0):
            break
        if not all(entry.links for entry in entries):
            return None  # half of a list must not pass for the whole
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
