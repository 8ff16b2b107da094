"""Which comments the bibliography needs, so that a later run reads the finished report as this one read the draft."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from citation_syntax import Kind, Marker
from citation_syntax.dialects import pandoc
from citations.citing.formatting import Formatted
from citations.citing.meanings import Problem
from citations.citing.numbering import cited_in
from citations.citing.passes import Cites
from citations.citing.resolving import Resolution
from citations.parsing.document import PARAGRAPH, Chapter
from citations.parsing.scanning import Occurrence
from citations.references.comments import KEEP_COMMENT, ONLY_LIST_COMMENT, PANDOC_COMMENT
from citations.references.deciding import Decision
from citations.references.entry_links import WRITTEN_ADDRESS
from citations.references.order import is_geminis
from citations.references.reference_list import entry_lines

_RESPELLED = ("tags", "linked", "escaped")


def comments_for(cites: Cites, home: Decision, line: int) -> list[str]:
    """The bibliography goes on this line of the chapter `home`."""
    decisions = cites.decisions
    ends = [line if decision is home else len(decision.chapter.source.lines) for decision in decisions]
    needs = {
        KEEP_COMMENT: _hides_doubt(decisions, cites.replaced.formatted),
        ONLY_LIST_COMMENT: not cites.numbering.keys and any(map(_has_rival_lines, cites.resolutions, ends)),
        PANDOC_COMMENT: any(map(_leaves_mention, cites.resolutions)),
    }
    texts = [decision.chapter.source.text for decision in decisions]
    needed = (comment for comment, is_needed in needs.items() if is_needed)
    return [comment for comment in needed if not any(comment in text for text in texts)]


def _hides_doubt(decisions: Sequence[Decision], formatted: Formatted) -> bool:
    """Tell whether numbers were kept, and the finished report will no longer show why."""
    if not any(_doubt_may_vanish(decision) for decision in decisions if decision.kept):
        return False
    return not any(entry.listed.words and is_geminis(entry.listed.words[1]) for entry in formatted.entries)


def _doubt_may_vanish(decision: Decision) -> bool:
    """A marker is in doubt for being unlike the others, and this run may respell those."""
    from citations.references.doubts import CANNOT_ALL_BE_FOUND

    if any(doubt.reason == CANNOT_ALL_BE_FOUND for doubt in decision.doubts):
        return True
    doubtful = {doubt.offset for doubt in decision.doubts if doubt.is_marker}
    others = (marker for run in decision.occurrences if run.start not in doubtful for marker in run.markers)
    return bool(doubtful) and any(marker.dialect in _RESPELLED for marker in others)


def _has_rival_lines(resolution: Resolution, end: int) -> bool:
    """Once the text cites by number, a plain list of links or a line `[1] https://…` could pass for its list."""
    decision = resolution.scope.decision
    suspects = [*_plain_lists(decision), *_opened_by_citation(resolution)]
    citing = [run.occurrence for run in resolution.in_text if any(cited_in([run]))] if suspects else []
    return any(_keeps_link(decision.chapter, lines, citing) for lines in suspects if lines.start < end)


def _plain_lists(decision: Decision) -> list[range]:
    """Return those that were taken for text. Where numbers were kept, a later run finds them in doubt again."""
    plain = set() if decision.kept else set(decision.references.lists).difference(decision.lists)
    return [found.lines for found in plain if not found.strength]


def _opened_by_citation(resolution: Resolution) -> list[range]:
    """Return each block with a line that a citation opens, and the block below it, which may be its URL."""
    decision = resolution.scope.decision
    openers = (run for run in resolution.in_text if _opens_line(run.occurrence))
    opened = {run.occurrence.leaf.block.first for run in openers if any(cited_in([run]))}
    gone = {entry.lines.start for entry in decision.leaving}.union(*map(entry_lines, decision.lists))
    blocks = [block for block in decision.chapter.shown_blocks if block.first not in gone]
    starts = (index for index, block in enumerate(blocks) if block.first in opened)
    return [block.lines for start in starts for block in blocks[start : start + 2]]


def _opens_line(run: Occurrence) -> bool:
    """Below a list, a line that is not indented may begin entries too."""
    if run.leaf.block.kind == PARAGRAPH:
        return not run.before.strip("*_ ")
    return run.start == 0 or run.leaf.source.text.endswith("\n", 0, run.start)


def _keeps_link(chapter: Chapter, lines: range, citing: Sequence[Occurrence]) -> bool:
    """Tell whether these lines have a link that is no citation."""
    source = chapter.source
    start, end = source.starts[lines.start], source.starts[lines.stop]
    first, last = (bisect_left(citing, offset, key=lambda run: run.start) for offset in (start, end))
    edges = [start, *(edge for run in citing[first:last] for edge in (run.start, run.end)), end]
    between = zip(edges[::2], edges[1::2], strict=True)
    return any(re.compile(WRITTEN_ADDRESS).search(source.text, *span) for span in between)


def _leaves_mention(resolution: Resolution) -> bool:
    """Without the known keys beside it, an unknown `[@ann]` would pass for a mention."""
    if "pandoc" not in resolution.scope.decision.dialects or resolution.scope.settings.drop_unresolved:
        return False
    pairs = (pair for run, meanings in resolution.in_text for pair in zip(run.markers, meanings, strict=True))
    orphans = (marker for marker, meaning in pairs if marker.kind is Kind.PANDOC and Problem in map(type, meaning))
    return any(map(_holds_mention, orphans))


def _holds_mention(marker: Marker) -> bool:
    """Each unknown key of a group is left in brackets of its own."""
    return len(marker.keys) > 1 or pandoc.could_be_mention(marker)
