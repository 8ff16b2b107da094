"""Reading entries out of a report's blocks: list items, definitions, and lines that open with a label."""

import re
from collections.abc import Iterator
from functools import cached_property

from citation_syntax.context import PRIVATE, is_known
from citation_syntax.grammar import as_number, keys_in
from citations.document import DEFINITION, LINK_DEFINITIONS, LISTS, Block, Chapter
from citations.escaping import as_paragraph
from citations.model import Place
from citations.sources.source import Source
from citations.sources.written import linkified, links_in

YEARS = range(1800, 2200)
_ANCHOR = r"""(?P<anchor><(?:a|span) +(?:id|name)=["']?(?P<id>[^"'<>]*)["']? *> *</(?:a|span)>)?\s*"""
_LABEL_LINK = r"(?:\((?:#[^\s()]*|(?P<url>https?://(?:[^\s()]|\([^\s()]*\))*))\))?"
_LABEL = (
    rf"\s*{_ANCHOR}(?P<bold>\*\*|__)?(?:"
    r"(?P<twice>\[)?\\?[\[【［](?P<label> ?\^ ?[^][【】［］]+?|[^][【】［］\s]+?)\\?[]】］](?(twice)])"
    rf"{_LABEL_LINK}"
    r"|[(（]?(?P<plain>[0-9]{1,3})(?:\\?[.)]|[、．）])(?![0-9])"
    r")(?P<separator>(?:\\?:|[：、]|\.(?=[\s*]))?(?P<closed>(?(bold)(?P=bold)|(?!)))?(?:\\?:|：)?\s*)"
)
_CITED_WORDS = f"{PRIVATE}cited_words"
_FURTHER_NUMBER = rf"(\[)?\[(?P<number>[0-9]{{1,3}})](?(1)]){_LABEL_LINK}(?:\s+|(?=\[)|$)"
_LIST_MARKER = r" *(?:[-+*]|[0-9]+[.)])(?: {1,4}(?! )|[ \t]|$)"


class Entry:
    """An entry of the report's own references, or a definition anywhere, on lines `first` up to `end`."""

    def __init__(self, chapter: Chapter, first: int, end: int, text: str, number: int | None = None) -> None:
        self.chapter, self.first, self.end = chapter, first, end
        self.text = text  # Markdown, without the label
        self.number = number
        self.more_numbers: list[int] = []  # `[1] [3] Title` is one entry
        self.key = ""
        self.lead = ""  # the key in its brackets
        self.is_definition = False
        self.source: Source | None = None

    @property
    def place(self) -> Place:
        return Place(self.chapter.source.file, self.first + 1)

    @property
    def numbers(self) -> list[int]:
        return [] if self.number is None else [self.number, *self.more_numbers]

    @cached_property
    def links(self) -> list[str]:
        return links_in(self.text)

    @cached_property
    def passage(self) -> Chapter:
        """The text as the bibliography prints it."""
        source, text = self.chapter.source, linkified(self.text)

        def place(offset: int) -> Place:
            start = source.starts[min(self.first + text.count("\n", 0, offset), self.end - 1)]
            marker = text[offset : offset + 1] + "".join(text[offset + 1 : offset + 40].partition("]")[:2])
            return source.place(max(start, source.text.find(marker, start + 1, source.starts[self.end])))

        return self.chapter.passage(text, place)

    def extend(self, block: Block) -> None:
        """Take in a block that belongs to the entry though Markdown does not say so."""
        gap = "\n\n" if self.chapter.source.is_blank(block.first - 1) else "\n"
        self.text += gap + _dedented(self.chapter.source.lines[block.first : block.end], 2)
        self.end = block.end
        vars(self).pop("links", None)  # the block may hold more

    def pair_with(self, twin: "Entry") -> None:
        """Give both the same words, if the twin is a definition that only supplies this entry's link."""
        url = twin.text.strip("<>")
        if twin.links == [url] and self.links in ([], [url]):
            self.text = twin.text = self.text if self.links else f"{self.text} {twin.text}".lstrip()
            self.links = twin.links


def entries_of(chapter: Chapter, block: Block) -> list[Entry]:
    """Return the entries that make up the block, or none if it is something else."""
    if block.kind in LISTS:
        return _items(chapter, block)
    if block.kind == DEFINITION:
        return [definition(chapter, block)]
    if block.kind in ("paragraph_open", LINK_DEFINITIONS):
        return list(_labelled_lines(chapter, block))
    return []


def definition(chapter: Chapter, block: Block) -> Entry:
    first, *rest = chapter.source.lines[block.first : block.end]
    text = "\n".join([first.partition("]:")[2], _dedented(rest, 4)]).strip()
    entry = Entry(chapter, block.first, block.end, text)
    entry.key, entry.is_definition = block.tokens[0].meta["label"].replace("\\_", "_").strip("^"), True
    return entry


