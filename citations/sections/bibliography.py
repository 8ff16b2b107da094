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
        nodes += _comments(home, cites)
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


def _comments(home: Home, cites: Cites) -> list[Node]:
    """Most drafts cite by keys and hold no link. They need no comment, and skip the import."""
    if not any(one.references.may_have_references or one.kept or "pandoc" in one.dialects for one in cites.decisions):
        return []
    from citations.sections.later_runs import comments_for

    return [Node("comment", [Line(label=text)]) for text in comments_for(cites, home.decision, home.line)]
