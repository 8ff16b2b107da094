"""Reading on from the label of a references section, for as long as there are entries."""

import re

from citations.document import DEFINITION, LINK_DEFINITIONS, Block, Chapter
from citations.transform.entries import Entry, entries_of, opens_with_number
from citations.transform.labels import LABELS

_NO_DIVIDER = (
    r"(?i)附[录錄]|appendix|免[责責]|disclaimer|致[谢謝]|acknowledg|about the|methodology|研究方法|limitations|局限"
)
_OTHERS = {f"**{labels.others}**" for labels in LABELS.values()}
_GROUP = r"\*\*[^][*]{1,60}\*\*[:：]?|[^][*/]{1,60}[:：]"
_LONGEST_GAP = 4


def read_entries(chapter: Chapter, index: int, level: int, limit: int) -> tuple[list[Entry], list[Block]]:
    """Return the entries from block `index` up to line `limit`, and what divides them. `level` is the label's."""
    blocks, start = chapter.blocks, index
    entries: list[Entry] = []
    dividers: list[Block] = []
    waiting: list[Block] = []
    usual_tail: list[str] = []
    with_tail = 0
    while index < len(blocks) and blocks[index].first < limit:
        _split_off_group_label(chapter, blocks[index])
        found = _entries(chapter, block := blocks[index])
        is_opening = index == start and block.kind == "paragraph_open"
        all_have_one = with_tail == len(entries) - 1
        if entries and not waiting and (tail := _tail(chapter, index, entries[-1], usual_tail, all_have_one)):
            for block in tail:
                entries[-1].extend(block)
            usual_tail, with_tail = [block.kind for block in tail], with_tail + 1
            index += len(tail)
            continue
        if found and _continues(chapter, entries, waiting, found, level):
            entries += found
            dividers += waiting
            waiting = []
        elif _is_divider(chapter, block, level) and not (is_opening and chapter.source.lines[block.first][:2] != "**"):
            waiting.append(block)
        elif block.kind != LINK_DEFINITIONS and not is_opening:
            break
        index += 1
    return entries, dividers


def _split_off_group_label(chapter: Chapter, block: Block) -> None:
    """`**Papers**` or `Papers:` right above `[1] …` is a line of its own to a reader, though not to Markdown."""
    lines = chapter.source.lines
    is_above_entry = block.kind == "paragraph_open" and block.end > block.first + 1
    if (
        is_above_entry
        and opens_with_number(lines[block.first + 1])
        and re.fullmatch(_GROUP, lines[block.first].strip())
    ):
        chapter.split(block.first + 1)


def _entries(chapter: Chapter, block: Block) -> list[Entry]:
    entries = entries_of(chapter, block)
    if block.kind == LINK_DEFINITIONS:
        # `[1]: url` is an entry, unless a `[text][1]` needs it.
        labels = re.findall(r"(?m)^ *\[([^]]*)]:", chapter.source.between(block.first, block.end))
        if "_citation_links_by_number" not in chapter.env:
            texts = re.findall(r"(?:\[(?!\^)([^][]*+)|\))]\[\d+]", chapter.source.text)
            chapter.env["_citation_links_by_number"] = not all(map(str.isdigit, texts))
        if chapter.env["_citation_links_by_number"] or not all(map(str.isdigit, labels)):
            return []
    return entries


def _tail(chapter: Chapter, index: int, entry: Entry, usual: list[str], all_have_one: bool) -> list[Block]:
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
            return ahead[:count] if found[0].number > entry.number else []
    # The last entry has no next one to close it, so it takes what all the others took, or the link that it lacks.
    last = ahead[: len(usual)]
    has_link = any("://" in chapter.source.between(block.first, block.end) for block in last)
    is_expected = all_have_one or (has_link and "://" not in entry.text)
    return last if is_expected and [block.kind for block in last] == usual else []


def _is_divider(chapter: Chapter, block: Block, level: int) -> bool:
    text = chapter.source.lines[block.first].strip()
    is_line = block.kind == "paragraph_open" and block.end == block.first + 1 and re.fullmatch(_GROUP, text)
    is_divider = is_line or block.kind == "hr" or block.heading_level > (level or 2)
    return bool(is_divider) and not re.search(_NO_DIVIDER, text)


def _continues(chapter: Chapter, above: list[Entry], dividers: list[Block], entries: list[Entry], level: int) -> bool:
    """Tell whether what follows the dividers is references still: `**Next steps**` and its bullets are prose."""
    if not dividers or is_others_label(chapter, dividers[-1]) or (entries[0].number or 0) > 1:
        return True
    if any(block.kind == "hr" for block in dividers):
        return not above and entries[0].number == 1 and all(entry.links for entry in entries)
    if any(entry.links or entry.key for entry in entries):
        return True
    if not dividers[-1].heading_level:
        return not above
    # Below a subheading, bullets with neither links nor years are prose where the references have links.
    is_dated = any(re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", entry.text) for entry in entries)
    return bool(level) and (not above or not above[-1].links or entries[0].number is not None or is_dated)


def is_others_label(chapter: Chapter, block: Block) -> bool:
    return chapter.source.between(block.first, block.end).strip() in _OTHERS
