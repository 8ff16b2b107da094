"""Each chapter's footnotes and link definitions are its own, so the joined report must not repeat a label."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from citations.edits import Relabel, Replacement
from citations.parsing.document import LINK_DEFINITIONS, Block, Chapter
from citations.parsing.leaves import Leaf, leaves_of
from citations.parsing.positions import InputText
from citations.parsing.scanning import occurrence_at
from citations.references.deciding import Decision

Renames = Mapping[str, str]


def staying_notes(decision: Decision) -> dict[str, str]:
    leaving = set(decision.leaving)
    labels = {entry.key.casefold() for entry in decision.definitions if entry not in leaving}
    return dict.fromkeys(labels | decision.keys.nested_notes, str(id(decision)))


def link_targets(chapter: Chapter) -> dict[str, str]:
    return {label.casefold(): link["href"] for label, link in chapter.env.get("references", {}).items()}


def renames_for(meanings: Sequence[Mapping[str, str]]) -> list[Renames]:
    """Take what each label means in each chapter, and give a suffix to those that meant something else before."""
    taken = {label for own in meanings for label in own}
    earlier: dict[str, str] = {}
    renames: list[Renames] = []
    for own in meanings:
        clashing = sorted(label for label, meaning in own.items() if earlier.setdefault(label, meaning) != meaning)
        renamed = {label: next(new for n in count(2) if (new := f"{label}-{n}") not in taken) for label in clashing}
        taken.update(renamed.values())
        renames.append(renamed)
    return renames


def relabelled_notes(chapter: Chapter, renames: Renames) -> Iterator[Replacement]:
    for block in chapter.blocks if renames else ():
        for token in block.tokens:
            if token.type == "footnote_reference_open" and token.map:
                label = renames.get(token.meta["label"].casefold())
                yield from [_label_on(chapter, block, token.map[0], f"[^{label}]")] if label else []


def relabelled_links(chapter: Chapter, renames: Renames) -> Iterator[Replacement]:
    if not renames:
        return
    for label, link in chapter.env["references"].items():
        if new := renames.get(label.casefold()):
            line = _line_of_definition(chapter, label, link["map"][0])
            yield _label_on(chapter, chapter.block_at(line), line, f"[{new}]")
    yield from relabelled_uses(chapter.source, chapter.blocks, chapter, renames)


def relabelled_uses(
    source: InputText, blocks: Iterable[Block], chapter: Chapter, renames: Renames
) -> Iterator[Replacement]:
    from citations.parsing.pieces import labels_used

    for leaf in leaves_of(source, blocks, lambda content: "[" in content):
        for end, label in () if leaf.is_html else labels_used(leaf.token.content, chapter.env):
            if new := renames.get(label.casefold()):
                yield _use(leaf, end, label, new)


def _use(leaf: Leaf, end: int, label: str, new: str) -> Replacement:
    """Rewrite the end of `[text][label]`, `[label][]` or `[label]`."""
    content = leaf.token.content
    last = content.rfind("[", 0, end)
    has_own_label = content.endswith("]", 0, last) and normalizeReference(content[last + 1 : end - 1]) in ("", label)
    if has_own_label:
        return Replacement(occurrence_at(leaf, last, end), [Relabel(f"[{new}]")])
    return Replacement(occurrence_at(leaf, end - 1, end), [Relabel(f"][{new}]")])


def _line_of_definition(chapter: Chapter, label: str, line: int) -> int:
    """markdown-it's line is that of the part that it parsed, which differs where a block was cut."""
    if label in normalizeReference(chapter.source.lines[line]):
        return line
    return next((block.first for block in chapter.blocks if defined_label(chapter, block) == label), line)


def defined_label(chapter: Chapter, block: Block) -> str:
    if block.kind != LINK_DEFINITIONS:
        return ""
    return normalizeReference(chapter.source.lines[block.first].lstrip()[1:].partition("]:")[0])


def _label_on(chapter: Chapter, block: Block, line: int, written: str) -> Replacement:
    """A definition's label has no token, so its line stands in for one."""
    text = chapter.source.lines[line]
    token = Token("inline", "", 0, content=text)
    leaf = Leaf(token, block, chapter.source, [(0, chapter.source.starts[line])], is_cell=False, is_heading=False)
    return Replacement(occurrence_at(leaf, text.index("["), text.find("]:") + 1 or len(text)), [Relabel(written)])
