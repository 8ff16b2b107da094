"""Reading entries out of blocks: list items, definitions, and lines that open with a label."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from markdown_it.token import Token

from citations.escaping import as_paragraph
from citations.parsing.document import LINK_DEFINITIONS, LISTS, ORDERED, PARAGRAPH, Block, Chapter
from citations.parsing.pieces import pieces_of
from citations.references.entry import Entry, page_of, without_passage
from citations.references.entry_labels import Label, read_label
from citations.references.entry_links import WRITTEN_ADDRESS, could_hold_link, is_site_name, read_links
from citations.references.reference_list import YEARS

KeyTest = Callable[[str], bool]  # tells `[Ng2024]`, which labels an entry, from `[Online]`
_OWN_ANCHOR = r'\A<a id="ref-\d+"></a>'
ONLY_URL = r"<?https?://\S+"
_CODE_INDENT = 4
_QUOTE = "blockquote_open"
_LINE_BREAK = r"(?:<br ?/?>|(?<!\\)\\)\Z"


def make_entry(chapter: Chapter, lines: range, text: str, label: Label | None = None) -> Entry:
    text, links, title = read_links(text.strip(), chapter)
    if not label:
        return Entry(chapter.source.file, lines, text, links, title)
    entry = Entry(chapter.source.file, lines, text, links, title, label.numbers, label.key, label.lead)
    return with_link(entry, without_passage(label.url)) if label.url else entry


def with_link(entry: Entry, url: str) -> Entry:
    if page_of(url) in map(page_of, entry.links):
        return entry
    written = url.replace(" ", "%20")
    links = [link for link in entry.links if not is_site_name(link)]
    return replace(entry, text=f"{entry.text} <{written}>".lstrip(), links=(*links, url))


def extended(entry: Entry, chapter: Chapter, block: Block) -> Entry:
    """Take in a block that belongs to the entry though Markdown does not say so."""
    lines = range(entry.lines.start, block.end)
    written = chapter.source.lines[block.first : block.end]
    is_code = block.kind == "code_block" and not re.fullmatch(ONLY_URL, chapter.text_of(block).strip())
    if is_code:
        return replace(entry, lines=lines, text=f"{entry.text}\n\n{_dedented(written, 0)}")
    more = make_entry(chapter, block.lines, _dedented(written, 2))
    if is_only_link(more) and not more.title:
        return replace(with_link(entry, more.links[0]), lines=lines)
    gap = "\n\n" if chapter.source.is_blank(block.first - 1) else "\n"
    return replace(entry, lines=lines, text=entry.text + gap + more.text, links=entry.links + more.links)


def is_only_link(entry: Entry) -> bool:
    if len(entry.links) != 1 or entry.text[:1] not in "<[":
        return False
    pieces = [piece for piece in pieces_of(entry.text, {}) if piece.end > piece.start]
    return [piece.kind for piece in pieces] == ["link"]


def definition_of(chapter: Chapter, block: Block) -> Entry:
    first, *rest = chapter.source.lines[block.first : block.end]
    entry = make_entry(chapter, block.lines, "\n".join([first.partition("]:")[2], _continuation(rest, 4)]))
    key = block.tokens[0].meta["label"].replace("\\_", "_").strip("^")
    # A note that only links by label, `see [the guide][1]`, holds no URL, and stays a note.
    links = entry.links if re.search(WRITTEN_ADDRESS, entry.text) else ()
    return replace(entry, key=key, links=links, is_definition=True)


def labelled_entries(chapter: Chapter, block: Block, is_key: KeyTest) -> list[Entry]:
    """Return the entries that make up a list, or a paragraph whose lines open with labels."""
    if block.kind in LISTS or _is_quoted_list(block):
        return _items(chapter, block, is_key)
    if block.kind in (PARAGRAPH, LINK_DEFINITIONS):
        return list(_labelled_lines(chapter, block, is_key))
    return []


def unlabelled_entries(chapter: Chapter, block: Block) -> list[Entry]:
    """Return a paragraph as one entry, or as one for each line if each has a link."""
    lines = chapter.source.lines
    if all(could_hold_link(lines[line]) for line in block.lines) and "`" not in chapter.text_of(block):
        return [make_entry(chapter, range(line, line + 1), _unbroken(lines[line])) for line in block.lines]
    return [make_entry(chapter, block.lines, chapter.text_of(block))]


def _is_quoted_list(block: Block) -> bool:
    """Gemini's newer exports put the whole list in a quote."""
    parts = [token.type for token in block.tokens if token.level == 1]
    return block.kind == _QUOTE and parts == [ORDERED, "ordered_list_close"]


def _items(chapter: Chapter, block: Block, is_key: KeyTest) -> list[Entry]:
    is_quoted = block.kind == _QUOTE
    items = [token for token in block.tokens if token.type == "list_item_open" and token.level == 1 + is_quoted]
    spans = [range(item.map[0], min(item.map[1], block.end)) for item in items if item.map]
    written = [_lines_of(chapter, span, is_quoted) for span in spans]
    texts = [_item_text(item, lines) for item, lines in zip(items, written, strict=True)]
    labels = [_item_label(text, span.start, is_key) for text, span in zip(texts, spans, strict=True)]
    # An item's own `[3]` overrules its place in the list only if every item has one.
    if items[0].info and not all(map(_carries_number, labels)):
        labels = list(map(_numbered, labels, texts, _typed_numbers(items)))
    return [
        make_entry(chapter, lines, _after_label(label, text), label)
        for label, text, lines in zip(labels, texts, spans, strict=True)
    ]


