"""Resolving, numbering and writing the runs of a stream, by the passes that `render` uses."""

from collections.abc import Sequence

from citations.citing.clusters import Cluster, Placed, clustered
from citations.citing.formatting import citation_of
from citations.citing.lookup import make_lookup
from citations.citing.meanings import Scope, Stray
from citations.citing.numbering import Numbering, cited_in, keys_for
from citations.citing.removals import tidied
from citations.citing.replacing import parts_of
from citations.citing.resolving import Resolved, resolve_text
from citations.citing.strays import Surroundings, settle
from citations.edits import Replacement
from citations.parsing.scanning import Occurrence
from citations.references.deciding import decide
from citations.references.reference_list import References
from citations.renderers.markdown.citations import CitationWriter
from citations.settings import Settings
from citations.sources.source import Source
from citations.streaming.window import Window, dialects_of, parse_window


class RunWriter:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # The decision on a text that has no list of its own, and cites by number if the sources allow it.
        sample = parse_window("", "[1]", settings)
        decision = decide(References(sample.chapter), sample.runs, [], settings)
        decision = decision._replace(dialects=frozenset(row.name for row in dialects_of(settings.no_dialects)))
        self.scope = Scope(decision, make_lookup([decision], settings), settings, frozenset(), {})
        self.numbers: dict[Source, int] = {}
        self.first_citations: list[str] = []  # the markers that, on their own, give the same bibliography
        self.has_strays = False
        self._keys: dict[Source, str] = {}

    def write(self, window: Window, end: int) -> str:
        """Return the finished text from the window's start up to the offset."""
        source, start = window.chapter.source, window.start
        runs = [run for run in window.runs if start <= run.start < end]
        if not runs:
            return source.as_written(start, end)
        replacements, emptied = tidied([self._replacement(run) for run in resolve_text(runs, self.scope)])
        replacements = sorted([*replacements, *_deletions(window, emptied)], key=lambda one: one.occurrence.start)
        # A guard looks at the text before its citation, which has been sent.
        since = max((run.end for run in window.runs if run.end <= start), default=0)
        writer = CitationWriter(self._settings.link, ())
        return writer.apply(source, replacements, since, end)[start - since :]

    def _replacement(self, run: Resolved) -> Replacement:
        style = self._settings.style
        new = [source for source in dict.fromkeys(cited_in([run])) if source not in self.numbers]
        if new:
            self.numbers.update({source: number for number, source in enumerate(new, len(self.numbers) + 1)})
            self.first_citations.append(run.occurrence.text)
            self._keys = keys_for(self.numbers, style, ())
        numbering = Numbering([], self.numbers, self._keys)
        items = [
            one for item in clustered(run.meanings, numbering, style) for one in self._settled(item, run.occurrence)
        ]
        citations = {id(item): citation_of(item, numbering, style) for _, item in items if isinstance(item, Cluster)}
        return Replacement(run.occurrence, parts_of(items, run.occurrence, citations, self._settings)[0])

    def _settled(self, placed: Placed, run: Occurrence) -> Sequence[Placed]:
        index, item = placed
        if not isinstance(item, Stray):
            return [placed]
        self.has_strays = True
        printed = () if self._keys else range(1, len(self.numbers) + 1)
        around = Surroundings(self.scope, printed, bool(self.scope.decision.lists), ())
        return [(index, settled) for settled in settle(item, run, around)]


def _deletions(window: Window, first_lines: set[int]) -> list[Replacement]:
    """A paragraph that held only removed markers goes, with the blank lines below it."""
    text = window.text
    runs = {run.leaf.block.first: run for run in reversed(window.runs) if run.leaf.block.first in first_lines}
    ends = {first: window.chapter.source.starts[run.leaf.block.end] for first, run in runs.items()}
    blank = {first: len(text[end:]) - len(text[end:].lstrip("\n")) for first, end in ends.items()}
    return [Replacement(run._replace(end=ends[first] + blank[first], text=""), ()) for first, run in runs.items()]
