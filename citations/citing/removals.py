"""Tidying up after markers that leave nothing behind: the space before them, their line, or their whole block."""

import re
from collections.abc import Iterable, Iterator, Sequence

from citations.edits import Cited, Left, Replacement, Words
from citations.parsing.document import PARAGRAPH
from citations.parsing.scanning import Occurrence, occurrence_at

_SPACES = " \t"
_NO_SPACE_BEFORE = " .,;:!?)]。，、；：！？）】”’*_"
_SEPARATORS = " \t,;，；、"


def tidied(replacements: Sequence[Replacement], may_delete_blocks: bool = True) -> tuple[list[Replacement], set[int]]:
    """Return the replacements that change something, and the first lines of the blocks that they leave empty."""
    if all(parts and isinstance(parts[0], Cited) for _, parts in replacements):
        return list(replacements), set()
    tidy, emptied = [], set()
    widened = list(_with_emptied_parentheses(replacements))
    if not all(replacement.parts for replacement in widened):
        widened = list(_with_spare_separators(widened))
    for replacement in _with_removals_joined(widened):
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


def _with_emptied_parentheses(replacements: Iterable[Replacement]) -> Iterator[Replacement]:
    """A parenthesis that holds only removed markers, as `([^x], [^y])` may, goes with them."""
    inside: list[Replacement] = []
    for replacement in replacements:
        run = replacement.occurrence
        if inside and not (_is_removal(replacement) and _are_neighbours(inside[-1].occurrence, run, _SEPARATORS)):
            yield from inside
            inside = []
        if not inside and not (opens_parenthesis(run) and _is_removal(replacement)):
            yield replacement
            continue
        inside.append(replacement)
        if run.after.startswith((")", "）")):
            start, end = inside[0].occurrence.offset - 1, run.offset + len(run.text) + 1
            yield Replacement(occurrence_at(run.leaf, start, end), ())
            inside = []
    yield from inside


def _with_spare_separators(replacements: Sequence[Replacement]) -> Iterator[Replacement]:
    """In a series such as `([^x]; [^a])`, a removed marker takes a separator along."""
    series: list[Replacement] = []
    for replacement in replacements:
        if series and not _are_separated(series[-1].occurrence, replacement.occurrence):
            yield from _closed_up(series)
            series = []
        series.append(replacement)
    yield from _closed_up(series)


def _are_separated(first: Occurrence, second: Occurrence) -> bool:
    return _are_neighbours(first, second, _SEPARATORS) and not _are_neighbours(first, second)


def _closed_up(series: Sequence[Replacement]) -> Iterator[Replacement]:
    """A removed marker takes the separator after it, or the one before it if no marker stays after it."""
    runs = [replacement.occurrence for replacement in series]
    # In `It rose[^x], [^a] says` the comma belongs to the sentence.
    opens_clause = len(runs) == 2 and runs[-1].after.lstrip(_SPACES)[:1].isalnum()
    last_staying = max((index for index, replacement in enumerate(series) if replacement.parts), default=0)
    for index, (run, parts) in enumerate(series):
        if parts or opens_clause or index == last_staying:
            yield series[index]
        elif index < last_staying:
            yield Replacement(occurrence_at(run.leaf, run.offset, runs[index + 1].offset), ())
        else:
            above = runs[index - 1]
            yield Replacement(occurrence_at(run.leaf, above.offset + len(above.text), run.offset + len(run.text)), ())


def opens_parenthesis(run: Occurrence) -> bool:
    content = run.leaf.token.content
    return content.endswith(("(", "（"), 0, run.offset) and not content.endswith("\\(", 0, run.offset)


def _with_removals_joined(replacements: Iterable[Replacement]) -> Iterator[Replacement]:
    removals: list[Occurrence] = []  # with only white space between them
    for replacement in replacements:
        is_removal = _is_removal(replacement)
        if removals and not (is_removal and _are_neighbours(removals[-1], replacement.occurrence)):
            yield _joined(removals)
            removals = []
        if is_removal:
            removals.append(replacement.occurrence)
        elif not _is_as_written(replacement):
            yield replacement
    if removals:
        yield _joined(removals)


def _is_removal(replacement: Replacement) -> bool:
    return all(isinstance(part, Words) and not part.text for part in replacement.parts)


def _joined(removals: Sequence[Occurrence]) -> Replacement:
    first, last = removals[0], removals[-1]
    run = first if first is last else occurrence_at(first.leaf, first.offset, last.offset + len(last.text))
    return Replacement(run, ())


def _is_as_written(replacement: Replacement) -> bool:
    run, parts = replacement
    if not isinstance(parts[0], Left):
        return False
    texts = [part.text for part in parts if isinstance(part, Left) and part == Left(part.text)]
    return len(texts) == len(parts) and "".join(texts) == run.text


def _are_neighbours(first: Occurrence, second: Occurrence, separators: str | None = None) -> bool:
    if first.leaf is not second.leaf:
        return False
    return not first.leaf.token.content[first.offset + len(first.text) : second.offset].strip(separators)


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
    would_escape = run.before.rstrip(" ").endswith("\\")
    if (ends_line or run.after[0] in _NO_SPACE_BEFORE) and not would_escape:
        return occurrence_at(run.leaf, start - len(run.before) + len(run.before.rstrip(" ")), end)
    return run


def _up_to_next_word(run: Occurrence, start: int) -> Occurrence:
    content = run.leaf.token.content
    word = re.compile(r"[^ \t\n]").search(content, run.offset + len(run.text))
    if not word:
        return occurrence_at(run.leaf, start, run.offset + len(run.text))
    widened = occurrence_at(run.leaf, start, word.start())
    if "\n" not in widened.text:
        return widened
    return widened._replace(end=run.leaf.span(word.start(), 1)[0])  # the next line's `>` goes with the line break