def _lines_of(chapter: Chapter, span: range, is_quoted: bool) -> Sequence[str]:
    lines = chapter.source.lines[span.start : span.stop]
    return [re.sub(r"^ {0,3}> ?", "", line) for line in lines] if is_quoted else lines


def _item_label(text: str, line: int, is_key: KeyTest) -> Label | None:
    label = _accepted(read_label(text), line, is_key)
    return label if label and label.spelling in ("bracket", "key") else None


def _carries_number(label: Label | None) -> bool:
    if not label or not label.numbers:
        return False
    is_only_a_link = bool(label.url) and not label.rest  # its title is a number, as in `[404](url)`
    return not is_only_a_link


def _numbered(label: Label | None, text: str, number: int) -> Label:
    if label and label.key and not label.is_word:
        return label._replace(numbers=(number,))
    return Label(re.sub(_OWN_ANCHOR, "", text), "plain", (number,))


def _typed_numbers(items: Sequence[Token]) -> Sequence[int]:
    """Entries have the numbers that were typed, unless all are typed alike, which leaves the counting to Markdown."""
    typed = [int(item.info) for item in items]
    return range(typed[0], typed[0] + len(typed)) if len(set(typed)) == 1 else typed


def _item_text(item: Token, lines: Sequence[str]) -> str:
    first, *rest = lines
    after_marker = first.partition(item.info + item.markup)[2]
    width = len(first) - len(after_marker.lstrip(" "))
    if after_marker.startswith(" " * 5):  # indented code
        return "\n".join(["```", after_marker[5:], _dedented(rest, len(first) - len(after_marker) + 5), "```"])
    return "\n".join([after_marker, _continuation(rest, max(width, 2))]).strip()


def _after_label(label: Label | None, text: str) -> str:
    if not label or label.spelling == "plain":
        return label.rest if label else text
    return as_paragraph(label.rest)


def _labelled_lines(chapter: Chapter, block: Block, is_key: KeyTest) -> Iterator[Entry]:
    lines = chapter.source.lines
    first = _accepted(read_label(lines[block.first]), block.first, is_key)
    if not first:
        return
    in_code = lines_within_code(chapter, block)
    starts = {block.first: first}
    for line in range(block.first + 1, block.end):
        label = _accepted(read_label(lines[line]), line, is_key)
        # `[Online]. Available: …` goes on with the entry above.
        if label and label.spelling == first.spelling and line not in in_code:
            starts[line] = label
    for (start, label), end in zip(starts.items(), [*list(starts)[1:], block.end], strict=True):
        text = "\n".join([as_paragraph(label.rest), *(line.lstrip() for line in lines[start + 1 : end])])
        yield make_entry(chapter, range(start, end), _unbroken(text), label)


def lines_within_code(chapter: Chapter, block: Block) -> set[int]:
    """Return the lines that begin inside a code span, a tag or a link which an earlier line opened."""
    text = chapter.text_of(block)
    if block.kind == LINK_DEFINITIONS or ("`" not in text and "<code" not in text and "<!--" not in text):
        return set()
    source, start = chapter.source, chapter.source.starts[block.first]
    pieces = (piece for piece in pieces_of(text, {}) if piece.kind != "text")
    spans = ((source.line_of(start + piece.start), source.line_of(start + piece.end - 1)) for piece in pieces)
    return {line for first, last in spans for line in range(first + 1, last + 1)}


def _accepted(label: Label | None, line: int, is_key: KeyTest) -> Label | None:
    if not label or (label.is_word and not is_key(label.key)):
        return None
    # A count that high needs as many lines above it.
    is_year = bool(label.numbers) and label.numbers[0] in YEARS and line < label.numbers[0]
    return None if is_year else label


def _unbroken(text: str) -> str:
    """Drop the line break that kept the next entry off this one's line."""
    return re.sub(_LINE_BREAK, "", text.strip())


def _continuation(lines: Sequence[str], width: int) -> str:
    """Dedent an item's further lines. Level with the others, a lazy `===` or `|-|` would underline the one above."""
    return "\n".join(
        " " * _CODE_INDENT + line.lstrip() if _is_lazy_rule(line, width) else _dedented_line(line, width)
        for line in lines
    )


def _is_lazy_rule(line: str, width: int) -> bool:
    is_indented = line.expandtabs(4).startswith(" " * width)
    return not is_indented and bool(line.strip()) and not line.strip("=|:- \t")


def _dedented(lines: Sequence[str], width: int) -> str:
    return "\n".join(_dedented_line(line, width) for line in lines)


def _dedented_line(line: str, width: int) -> str:
    """A tab counts up to the next tab stop. One that lies deeper than the indentation of code is the code's own."""
    indent, text = "", line
    while text.startswith((" ", "\t")) and len(indent) < width + _CODE_INDENT:
        indent, text = (indent + text[0]).expandtabs(4), text[1:]
    return indent[width:] + text
