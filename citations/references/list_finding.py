"""Finding every list in a chapter that could be its references."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from citations.parsing.document import DEFINITION, ORDERED, PARAGRAPH, Block, Chapter, cut
from citations.references.cuts import cuts_in
from citations.references.entries import KeyTest, definition_of, with_link
from citations.references.entry import Entry
from citations.references.entry_labels import read_label
from citations.references.list_reading import Context, is_filler, read_list, supplies_link
from citations.references.reference_list import ReferenceList, References, has_links
from citations.references.section_names import Strength, strength_of
from citations.settings import Settings


def read_references(uncut: Chapter, settings: Settings) -> References:
    chapter = cut(uncut, cuts_in(uncut, settings))
    blocks = chapter.shown_blocks
    context = Context(chapter, blocks, settings.own_label, _key_test(chapter, settings), _has_links_by_number(chapter))
    lists = _without_notes(list(_lists_in(context)))
    definitions = [definition_of(chapter, block) for block in blocks if block.kind == DEFINITION]
    return References(chapter, lists, definitions) if settings.pool else _with_twins(chapter, lists, definitions)


def _lists_in(context: Context) -> Iterator[ReferenceList]:
    done = 0
    for index, block in enumerate(context.blocks):
        found = _list_at(context, index) if block.first >= done else None
        if not found:
            continue
        counts = found.strength is Strength.STRONG or not found.entries or has_links(_main_entries(found))
        if counts:
            yield found
        if counts or not found.strength:  # half of a list must not pass for the whole
            done = found.lines.stop


def _main_entries(found: ReferenceList) -> Sequence[Entry]:
    """Leave out those that an earlier run put under Other references."""
    return [entry for entry in found.entries if entry.numbers or entry.key] or found.entries


def _list_at(context: Context, index: int) -> ReferenceList | None:
    block = context.blocks[index]
    line = context.chapter.source.lines[block.first]
    if strength := strength_of(line, context.own_label) if block.could_be_label else Strength.NONE:
        return read_list(context, index + 1, block, strength) or _empty_section(context, index, strength)
    label = read_label(line) if block.kind == PARAGRAPH and not line[0].isalpha() else None
    opens_with_number = label is not None and bool(label.numbers)
    is_list_of_links = block.kind == ORDERED and "/" in context.chapter.text_of(block)
    if not opens_with_number and not is_list_of_links:
        return None
    above = context.blocks[index - 1] if index else None
    heading = above if above and above.heading_level > 1 else None
    return read_list(context, index, heading, Strength.NONE)


def _empty_section(context: Context, index: int, strength: Strength) -> ReferenceList | None:
    """Return a label that has nothing below it but definitions, or one paragraph of introduction."""
    label, below = context.blocks[index], context.blocks[index + 1 : index + 5]
    shown = [block for block in below if not is_filler(context.chapter, block)]
    if not shown:
        return ReferenceList(label.end, (), label, strength)
    is_introduction = strength is Strength.STRONG and shown[0].kind == PARAGRAPH
    if is_introduction and _ends_chapter(context, shown[0]):
        return ReferenceList(shown[0].end, (), label, strength)
    is_closed = shown[0].kind == "hr" or 0 < shown[0].heading_level <= (label.heading_level or 6)
    could_be_note = strength is Strength.WEAK and not label.heading_level
    return ReferenceList(label.end, (), label, strength) if is_closed and not could_be_note else None


def _ends_chapter(context: Context, block: Block) -> bool:
    last = next(other for other in reversed(context.blocks) if not is_filler(context.chapter, other))
    return last is block


def _without_notes(lists: Sequence[ReferenceList]) -> list[ReferenceList]:
    """`Sources:` and a few bullets may be the note under a table, and an empty section is only a place to go."""
    has_strong = any(found.strength is Strength.STRONG for found in lists)

    def is_note(found: ReferenceList) -> bool:
        if found.by_number or (found.entries and found.strength is Strength.STRONG):
            return False
        is_line = found.strength is Strength.WEAK and not (found.label and found.label.heading_level)
        return found is not last_labelled or (is_line and has_strong)

    last_labelled = next((found for found in reversed(lists) if found.strength), None)
    return [found for found in lists if not is_note(found)]


def _with_twins(chapter: Chapter, lists: Sequence[ReferenceList], definitions: Sequence[Entry]) -> References:
    """Where `[^1] Title` has an entry's words and `[^1]: url` only its link, both get the whole entry."""
    by_key = {definition.key: definition for definition in definitions}
    whole = {
        entry: with_link(entry, twin.links[0])
        for found in lists
        for entry in found.entries
        if (twin := by_key.get(entry.key)) and supplies_link(twin, entry)
    }
    twins = {
        by_key[entry.key]: replace(entry, lines=by_key[entry.key].lines, is_definition=True) for entry in whole.values()
    }
    joined = [replace(found, entries=[whole.get(entry, entry) for entry in found.entries]) for found in lists]
    return References(chapter, joined, [twins.get(definition, definition) for definition in definitions])


def _key_test(chapter: Chapter, settings: Settings) -> KeyTest:
    """`[Ng2024]` labels an entry, and `[Disclaimer]` or `[PDF]` does not, unless the text cites it."""

    @cache
    def cited_words() -> set[str]:
        return set(re.findall(r"[^\s*+-] ?\[([^][\s\\]+)\\?]", chapter.source.text))

    def is_key(word: str) -> bool:
        is_known = settings.pool is not None and settings.pool.knows(word)
        return is_known or re.search(r"[\d_]", word) is not None or word in cited_words()

    return is_key


def _has_links_by_number(chapter: Chapter) -> bool:
    if "references" not in chapter.env:
        return False
    texts = re.findall(r"(?:\[(?!\^)([^][]*+)|\))]\[\d+]", chapter.source.text)
    return not all(map(str.isdigit, texts))
