"""Cutting a long report into batches of whole blocks, which are written and sanitised one at a time."""

from collections.abc import Iterable, Iterator, Sequence

from markdown_it.token import Token

from citations.renderers.body import building

_SIZE = 50_000  # characters, roughly
_SIZE_OF_A_TAG = 20
_ENTRIES_IN_A_LIST = 1000
# The tokens that stand alone and whose text is escaped. Any other, such as an image or raw HTML, is sanitised.
_ESCAPED = {
    *("inline", "text", "written", "code_inline", "code_block", "fence", "softbreak", "hardbreak", "hr"),
    *("citation", "citation_orphan", "citation_backlinks"),
}


def batches(tokens: Iterable[Token]) -> Iterator[list[Token]]:
    batch: list[Token] = []
    depth = size = 0
    for token in _with_short_bibliographies(tokens):
        batch.append(token)
        depth += token.nesting
        size += _SIZE_OF_A_TAG + len(token.content)
        if not depth and size >= _SIZE:
            yield batch
            batch, size = [], 0
    yield batch


def is_escaped(batch: Sequence[Token]) -> bool:
    """Tell whether the batch's HTML will hold no tag but ours."""
    return all(kind in _ESCAPED or kind.endswith(("_open", "_close")) for kind in building.types_in(batch))


def _with_short_bibliographies(tokens: Iterable[Token]) -> Iterator[Token]:
    """A list is one block however long it is, so a very long bibliography goes on in another."""
    opener, entries = None, 0
    for token in tokens:
        if token.type == "ordered_list_open" and token.attrs.get("class") == "citation-references":
            opener, entries = token, 0
        elif opener and token.type == "list_item_open" and "id" in token.attrs:
            if entries and entries % _ENTRIES_IN_A_LIST == 0:
                yield Token("ordered_list_close", "ol", -1, block=True)
                yield opener.copy(attrs={**opener.attrs, "start": entries + 1})
            entries += 1
        yield token
