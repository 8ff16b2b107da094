"""The one place that maps tokens to positions in the input."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate, repeat
from operator import add

from markdown_it.token import Token

from citations.model import Place

# Pairs of an offset in a token's content and the offset in the input where that stretch of it begins.
Stretches = list[tuple[int, int]]


class InputText:
    """A file's text as markdown-it sees it, with the way back to what was written. Offsets are into `text`."""

    def __init__(self, written: str, file: str, origin: Callable[[int], Place] | None = None) -> None:
        """`origin` gives the places of text that was taken out of another file, such as an entry or a finding."""
        self.file, self._origin = file, origin
        self.bom = "\ufeff" if written.startswith("\ufeff") else ""
        self.written = text = written[len(self.bom) :]
        self.newline = "\n"
        self._dropped_returns: list[int] = []
        if "\r" in text:
            self._dropped_returns = [end.start() - n for n, end in enumerate(re.finditer("\r\n", text))]
            both = len(self._dropped_returns)
            counts = {"\r\n": both, "\n": text.count("\n") - both, "\r": text.count("\r") - both}
            self.newline = max(counts, key=counts.__getitem__)
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        self.text = text.replace("\0", "\ufffd")
        self.lines = self.text.split("\n")

    @cached_property
    def starts(self) -> list[int]:
        """The offset of each line, and then the end of the text."""
        starts = [*accumulate(map(add, map(len, self.lines), repeat(1)), initial=0)]
        starts[-1] -= 1
        return starts

    def as_written(self, start: int, end: int) -> str:
        if dropped := self._dropped_returns:
            start, end = start + bisect_left(dropped, start), end + bisect_left(dropped, end)
        return self.written[start:end]

    def offset_of_written(self, offset: int) -> int:
        """Take an offset in the text as it was given, with its byte order mark and its carriage returns."""
        offset = max(0, offset - len(self.bom))
        returns = self._dropped_returns
        return offset - bisect_left(range(len(returns)), offset, key=lambda count: returns[count] + count)

    def between(self, first_line: int, end_line: int) -> str:
        return "\n".join(self.lines[first_line:end_line])

    def is_blank(self, line: int) -> bool:
        return not self.lines[line].strip(" \t")

    def line_of(self, offset: int) -> int:
        return min(bisect_right(self.starts, offset), len(self.lines)) - 1

    def place(self, offset: int) -> Place:
        if self._origin:
            return self._origin(offset)
        line = self.line_of(offset)
        return Place(self.file, line + 1, offset - self.starts[line] + 1)

    def locate(self, token: Token, after: int, is_cell: bool) -> Stretches:
        """Find a token's content, which holds a marker's opener. Return nothing if it is not there.

        The prefixes of lists and quotes hold no such content, so the first match past `after`, the end of the
        previous cell or of a definition's label, is the right one.
        """
        first_line, end_line = token.map or (0, 0)
        start = max(after, self.starts[first_line])
        limit = self.starts[max(end_line, first_line + 1)]
        if is_cell and "|" in token.content:
            return self._locate_cell(token.content, start, limit)
        found = self.text.find(token.content, start, limit)
        return [(0, found)] if found >= 0 else self._locate_lines(token.content, start, limit)

    def _locate_cell(self, content: str, start: int, limit: int) -> Stretches:
        """A pipe in a cell was written with a backslash, which the content lacks."""
        found = self.text.find(content.replace("|", "\\|"), start, limit)
        if found < 0:
            return []
        pipes = [pipe.start() for pipe in re.finditer(r"\|", content)]
        return [(0, found), *((pipe, found + pipe + count) for count, pipe in enumerate(pipes, 1))]

    def _locate_lines(self, content: str, start: int, limit: int) -> Stretches:
        stretches, offset = [], 0
        for line in content.split("\n"):
            words = line.lstrip(" \t")  # a tab may have become spaces
            found = self.text.find(words, start, limit)
            if found < 0:
                return []
            stretches.append((offset, found - len(line) + len(words)))
            offset += len(line) + 1
            start = found + len(words)
        return stretches


def offset_in_input(stretches: Stretches, offset: int) -> int:
    if len(stretches) == 1:
        return stretches[0][1] + offset
    inner, outer = stretches[bisect_right(stretches, offset, key=lambda stretch: stretch[0]) - 1]
    return outer + offset - inner


def ends_in_bare_url(text: str) -> bool:
    """Tell whether GitHub's autolinking would run on into whatever is put after this stretch of Markdown."""
    if ("://" not in text and "www." not in text) or text[-1].isspace():
        return False
    word = re.split(r"[<>`]|]\([^()]*+(?:\([^()]*+\)[^()]*+)*+\)", text.rsplit(maxsplit=1)[-1])[-1]
    return re.search(r"(?i)(?<![a-z])(?:https?|ftp)://\w|(?<![^*_~(])www\.\w", word) is not None
