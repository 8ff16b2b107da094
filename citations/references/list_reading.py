"""Reading one list of references: on from its label or its first entry, for as long as there are entries."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from citations.parsing.document import DEFINITION, LINK_DEFINITIONS, LISTS, PARAGRAPH, Block, Chapter
from citations.references.cuts import GROUP_LINE
from citations.references.entries import KeyTest, labelled_entries, unlabelled_entries, with_link
from citations.references.entry import Entry
from citations.references.entry_links import could_hold_link
from citations.references.entry_tails import is_indented, last_tail, with_tail
from citations.references.reference_list import ReferenceList, has_links
from citations.references.section_names import Strength, is_others_label, names_other_section, strength_of

_LONGEST_GAP = 4
_YEAR = r"(?<!\d)(?:1[89]|20)\d\d(?!\d)"
_CITATION = r"\[(?:\^[^]]+|[0-9]{1,3}\\?)](?![(:])"


class Context(NamedTuple):
    chapter: Chapter
    blocks: Sequence[Block]
    own_label: str
    is_key: KeyTest
    numbers_are_link_labels: bool  # the text has `[words][1]`, so `[1]: url` is no entry


class _Gap(NamedTuple):
    """What stands between two entries."""

    tail: Sequence[Block]  # it may belong to the entry above
    dividers: Sequence[Block]  # from the first subheading or rule on


def read_list(context: Context, start: int, label: Block | None, strength: Strength) -> ReferenceList | None:
    """Return the list that begins at the block with index `start`, or soon after it under a label."""
    entries: list[Entry] = []
    dividers: list[Block] = []
    gap: list[Block] = []
    tails: list[Sequence[Block]] = []
    level = label.heading_level if label else 0
    for block in map(context.blocks.__getitem__, range(start, len(context.blocks))):
        found = _entries_in(context, block, entries, gap, bool(strength))
        between = _split(context, gap, level) if found else None
        if between and _continues(context, entries, between, found, level, is_grouped=bool(dividers)):
            entries = with_tail(context.chapter, entries, between.tail)
            tails += [between.tail] if entries else []
            entries += found
            dividers += between.dividers
            gap = []
        elif _ends_section(context, block, level) or len(gap) == _LONGEST_GAP:
            break
        elif not is_filler(context.chapter, block):
            gap.append(block)
    if not entries:
        return None
    entries = with_tail(context.chapter, entries, last_tail(context.chapter, entries[-1], gap, tails))
    line = min([entries[0].lines.start, *(block.first for block in dividers)])
    is_markdown_list = context.chapter.block_at(entries[0].lines.start).kind in LISTS
    return ReferenceList(line, _paired(entries), label, strength, dividers, is_markdown_list)


def is_filler(chapter: Chapter, block: Block) -> bool:
    """It shows nothing where it stands, or is Perplexity's ornament."""
    line = chapter.source.lines[block.first]
    is_unseen_html = block.kind == "html_block" and (line.lstrip().startswith("<!--") or "⁂" in line)
    return is_unseen_html or block.kind in (LINK_DEFINITIONS, DEFINITION)


def _entries_in(
    context: Context, block: Block, above: Sequence[Entry], gap: Sequence[Block], has_label: bool
) -> list[Entry]:
    chapter = context.chapter
    if block.kind == LINK_DEFINITIONS and (context.numbers_are_link_labels or not has_label):
        return []
    if block.kind == "blockquote_open" and (above or not has_label):
        return []
    entries = labelled_entries(chapter, block, context.is_key)
    if entries and (entries[0].numbers or (has_label and block.kind != LINK_DEFINITIONS)):
        return entries
    if gap and is_others_label(chapter.text_of(gap[-1])):
        return entries
    follows_other_kind = bool(above) and (bool(above[-1].numbers) or _kind_at(chapter, above[-1]) != PARAGRAPH)
    if has_label and not follows_other_kind and _reads_like_reference(context, block):
        return unlabelled_entries(chapter, block)
    return []


def _kind_at(chapter: Chapter, entry: Entry) -> str:
    return chapter.block_at(entry.lines.start).kind


def _reads_like_reference(context: Context, block: Block) -> bool:
    text = context.chapter.text_of(block).strip()
    if block.kind != PARAGRAPH or text.endswith((":", "：")) or re.search(_CITATION, text):
        return False
    # An author is followed by a comma or a stop, and a year comes soon or last.
    is_dated = re.match(rf"[^,.，(（]{{1,40}}[,.，(（].*{_YEAR}", text) and not re.match(r"[*_].*[*_]\Z", text)
    return bool(could_hold_link(text) or is_dated) and not names_other_section(text[:20])