def opens_with_number(line: str) -> bool:
    return re.match(r" *\[[0-9]+]", line) is not None


def _dedented(lines: list[str], width: int) -> str:
    return "\n".join(re.sub(rf"^(?: {{0,3}}\t| {{1,{width}}})", "", line) for line in lines)


def _items(chapter: Chapter, block: Block) -> list[Entry]:
    entries, lines = [], chapter.source.lines
    for token in block.tokens:
        if token.type == "list_item_open" and token.level == 1 and token.map:
            first, end = token.map[0], min(token.map[1], block.end)
            width = len(re.findall(f"^{_LIST_MARKER}|$", lines[first])[0])
            text = "\n".join([lines[first][width:], _dedented(lines[first + 1 : end], max(width, 2))]).strip()
            entries.append(Entry(chapter, first, end, text))
    labels = [re.match(_LABEL, entry.text) for entry in entries]
    is_ordered = block.kind == "ordered_list_open"
    # GitHub counts on from the first number, unless every item carries the number that the text uses.
    are_labelled = all(
        label and _number(label) is not None and (label["twice"] or not label["url"]) for label in labels
    )
    for number, (entry, label) in enumerate(
        zip(entries, labels, strict=True), int(block.tokens[0].attrs.get("start", 1))
    ):
        entry.number = number if is_ordered else None
        if label and label["label"] and (not is_ordered or are_labelled or keys_in(label[0])) and _take(entry, label):
            continue
        if own_anchor := re.match(r'<a id="ref-\d+"></a>', entry.text):
            entry.text = entry.text[own_anchor.end() :]
    return entries


def _labelled_lines(chapter: Chapter, block: Block) -> Iterator[Entry]:
    lines, entry, kind = chapter.source.lines, None, None
    for line in range(block.first, block.end):
        label = re.match(_LABEL, lines[line])
        opened = Entry(chapter, line, line + 1, lines[line])
        # Within one paragraph labels are of one kind: `[Online]. Available: …` goes on with the entry above.
        this_kind = label and (bool(label["plain"]), _number(label) is None)
        if label and kind in (None, this_kind) and _take(opened, label, entry):
            if entry:
                yield _trimmed(entry)
            entry, kind = opened, this_kind
        elif entry:
            entry.text, entry.end = f"{entry.text}\n{lines[line].lstrip()}", line + 1
        else:
            return
    if entry:
        yield _trimmed(entry)


def _trimmed(entry: Entry) -> Entry:
    """Drop the line break that kept the next entry off this one's line."""
    entry.text = re.sub(r"(?:<br ?/?>|(?<!\\)\\)\Z", "", entry.text.strip()).rstrip()
    return entry


def _number(label: re.Match[str]) -> int | None:
    return as_number(label["plain"] or label["label"])


def _could_be_key(chapter: Chapter, word: str) -> bool:
    """`[Ng2024]` labels an entry, and `[Disclaimer]` or `[PDF]` does not, unless the text cites it."""
    if re.search(r"[\d_]", word) or is_known(chapter.env, word):
        return True
    if _CITED_WORDS not in chapter.env:
        lines = (re.sub(f"^{_LIST_MARKER}", "", line)[1:] for line in chapter.source.lines if "]" in line)
        chapter.env[_CITED_WORDS] = set(re.findall(r"\[([^][\s\\]+)\\?]", " ".join(lines)))
    return word in chapter.env[_CITED_WORDS]


def _take(entry: Entry, label: re.Match[str], previous: Entry | None = None) -> bool:
    """Move the label from the entry's text to its number or key, if it is one."""
    number, rest = _number(label), entry.text[label.end() :]
    if number is None:
        keys = keys_in(f"[{label['label']}]")
        if not keys and (label["url"] or "](" in label[0] or (not label["separator"] and rest[:1] in ("(", "["))):
            return False  # a link
        key = keys[0] if keys else label["label"].replace("\\_", "_")
        if not keys and not _could_be_key(entry.chapter, key):
            return False
        entry.key = key
        entry.lead = f"[{label['label']}]"
    elif number in YEARS and (previous.number != number - 1 if previous else entry.first < number):
        return False  # a year, since it follows no such number, or has too few lines above it to be a count
    else:
        entry.number = number
    urls = [label["url"]]
    end = label.end()
    while number is not None and label["label"] and (more := re.compile(_FURTHER_NUMBER).match(entry.text, end)):
        entry.more_numbers.append(int(more["number"]))
        urls.append(more["url"])
        end = more.end()
    kept_anchor = label["anchor"] if label["anchor"] and not label["id"].startswith("ref-") else ""
    still_bold = label["bold"] if label["bold"] and not label["closed"] else ""
    entry.text = " ".join(
        [kept_anchor + as_paragraph(still_bold + entry.text[end:]), *dict.fromkeys(filter(None, urls))]
    )
    return True
