"""Cutting a long report into batches of whole blocks, which are written and sanitised one at a time."""

from collections.abc import Iterable, Iterator

from markdown_it.token import Token

_TOKENS_AT_ONCE = 1000
_ENTRIES_IN_A_LIST = 1000


def batches(tokens: Iterable[Token]) -> Iterator[list[Token]]:
    batch: list[Token] = []
    depth = 0
    for token in _with_short_bibliographies(tokens):
        batch.append(token)
        depth += token.nesting
        if not depth and len(batch) >= _TOKENS_AT_ONCE:
            yield batch
            batch = []
    yield batch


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
