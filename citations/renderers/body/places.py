"""Finding where something that cannot be shown stands in the input."""

from collections import Counter

from citations.model import Place
from citations.parsing.positions import InputText

_SEARCHES = 1000  # each may read the whole chapter, so later ones settle for the line


class Places:
    """Inline tokens and HTML have no positions, so a thing is found by its text, each time further down."""

    def __init__(self, source: InputText) -> None:
        self.source = source
        self._searched_until = Counter[str]()
        self._searches = 0

    def find(self, written: str, from_line: int = 0) -> Place | None:
        """Return the next place where this is written. Lines count from 0, as in a token's map."""
        self._searches += 1
        if not written or self._searches > _SEARCHES:
            return None
        start = max(self.source.starts[from_line], self._searched_until[written])
        offset = self.source.text.find(written, start)
        if offset < 0:
            return None
        self._searched_until[written] = offset + 1
        return self.source.place(offset)

    def line(self, line: int) -> Place:
        return Place(self.source.file, line + 1)
