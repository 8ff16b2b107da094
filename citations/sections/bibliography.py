"""The bibliography: where it goes, and what it is made of."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from citations.citing.formatting import Formatted, Printed
from citations.citing.numbering import Numbering
from citations.citing.passes import Cites
from citations.edits import Excerpt, Insertion, Line, Node, bold_line, heading
from citations.labels import Labels
from citations.parsing.document import Block
from citations.references.deciding import Decision
from citations.references.entry import Entry
from citations.references.reference_list import ReferenceList
from citations.references.section_names import Strength
from citations.settings import Settings
from citations.sources.identity import is_web_url

_RESPELLED = ("tags", "linked", "escaped")
ExcerptOf = Callable[[Decision, Entry], Excerpt]


class Home(NamedTuple):
    decision: Decision  # its chapter's
    line: int
    label: Block | None = None  # the writer's, if that serves as its heading


def home_of(decisions: Sequence[Decision], numbering: Numbering, settings: Settings) -> Home:
    """It takes the place of the last list: in the last chapter, or in one that is there only to hold the references."""
    holders = (decision for decision in reversed(decisions) if _last_list(decision) and not decision.occurrences)
    decision = decisions[-1] if _last_list(decisions[-1]) else next(holders, decisions[-1])
    found = _last_list(decision)
    if not found:
        return Home(decision, len(decision.chapter.source.lines))
    # A subheading of one chapter cannot head the references of them all.
    is_too_deep = len(decisions) > 1 and found.label is not None and found.label.heading_level > 2
    keeps_label = settings.wants_bibliography and not is_too_deep and _label_serves(found, numbering)
    return Home(decision, found.line, found.label if keeps_label else None)


def _last_list(decision: Decision) -> ReferenceList | None:
    return next((found for found in reversed(decision.lists) if not found.is_implied), None)


def _label_serves(found: ReferenceList, numbering: Numbering) -> bool:
    """Tell whether the next run would know the bibliography by this label."""
    if found.strength is Strength.STRONG:
        return True
    sources = [entry.source for entry in numbering.listed]
    links = sum(source is not None and bool(is_web_url(source.link) or source.doi) for source in sources)
    has_numbers = not numbering.keys
    return 2 * links > len(sources) and (found.strength is Strength.WEAK or has_numbers)


def bibliography_insertion(
    home: Home, cites: Cites, excerpt_of: ExcerptOf, labels: Labels, settings: Settings
) -> Insertion:
    others, formatted = cites.numbering.others, cites.replaced.formatted
    nodes: list[Node] = []
    if settings.wants_bibliography:
        # GitHub puts footnotes in a section of its own.
        shows_nothing = settings.style.form == "footnote" and not others
        if not home.label and not shows_nothing:
            nodes.append(heading(labels.references, "citation-references-label"))
        nodes += _keep_note(cites.decisions, formatted)
        nodes += _entries(formatted, excerpt_of)
    if others:
        lines = [Line(excerpt=excerpt_of(decision, entry), label=entry.lead) for decision, entry in others]
        nodes.append(Node("paragraph", [bold_line(labels.others)], "citation-others-label"))
        nodes.append(Node("bullets", lines, "citation-others"))
    return Insertion(home.line, nodes)


def _entries(formatted: Formatted, excerpt_of: ExcerptOf) -> list[Node]:
    lines = [_line(printed, excerpt_of) for printed in formatted.entries]
    if formatted.is_ordered_list:
        return [Node("ordered", lines, "citation-references")]
    return [Node("paragraph", [line], "citation-entry") for line in lines]


def _line(printed: Printed, excerpt_of: ExcerptOf) -> Line:
    words = printed.listed.words
    return Line(printed.spans, excerpt_of(*words) if words else None, printed.label, printed.listed.number)


def _keep_note(decisions: Sequence[Decision], formatted: Formatted) -> list[Node]:
    """Tell a later run to keep the numbers, if the finished report will no longer show why."""
    keeping = [decision for decision in decisions if decision.kept]
    if not keeping:
        return []
    from citations.references.order import KEEP_NOTE, is_geminis

    is_needed = any(map(_doubt_may_vanish, keeping))
    is_shown = any(entry.listed.words and is_geminis(entry.listed.words[1]) for entry in formatted.entries)
    is_there = any(KEEP_NOTE in decision.chapter.source.text for decision in decisions)
    return [Node("comment", [Line(label=KEEP_NOTE)])] if is_needed and not is_shown and not is_there else []


def _doubt_may_vanish(decision: Decision) -> bool:
    """A marker is in doubt for being unlike the others, and this run may respell those."""
    from citations.references.doubts import CANNOT_ALL_BE_FOUND

    if any(doubt.reason == CANNOT_ALL_BE_FOUND for doubt in decision.doubts):
        return True
    doubtful = {doubt.offset for doubt in decision.doubts if doubt.is_marker}
    others = (marker for run in decision.occurrences if run.start not in doubtful for marker in run.markers)
    return bool(doubtful) and any(marker.dialect in _RESPELLED for marker in others)
