"""Definitions that stay: footnotes in a host with the footnote plugin, and elsewhere the text that they are."""

from collections.abc import Collection, Iterator, Sequence

from markdown_it.token import Token

from citations.edits import Edits, Left, Relabel
from citations.parsing.document import DEFINITION, Block
from citations.plan import Plan


def notes_referred_to(edits: Sequence[Edits]) -> set[str]:
    replacements = [replacement for own in edits for replacement in own.replacements]
    lines = (line for own in edits for insertion in own.insertions for node in insertion.nodes for line in node.lines)
    replacements += [replacement for line in lines if line.excerpt for replacement in line.excerpt.replacements]
    return {part.note for _, parts in replacements for part in parts if isinstance(part, Left) and part.note}


def register_footnotes(plan: Plan, referred: Collection[str]) -> set[str]:
    """Let the host's footnote rule see only the definitions that are left to it, and return their labels."""
    labels: set[str] = set()
    for chapter, edits in zip(plan.chapters, plan.edits, strict=True):
        relabels = ((run, parts[0]) for run, parts in edits.replacements if parts and isinstance(parts[0], Relabel))
        new_labels = {chapter.source.line_of(run.start): part.text[2:-1] for run, part in relabels}
        blocks = (block for block in chapter.blocks if block.first not in edits.deletions)
        for token in (token for block in blocks for token in block.tokens if token.type == DEFINITION and token.map):
            label = token.meta["label"] = new_labels.get((token.map or [0])[0], token.meta["label"])
            if label in referred or plan.settings.keep_footnotes:
                labels.add(label)
    plan.chapters[0].env["footnotes"]["refs"] = {f":{label}": -1 for label in labels}
    return labels


def with_definitions_shown(block: Block, footnotes: Collection[str]) -> Iterator[tuple[Token, str]]:
    """Yield the block's tokens without those of definitions that are no footnotes, each with the text that opens it."""
    are_footnotes: list[bool] = []
    label = ""
    for token in block.tokens:
        if token.type == DEFINITION:
            are_footnotes.append(token.meta["label"] in footnotes)
            label += "" if are_footnotes[-1] else f"[^{token.meta['label']}]: "
        is_wrapper = token.type in (DEFINITION, "footnote_reference_close")
        if token.type == "inline":
            yield token, label
            label = ""
        elif not is_wrapper or are_footnotes[-1]:
            yield token, ""
        if token.type == "footnote_reference_close":
            are_footnotes.pop()
