"""Tidying up after markers that leave nothing behind: the space before them, their line, or their whole block."""

from collections.abc import Iterable, Iterator

from citations.edits import Left, Replacement, Words
from citations.parsing.document import PARAGRAPH
from citations.parsing.scanning import Occurrence, occurrence_at

_CLOSING = ".,;:!?)]。，、；：！？）】”’"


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
    between = first.leaf.token.content[first.offset + len(first.text) : second.offset]
    return first.leaf is second.leaf and not between.strip()


def _widened(run: Occurrence) -> Occurrence:
    content, start, end = run.leaf.token.content, run.offset, run.offset + len(run.text)
    spaces_before = len(run.before) - len(run.before.rstrip(" "))
    spaces_after = len(run.after) - len(run.after.lstrip(" "))
    opens_line, ends_line = not run.before.strip(), not run.after.strip()
    if opens_line and ends_line and start > len(run.before):
        start -= len(run.before) + 1
    elif opens_line:
        end += spaces_after + (ends_line and end + spaces_after + 1 < len(content))
    elif not run.after or run.after[0] in f" {_CLOSING}" or run.after[0] in "*_":
        start -= spaces_before
    return occurrence_at(run.leaf, start, end)
