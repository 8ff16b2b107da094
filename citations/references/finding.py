"""The pass that finds a chapter's own lists and definitions. Most drafts have none, and skip its imports."""

import re
from collections.abc import Iterable

from citations.parsing.document import DEFINITION, Chapter
from citations.references.reference_list import References
from citations.references.section_names import LONGEST_LABEL, has_stem, strength_of
from citations.settings import Settings


def find_references(chapters: Iterable[Chapter], settings: Settings) -> list[References]:
    references = [_references_of(chapter, settings) for chapter in chapters]
    report_has_numbered_list = any(found.by_number for own in references for found in own.lists)
    return [own._replace(report_has_numbered_list=report_has_numbered_list) for own in references]


def _references_of(chapter: Chapter, settings: Settings) -> References:
    if not _could_have_references(chapter, settings.own_label):
        return References(chapter)
    from citations.references.list_finding import read_references

    return read_references(chapter, settings)._replace(may_have_references=True)


def _could_have_references(chapter: Chapter, own_label: str) -> bool:
    text = chapter.source.text
    has_link = "://" in text or "www." in text or re.search(r"10\.\d{4,9}/", text) is not None
    if has_link or any(block.kind == DEFINITION for block in chapter.blocks):
        return True
    blocks = (block for block in chapter.blocks if block.kind not in ("fence", "table_open"))
    lines = (line for block in blocks for line in chapter.source.lines[block.first : block.end])
    short_lines = [line for line in lines if 0 < len(line) < LONGEST_LABEL and "[^" not in line]
    return has_stem("\n".join(short_lines), own_label) and any(strength_of(line, own_label) for line in short_lines)
