"""Reading on from the label of a references section, for as long as there are entries."""

import re

from citation_syntax.context import PRIVATE
from citations.document import DEFINITION, LINK_DEFINITIONS, LISTS, Block, Chapter
from citations.transform.entries import YEARS, Entry, entries_of, opens_with_number
from citations.transform.labels import LABELS
from citations.transform.section_names import NOT_REFERENCES

_OTHERS = {f"**{labels.others}**" for labels in LABELS.values()}
_FOOTER = r"(?i)(?!.*://)(?:(\*\*?|_)\S.*\s.*\1|\W{0,2}(?:注|免责声明|note|disclaimer)\**[:：].*)"
_GROUP = r"\*\*[^][*]{1,60}\*\*[:：]?|[^][*/]{1,60}[:：]"
_LONGEST_GAP = 4
_LINKS_BY_NUMBER = f"{PRIVATE}links_by_number"


def read_entries(chapter: Chapter, index: int, level: int, limit: int) -> tuple[list[Entry], list[Block]]:
    """Return the entries from block `index` up to line `limit`, and what divides them. `level` is the label's."""
    blocks, lines = chapter.blocks, chapter.source.lines
    entries: list[Entry] = []
    dividers: list[Block] = []
    waiting: list[Block] = []  # dividers, if more entries follow
    tails: list[list[Block]] = []
    may_introduce = True
    while index < len(blocks) and blocks[index].first < limit and len(waiting) <= _LONGEST_GAP:
        _split_off_prose(chapter, blocks[index])
        block = blocks[index]
        if entries and not waiting and (tail := _tail(chapter, index, entries, tails)):
            for part in tail:
                entries[-1].extend(part)
            tails.append(tail)
            index += len(tail)
            continue
        is_introduction = may_introduce and block.kind == "paragraph_open"
        if (found := _entries(chapter, block)) and _continues(chapter, entries, waiting, found, level):
            entries += found
            dividers += waiting
            waiting = []
        elif _is_divider(chapter, block, level) and (not is_introduction or lines[block.first].startswith("**")):
            waiting.append(block)
        elif not (is_introduction or block.kind == LINK_DEFINITIONS or (not entries and is_comment(chapter, block))):
            break
        may_introduce = may_introduce and is_comment(chapter, block)
        index += 1
    return entries, dividers


def _split_off_prose(chapter: Chapter, block: Block) -> None:
    """`Papers:` right above `[1] …`, or `*Note: …*` right below, stands alone to a reader, though not to Markdown."""
    lines = chapter.source.lines[block.first : block.end]
    if len(lines) < 2 or block.kind not in ("paragraph_open", *LISTS):
        return
    if block.kind not in LISTS and opens_with_number(lines[1]) and re.fullmatch(_GROUP, lines[0].strip()):
        chapter.split(block.first + 1)
    elif "://" in lines[-2] and re.fullmatch(_FOOTER, lines[-1].rstrip()):
        chapter.split(block.end - 1)


def _entries(chapter: Chapter, block: Block) -> list[Entry]:
    entries = entries_of(chapter, block)
    if block.kind == LINK_DEFINITIONS:
        # `[1]: url` is an entry, unless a `[text][1]` needs it.
        labels = re.findall(r"(?m)^ *\[([^]]*)]:", chapter.source.between(block.first, block.end))
        if _LINKS_BY_NUMBER not in chapter.env:
            texts = re.findall(r"(?:\[(?!\^)([^][]*+)|\))]\[\d+]", chapter.source.text)
            chapter.env[_LINKS_BY_NUMBER] = not all(map(str.isdigit, texts))
        if chapter.env[_LINKS_BY_NUMBER] or not all(map(str.isdigit, labels)):
            return []
    return entries


def _tail(chapter: Chapter, index: int, entries: list[Entry], tails: list[list[Block]]) -> list[Block]:
    """Return the blocks from `index` on that go on with the last entry: its URL, or details."""
    entry, lines, ahead = entries[-1], chapter.source.lines, chapter.blocks[index : index + _LONGEST_GAP + 1]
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
    usual = tails[-1] if tails else []
    last = ahead[: len(usual)]
    text, usual_text = (chapter.source.between(b[0].first, b[-1].end) if b else "" for b in (last, usual))
    is_alike = [b.kind for b in last] == [b.kind for b in usual] and ("://" in text) == ("://" in usual_text)
    is_expected = len(tails) == len(entries) - 1 or ("://" in text and "://" not in entry.text)
    return last if is_alike and is_expected and not re.search(NOT_REFERENCES, text[:20]) else []


def _is_divider(chapter: Chapter, block: Block, level: int) -> bool:
    text = chapter.source.lines[block.first].strip()
    is_line = block.could_be_label and not block.heading_level and re.fullmatch(_GROUP, text)
    is_divider = is_line or block.kind == "hr" or block.heading_level > (level or 2)
    return bool(is_divider) and not re.search(NOT_REFERENCES, text)


def _continues(chapter: Chapter, above: list[Entry], dividers: list[Block], entries: list[Entry], level: int) -> bool:
    """Tell whether what follows the dividers is references still: `**Next steps**` and its bullets are prose."""
    if not dividers or is_others_label(chapter, dividers[-1]) or (entries[0].number or 0) > 1:
        return True
    are_references = 2 * sum(bool(entry.links or entry.key) for entry in entries) >= len(entries)
    # A rule ends a section, and so does any heading where the label is only a line.
    if any(block.kind == "hr" or (block.heading_level and not level) for block in dividers):
        return not above and are_references and (bool(level) or entries[0].number == 1)
    if are_references or not above:
        return True
    # Below a subheading, bullets with neither links nor years are prose where the references have links.
    is_dated = any(int(year) in YEARS for entry in entries for year in re.findall(r"(?<!\d)\d{4}(?!\d)", entry.text))
    return bool(dividers[-1].heading_level) and (not above[-1].links or entries[0].number is not None or is_dated)


def is_comment(chapter: Chapter, block: Block) -> bool:
    return block.kind == "html_block" and chapter.source.lines[block.first].lstrip().startswith("<!--")


def is_others_label(chapter: Chapter, block: Block) -> bool:
    return chapter.source.between(block.first, block.end).strip() in _OTHERS