def _split(context: Context, gap: Sequence[Block], level: int) -> _Gap:
    count = next((n for n, block in enumerate(gap) if _is_divider(context, block, level)), len(gap))
    return _Gap(gap[:count], gap[count:])


def _is_divider(context: Context, block: Block, level: int) -> bool:
    line = context.chapter.source.lines[block.first].strip()
    is_group_line = block.kind == PARAGRAPH and block.could_be_label and re.fullmatch(GROUP_LINE, line) is not None
    is_divider = is_group_line or block.kind == "hr" or block.heading_level > (level or 2)
    return is_divider and not names_other_section(line)


def _ends_section(context: Context, block: Block, level: int) -> bool:
    line = context.chapter.source.lines[block.first]
    is_label = block.could_be_label and bool(strength_of(line, context.own_label))
    return is_label or (block.heading_level > 0 and not _is_divider(context, block, level))


def _continues(
    context: Context, above: Sequence[Entry], gap: _Gap, found: Sequence[Entry], level: int, is_grouped: bool
) -> bool:
    """Tell whether the entries found belong to those above, with this between them."""
    tail, dividers = gap
    if not all(_is_divider(context, block, level) for block in dividers):
        return False
    if not above:
        return _opens_list(gap, found)
    if dividers and is_others_label(context.chapter.text_of(dividers[-1])):
        return not tail
    if above[-1].numbers and found[0].numbers:
        return _counts_on(context, above, gap, found[0]) or _is_next_group(gap, found, level, is_grouped)
    if above[-1].numbers and not dividers:
        return False  # details of the entry above, if another number follows
    if tail:
        return all(is_indented(context.chapter, block) for block in tail)
    return not dividers or _goes_on_after(dividers, above, found, level)


def _opens_list(gap: _Gap, found: Sequence[Entry]) -> bool:
    """Between a label and its entries may stand one paragraph of introduction, and the name of a group."""
    is_introduction = [block.kind for block in gap.tail] in ([], [PARAGRAPH])
    is_in_group = not gap.dividers or _are_references(found) or bool(gap.dividers[-1].heading_level)
    return is_introduction and is_in_group


def _counts_on(context: Context, above: Sequence[Entry], gap: _Gap, entry: Entry) -> bool:
    """A number may be out of order, or be given its link by `[1]: url`. But a new 1 begins a new list."""
    number = entry.numbers[0]
    if any(_cites(context, block) for block in gap.tail):
        return False
    if number > min(above[-1].numbers):
        return True
    if gap.dividers:
        return False
    if gap.tail:
        return number > 1 and all(number not in other.numbers for other in above)
    return number > 1 or _kind_at(context.chapter, entry) == LINK_DEFINITIONS


def _is_next_group(gap: _Gap, found: Sequence[Entry], level: int, is_grouped: bool) -> bool:
    """`### Papers` and `### Sites` may each count from 1, or two lines in bold. Then a number has two meanings."""
    is_under_subheading = bool(level) and any(block.heading_level for block in gap.dividers)
    is_named_too = is_grouped and any(block.kind != "hr" for block in gap.dividers)
    return (is_under_subheading or is_named_too) and not gap.tail and has_links(found)


def _goes_on_after(dividers: Sequence[Block], above: Sequence[Entry], found: Sequence[Entry], level: int) -> bool:
    """`**Papers**` and its bullets are references still, and `**Next steps**` and its bullets are prose."""
    # A rule ends a section, and so does any heading where the label is only a line.
    if any(block.kind == "hr" or (block.heading_level and not level) for block in dividers):
        return False
    if _are_references(found):
        return True
    is_dated = any(re.search(_YEAR, entry.text) for entry in found)
    return bool(dividers[-1].heading_level) and (not above[-1].links or is_dated)


def _are_references(entries: Sequence[Entry]) -> bool:
    return has_links(entries) or bool(entries[0].key)


def _cites(context: Context, block: Block) -> bool:
    return re.search(_CITATION, context.chapter.text_of(block)) is not None and not is_indented(context.chapter, block)


def _paired(entries: Sequence[Entry]) -> list[Entry]:
    """Where one line has an entry's words and a later `[1]: url` only its link, both get the whole entry."""
    paired = list(entries)
    first_with: dict[tuple[int, ...], int] = {}
    for index, entry in enumerate(entries):
        first = first_with.setdefault(entry.numbers, index)
        if entry.numbers and first != index and supplies_link(entry, paired[first]):
            paired[first] = with_link(paired[first], entry.links[0])
            paired[index] = replace(paired[first], lines=entry.lines)
    return paired


def supplies_link(twin: Entry, entry: Entry) -> bool:
    return len(twin.links) == 1 and not twin.title and entry.page in ("", twin.page)
