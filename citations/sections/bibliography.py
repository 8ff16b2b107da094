"""The bibliography: where it goes, and what it is made of."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from citations.citing.formatting import Formatted, Printed
from citations.citing.numbering import Numbering
from citations.edits import Excerpt, Insertion, Line, Node, bold_line, heading
from citations.labels import Labels
from citations.parsing.document import Block
from citations.references.deciding import Decision
from citations.references.entry import Entry
from citations.references.reference_list import ReferenceList
from citations.references.section_names import Strength
from citations.settings import Settings
from citations.sources.identity import is_web_url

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
    keeps_label = settings.wants_bibliography and _label_serves(found, numbering)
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
    home: Home,
    decisions: Sequence[Decision],
    numbering: Numbering,
    formatted: Formatted,
    excerpt_of: ExcerptOf,
    labels: Labels,
    settings: Settings,
) -> Insertion:
    nodes: list[Node] = []
    if settings.wants_bibliography:
        # GitHub puts footnotes in a section of its own.
        needs_heading = not home.label and (settings.style.form != "footnote" or bool(numbering.others))
        nodes += [heading(labels.references, "citation-references-label")] if needs_heading else []
        nodes += _keep_note(decisions, formatted)
        nodes += _entries(formatted, excerpt_of)
    if numbering.others:
        others = [Line(excerpt=excerpt_of(decision, entry), label=entry.lead) for decision, entry in numbering.others]
        nodes.append(Node("paragraph", [bold_line(labels.others)], "citation-others-label"))
        nodes.append(Node("bullets", others, "citation-others"))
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
    """Tell a later run that not every citation can be found, if the entries no longer show that they are Gemini's."""
    if not any(decision.kept for decision in decisions):
        return []
    from citations.references.doubts import CANNOT_ALL_BE_FOUND
    from citations.references.order import KEEP_NOTE, is_geminis

    is_needed = any(doubt.reason == CANNOT_ALL_BE_FOUND for decision in decisions for doubt in decision.doubts)
    is_shown = any(entry.listed.words and is_geminis(entry.listed.words[1]) for entry in formatted.entries)
    is_there = any(KEEP_NOTE in decision.chapter.source.text for decision in decisions)
    return [Node("comment", [Line(label=KEEP_NOTE)])] if is_needed and not is_shown and not is_there else []
