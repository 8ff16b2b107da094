"""The one place that maps tokens to positions in the input."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate, repeat
from operator import add

from markdown_it.token import Token

from citations.model import Place

# Pairs of an offset in a token's content and the offset in the input where that stretch of it begins.
Stretches = list[tuple[int, int]]


class InputText:
    """A file's text as markdown-it sees it, with the way back to what was written. Offsets are into `text`."""

    def __init__(self, written: str, file: str) -> None:
        self.file = file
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

    def between(self, first_line: int, end_line: int) -> str:
        return "\n".join(self.lines[first_line:end_line])

    def is_blank(self, line: int) -> bool:
        return not self.lines[line].strip(" \t")

    def line_of(self, offset: int) -> int:
        return min(bisect_right(self.starts, offset), len(self.lines)) - 1

    def place(self, offset: int) -> Place:
        line = self.line_of(offset)
        return Place(self.file, line + 1, offset - self.starts[line] + 1)

    def locate(self, token: Token, after: int) -> tuple[Stretches, int]:
        """Find a token's content, which holds a bracket, and return its stretches and its end.

        The prefixes of lists and quotes hold no bracket, so the first match past `after`, the end of the previous
        cell or of a definition's label, is the right one.
        """
        first_line, end_line = token.map or (0, 0)
        position, limit = max(after, self.starts[first_line]), self.starts[max(end_line, first_line + 1)]
        content = token.content
        # A pipe in a table's cell was written `\|`, and only the whole cell tells it from its neighbours.
        if "|" in content and token.meta.get("cell"):
            found = self.text.find(content.replace("|", "\\|"), position, limit)
            pipes = [pipe.start() for pipe in re.finditer(r"\|", content)]
            stretches = [(0, found), *((pipe, found + pipe + n) for n, pipe in enumerate(pipes, 1))]
            return (stretches, found + len(content) + len(pipes)) if found >= 0 else ([], after)
        if (found := self.text.find(content, position, limit)) >= 0:
            return [(0, found)], found + len(content)
        stretches, offset = [], 0
        for line in content.split("\n"):
            words = line.lstrip(" \t")  # a tab may have become spaces
            if (found := self.text.find(words, position, limit)) < 0:
                return [], after
            stretches.append((offset, found - len(line) + len(words)))
            offset, position = offset + len(line) + 1, found + len(words)
        return stretches, position


def offset_in_input(stretches: Stretches, offset: int) -> int:
    inner, outer = stretches[bisect_right(stretches, offset, key=lambda stretch: stretch[0]) - 1]
    return outer + offset - inner


def ends_in_bare_url(text: str) -> bool:
    """Tell whether GitHub's autolinking would run on into whatever is put after this stretch of Markdown."""
    if ("://" not in text and "www." not in text) or text[-1].isspace():
        return False
    word = re.split(r"[<>`]|]\([^()]*+(?:\([^()]*+\)[^()]*+)*+\)", text.rsplit(maxsplit=1)[-1])[-1]
    return re.search(r"(?i)(?<![a-z])(?:https?|ftp)://\w|(?<![^*_~(])www\.\w", word) is not None
