"""What goes of the references that the report had. Whatever does not come back is quoted."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from citation_syntax import Kind
from citations.citing.chapter_labels import defined_label
from citations.citing.formatting import Formatted
from citations.citing.lookup import Lookup
from citations.citing.numbering import Numbering
from citations.escaping import comparable, markdown_of
from citations.model import Diagnostic, Severity
from citations.parsing.document import Block, Chapter
from citations.references.deciding import Decision
from citations.references.entry import Entry, without_login
from citations.references.reference_list import entry_lines
from citations.references.section_names import is_others_label


class Removal(NamedTuple):
    deletions: set[int]
    diagnostics: list[Diagnostic]


def texts_printed(formatted: Formatted, numbering: Numbering, has_bibliography: bool) -> set[str]:
    """Return the entries of the finished report, in the form in which the report's own are compared with them."""
    entries = formatted.entries if has_bibliography else ()
    texts = [entry.listed.words[1].text if entry.listed.words else markdown_of(entry.spans) for entry in entries]
    return set(map(comparable, [*texts, *(entry.text for _, entry in numbering.others)]))


def remove_references(
    decision: Decision, lookup: Lookup, numbering: Numbering, kept_label: Block | None, printed: Collection[str]
) -> Removal:
    """If nothing is cited, the lists stay as they are."""
    chapter = decision.chapter
    definitions = _definitions_that_go(decision, lookup, numbering)
    lists = decision.lists if numbering.listed else ()
    entries = [*definitions, *(entry for found in lists for entry in found.entries)]
    labels = [found.label for found in lists if found.strength and found.label and found.label is not kept_label]
    blocks = [*labels, *(block for found in lists for block in found.dividers), *_spent_link_definitions(decision)]
    deletions = {block.first for block in blocks} | {entry.lines.start for entry in definitions}
    deletions.update(*map(entry_lines, lists))
    lost = [entry for entry in entries if entry.lines and comparable(entry.text) not in printed]
    diagnostics = [_removed(chapter, entry.lines, entry.key if entry.is_definition else None) for entry in lost]
    diagnostics += [_removed(chapter, block.lines) for block in blocks if not is_others_label(chapter.text_of(block))]
    diagnostics += [_password_removed(entry) for entry in entries if _had_password(chapter, entry)]
    return Removal(deletions, diagnostics)


def _had_password(chapter: Chapter, entry: Entry) -> bool:
    written = chapter.source.between(entry.lines.start, entry.lines.stop)
    return without_login(written) != written and without_login(entry.text) == entry.text


def _password_removed(entry: Entry) -> Diagnostic:
    return Diagnostic("removed_text", Severity.INFO, "removed the password from this entry's URL", *entry.place)


def _definitions_that_go(decision: Decision, lookup: Lookup, numbering: Numbering) -> Sequence[Entry]:
    if lookup.given:
        return decision.leaving
    others = {entry.text for _, entry in numbering.others}

    def is_listed(entry: Entry) -> bool:
        is_other_reference = bool(entry.links) and entry.text in others
        return is_other_reference or lookup.by_entry.get(entry) in numbering.numbers

    return list(filter(is_listed, decision.definitions))


def _spent_link_definitions(decision: Decision) -> Iterator[Block]:
    """Yield the `[1]: url` that only citations such as `([site][1])` used. Left there, it would link our `[1]`."""
    chapter = decision.chapter
    if "links" not in decision.dialects or "references" not in chapter.env:
        return
    rest, done, used = [], 0, set[str]()
    for run in (run for run in decision.occurrences if all(marker.kind is Kind.LINK for marker in run.markers)):
        used.update(detail.label for marker in run.markers for detail in marker.details)
        rest.append(chapter.source.text[done : run.start])
        done = run.end
    other_text = "".join([*rest, chapter.source.text[done:]]).upper()
    labels = [defined_label(chapter, block) for block in chapter.blocks]
    defined = Counter(label for label in labels if label and label in used)
    spent = {label for label, count in defined.items() if other_text.count(f"[{label}]") == count}
    yield from (block for block, label in zip(chapter.blocks, labels, strict=True) if label in spent)


def _removed(chapter: Chapter, lines: range, key: str | None = None) -> Diagnostic:
    message = f"removed: {chapter.source.between(lines.start, lines.stop).strip()}"
    return Diagnostic("removed_text", Severity.INFO, message, chapter.source.file, lines.start + 1, 1, key)
