"""Footnotes that stay: each chapter's labels are its own, so the joined report must not repeat one."""

from collections.abc import Sequence
from itertools import count

from citation_syntax.markers import marker_token
from citations.document import Left, Site
from citations.transform.scope import Scope


def separate_labels(scopes: Sequence[Scope]) -> set[str]:
    """Choose new labels where an earlier chapter has the same, and return all that are in use."""
    labels = [[e.key.casefold() for e in scope.definitions if not scope.block_of(e).is_removed] for scope in scopes]
    taken = {label for own in labels for label in own}
    earlier: set[str] = set()
    for scope, own in zip(scopes, labels, strict=True):
        for label in sorted(earlier.intersection(own)):
            scope.renamed_notes[label] = next(new for n in count(2) if (new := f"{label}-{n}") not in taken)
            taken.add(scope.renamed_notes[label])
        earlier.update(own)
    return taken


def relabel_definitions(scope: Scope) -> None:
    source = scope.chapter.source
    for entry in scope.definitions if scope.renamed_notes else ():
        block = scope.block_of(entry)
        if not block.is_removed and (label := scope.renamed_notes.get(entry.key.casefold())):
            opener, start = block.tokens[0], source.text.index("[", source.starts[entry.first])
            token = marker_token(f"[^{opener.meta['label']}]", (), 0)
            site = Site(token, opener, [(0, start)], start, start + len(token.content))
            site.parts = (Left(f"[^{label}]"),)
            opener.meta["label"] = label
            scope.chapter.sites(block).insert(0, site)
