"""The part of a streamed text that is parsed: what is held back, after just enough of what was sent to read it by."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from citation_syntax.context import IS_NOTE
from citation_syntax.dialects import DIALECTS, Dialect
from citations.parsing.block_parser import shared_block_parser
from citations.parsing.document import LISTS, Block, Chapter, parse_chapter
from citations.parsing.positions import InputText
from citations.parsing.scanning import Occurrence, scan
from citations.settings import Settings

_NEED_WHOLE_TEXT = {"escaped", "links", "digits", "tags"}
_LINES_THAT_OPEN = {"fence": 1, "table_open": 2}


class Window(NamedTuple):
    chapter: Chapter
    start: int  # where the text that is held back begins
    runs: Sequence[Occurrence]

    @property
    def text(self) -> str:
        return self.chapter.source.text


def parse_window(context: str, held: str, settings: Settings) -> Window:
    context = context.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    chapter = parse_chapter(InputText(context + held, ""), shared_block_parser(), {IS_NOTE: settings.is_note})
    return Window(chapter, len(context), scan(chapter, chapter.blocks, dialects_of(settings.no_dialects)))


@cache
def dialects_of(refused: frozenset[str]) -> tuple[Dialect, ...]:
    return tuple(dialect for dialect in DIALECTS if dialect.name not in _NEED_WHOLE_TEXT | refused)


def before_run(window: Window, offset: int) -> int:
    """Return the offset, or the start of the run of markers that it would cut in two."""
    return next((run.start for run in window.runs if window.start <= run.start < offset < run.end), offset)


def before_lone_runs(window: Window, offset: int) -> int:
    """A paragraph of dropped markers goes with the blank lines below it, so it waits until those can be sent too."""
    for run in reversed([run for run in window.runs if window.start <= run.start < offset]):
        if run.text != run.leaf.token.content or window.text[run.end : offset].strip():
            break
        offset = max(window.start, len(window.text[: run.start].rstrip()))
    return offset


def context_after(window: Window, sent: int, checkpoint: Occurrence | None, keep_from: int) -> str:
    """Return a short text after which the rest reads as it does after the window's first `sent` characters.

    Nothing is open in a checkpoint's paragraph or cell up to its end, so one letter can stand for all of that.
    """
    source = window.chapter.source
    resume = checkpoint.leaf.stretches[0][1] if checkpoint else sent
    # An unfinished line may yet turn out to go on with the block above.
    line = source.line_of(resume) if checkpoint else source.line_of(min(sent, keep_from)) - 1
    if not window.chapter.blocks or line < window.chapter.blocks[0].first or keep_from == 0:
        return source.text[:sent]
    opening, first_line = _restart(window.chapter, window.chapter.block_at(line), line)
    rest = "x" + source.text[checkpoint.end : sent] if checkpoint else ""
    # The line break keeps a rule from passing for front matter.
    return "\n" + opening + source.text[source.starts[first_line] : resume] + rest


def _restart(chapter: Chapter, block: Block, line: int) -> tuple[str, int]:
    """Return the lines that open the block, if those between can be left out, and the line to go on from."""
    if block.kind in LISTS:
        items = (
            token.map[0] for token in block.tokens if token.type == "list_item_open" and token.level == 1 and token.map
        )
        return "", max(first for first in items if first <= line)
    body = block.first + _LINES_THAT_OPEN.get(block.kind, block.end)
    if body < line < block.end:
        return chapter.source.between(block.first, body) + "\n", line
    return "", block.first
