"""Tidying up after markers that leave nothing behind: the space before them, their line, or their whole block."""

import re
from collections.abc import Iterable, Iterator

from citations.edits import Left, Replacement, Words
from citations.parsing.document import PARAGRAPH
from citations.parsing.scanning import Occurrence, occurrence_at

_SPACES = " \t"
_NO_SPACE_BEFORE = " .,;:!?)]。，、；：！？）】”’*_"


def tidied(replacements: Iterable[Replacement], may_delete_blocks: bool = True) -> tuple[list[Replacement], set[int]]:
    """Return the replacements that change something, and the first lines of the blocks that they leave empty."""
    tidy, emptied = [], set()
    for replacement in _with_removals_joined(replacements):
        run = replacement.occurrence
        if replacement.parts:
            tidy.append(replacement)
        elif may_delete_blocks and _is_whole_block(run):
            emptied.add(run.leaf.block.first)
        else:
            tidy.append(Replacement(_widened(run), ()))
    return tidy, emptied


def _is_whole_block(run: Occurrence) -> bool:
    return run.leaf.block.kind in (PARAGRAPH, "html_block") and run.text == run.leaf.token.content.strip()


def _with_removals_joined(replacements: Iterable[Replacement]) -> Iterator[Replacement]:
    removal: Occurrence | None = None
    for replacement in replacements:
        run, parts = replacement
        is_removal = not parts or (isinstance(parts[0], Words) and all(part == Words("") for part in parts))
        if removal and is_removal and _are_neighbours(removal, run):
            removal = occurrence_at(run.leaf, removal.offset, run.offset + len(run.text))
            continue
        if removal:
            yield Replacement(removal, ())
        removal = run if is_removal else None
        if not is_removal and not _is_as_written(replacement):
            yield replacement
    if removal:
        yield Replacement(removal, ())


def _is_as_written(replacement: Replacement) -> bool:
    run, parts = replacement
    if not isinstance(parts[0], Left):
        return False
    texts = [part.text for part in parts if isinstance(part, Left) and part == Left(part.text)]
    return len(texts) == len(parts) and "".join(texts) == run.text


def _are_neighbours(first: Occurrence, second: Occurrence) -> bool:
    if first.leaf is not second.leaf:
        return False
    return not first.leaf.token.content[first.offset + len(first.text) : second.offset].strip()


def _widened(run: Occurrence) -> Occurrence:
    """Return the run with the white space that would be left over."""
    content, start, end = run.leaf.token.content, run.offset, run.offset + len(run.text)
    opens_line, ends_line = not run.before.strip(_SPACES), not run.after.strip(_SPACES)
    line_break = start - len(run.before) - 1
    if opens_line and line_break < 0:
        return _up_to_next_word(run, 0)
    if opens_line and ends_line:
        is_hard_break = content.endswith("\\", 0, line_break)  # its backslash would show
        return run if is_hard_break else occurrence_at(run.leaf, line_break, end)
    if opens_line:
        return _up_to_next_word(run, start)
    if ends_line or run.after[0] in _NO_SPACE_BEFORE:
        return occurrence_at(run.leaf, start - len(run.before) + len(run.before.rstrip(" ")), end)
    return run


def _up_to_next_word(run: Occurrence, start: int) -> Occurrence:
    content = run.leaf.token.content
    word = re.compile(r"[^ \t\n]").search(content, run.offset + len(run.text))
    if not word:
        return occurrence_at(run.leaf, start, run.offset + len(run.text))
    # If the word is on the next line, the `>` of a quote before it goes too.
    return occurrence_at(run.leaf, start, word.start())._replace(end=run.leaf.span(word.start(), 1)[0])
