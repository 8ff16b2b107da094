"""The lines at which a reader sees a new block, though Markdown lets the one above run on."""

import re
from collections.abc import Iterator

from citations.parsing.document import DEFINITION, LISTS, PARAGRAPH, Block, Chapter
from citations.references.entries import lines_within_code
from citations.references.entry_labels import read_label
from citations.references.entry_links import could_hold_link
from citations.references.section_names import strength_of
from citations.settings import Settings

GROUP_LINE = r"\*\*[^][*]{1,60}\*\*[:：]?|[^][*/]{1,60}[:：]|[（(]?[一二三四五六七八九十]+[、）)]\s?\w{1,20}"
_FOOTER = r"(?i)(?!.*://)(?:(\*\*?|_)\S.*\s.*\1|\W{0,2}(?:注|免责声明|note|disclaimer)\**[:：].*)"


def cuts_in(chapter: Chapter, settings: Settings) -> set[int]:
    cuts: set[int] = set()
    for block in (block for block in chapter.shown_blocks if block.end > block.first + 1):
        found: list[int] = []
        if block.kind == DEFINITION:
            found = _prose_below_definition(chapter, block, settings)
        elif block.kind in (PARAGRAPH, *LISTS):
            found = list(_cuts_around_entries(chapter, block, settings.own_label))
        if found:
            cuts.update(set(found) - lines_within_code(chapter, block))
    return cuts


def _prose_below_definition(chapter: Chapter, block: Block, settings: Settings) -> list[int]:
    """With sources given the definition goes, and an unindented line below it must outlive it."""
    if settings.is_note(block.tokens[0].meta["label"]):
        return []
    lines = chapter.source.lines
    return [line for line in block.lines[1:] if _is_unindented(lines[line])][:1]


def _is_unindented(line: str) -> bool:
    return line[:1] not in ("", " ", "\t")


def _cuts_around_entries(chapter: Chapter, block: Block, own_label: str) -> Iterator[int]:
    lines = chapter.source.lines
    item_lines = {token.map[0] for token in block.tokens if token.type == "list_item_open" and token.map}
    has_entries = _number_opening(lines[block.first]) is not None

    def runs_on(line: int) -> bool:
        return line not in item_lines and _is_unindented(lines[line])

    for line in filter(runs_on, block.lines[1:]):
        if _opens_entries(lines[line], lines[line - 1], own_label, has_entries):
            has_entries = True
            yield line
            if _is_caption(lines[line - 1], own_label) and line - 1 not in item_lines:
                yield line - 1
    above, last = lines[block.end - 2], lines[block.end - 1]
    follows_entry = (has_entries or block.kind in LISTS) and "://" in above
    stands_alone = _is_label(last, own_label) or (follows_entry and _is_footer(last))
    if stands_alone and runs_on(block.end - 1):
        yield block.end - 1


def _opens_entries(line: str, above: str, own_label: str, has_entries: bool) -> bool:
    if line[0].isalpha():
        return False
    if strength_of(above, own_label):
        return read_label(line) is not None
    number = _number_opening(line)
    if number is None:
        return False
    if has_entries:
        return _is_caption(above, own_label)
    could_be_first = number == 1 or _is_caption(above, own_label)
    return could_be_first and bool(could_hold_link(line))


def _number_opening(line: str) -> int | None:
    label = None if line[:1].isalpha() else read_label(line)
    return label.numbers[0] if label and label.numbers and label.spelling != "plain" else None


def _is_label(line: str, own_label: str) -> bool:
    """The last word of a wrapped sentence is no label."""
    return not line[:1].islower() and bool(strength_of(line, own_label))


def _is_caption(line: str, own_label: str) -> bool:
    names_group = re.fullmatch(GROUP_LINE, line.strip()) is not None and _number_opening(line) is None
    return names_group or _is_label(line, own_label)


def _is_footer(line: str) -> bool:
    return re.fullmatch(_FOOTER, line.rstrip()) is not None
