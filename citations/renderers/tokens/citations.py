"""Replacements as tokens. Each document gets fresh ones, since a host may change them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from citations.edits import Cited, Left, Part, Relabel, Replacement, Words
from citations.escaping import escape
from citations.parsing.scanning import Occurrence
from citations.renderers.tokens.slots import slot
from citations.renderers.tokens.spans import span_tokens, text_token
from citations.styles.catalog import anchor
from citations.styles.spans import plain


class CitationTokens:
    """`prefix` opens the id of every citation and entry."""

    def __init__(self, prefix: str, is_csl: bool) -> None:
        self._prefix, self._is_csl = prefix, is_csl
        self._count = 0
        self.fillings: list[Token] = []
        self.uses: defaultdict[int, list[str]] = defaultdict(list)  # by an entry's number, the ids of its citations

    def entry_id(self, number: int) -> str:
        return self._prefix + anchor(number)[1:]

    def with_slots(self, text: str, replacements: Iterable[Replacement], in_excerpt: bool = False) -> str:
        """Take a leaf's content, or an excerpt's text."""
        pieces, done = [], 0
        for run, parts in replacements:
            if not (parts and isinstance(parts[0], Relabel)):
                start, end = (run.start, run.end) if in_excerpt else (run.offset, run.offset + len(run.text))
                pieces += [text[done:start], *[self._written(part, run) for part in parts]]
                done = end
        return "".join(pieces) + text[done:]

    def _written(self, part: Part, run: Occurrence) -> str:
        if run.in_image:
            return escape(plain(part.spans) if isinstance(part, Cited) else unescapeAll(part.text))
        if isinstance(part, Cited):
            return self._slot(self._citation(part, run))
        if isinstance(part, Words):
            return self._slot(text_token(part.text))
        if isinstance(part, Left) and part.fault:
            return self._slot(_orphan(part))
        is_note = isinstance(part, Left) and part.note and not run.leaf.is_html
        return f"[^{part.note}]" if is_note and isinstance(part, Left) else part.text

    def _slot(self, token: Token) -> str:
        self.fillings.append(token)
        return slot(len(self.fillings) - 1)

    def _citation(self, cited: Cited, run: Occurrence) -> Token:
        self._count += 1
        own_id = f"{self._prefix}cite-{self._count}"
        spans = cited.spans
        for number in _numbers_shown(cited, self._is_csl):
            self.uses[number].append(own_id)
        if run.in_link or cited.link:
            spans = [span._replace(href="" if run.in_link else cited.link) for span in spans]
        elif self._prefix:
            spans = [span._replace(href=span.href and f"#{self._prefix}{span.href[1:]}") for span in spans]
        # An author and a year are read on the line, and a style that wants a superscript has said so itself.
        tag = "sup" if not self._is_csl or plain(spans).startswith("[") else "span"
        meta = {"numbers": list(cited.numbers), "run": id(run), "link": cited.link}
        return Token(
            "citation", tag, 0, {"class": "citation", "id": own_id}, None, 0, span_tokens(spans), "", "", "", meta
        )

    def forget(self, citation: Token) -> None:
        """It is not shown after all, so no entry may link back to it."""
        for uses in (self.uses[number] for number in citation.meta.get("numbers", ())):
            if citation.attrs["id"] in uses:
                uses.remove(str(citation.attrs["id"]))


def _numbers_shown(cited: Cited, is_csl: bool) -> Sequence[int]:
    """A range links back only from the entries whose numbers it shows."""
    if is_csl or len(cited.numbers) == 1:
        return cited.numbers
    targets = {span.href for span in cited.spans}
    return [number for number in cited.numbers if anchor(number) in targets]


def _orphan(part: Left) -> Token:
    shown = " ".join(unescapeAll(part.text).translate(dict.fromkeys(range(0xE200, 0xE203), " ")).split())
    attributes: dict[str, str | int | float] = {"class": "citation-orphan"}
    return Token("citation_orphan", "span", 0, attributes, children=[text_token(shown)], meta={"place": part.fault})
