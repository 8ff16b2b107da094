"""The entries of a BibTeX file, with their fields as LaTeX."""

import logging
import re
from collections.abc import Iterator
from typing import NamedTuple

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from citations.model import Place
from citations.sources.skipping import skipped_text
from citations.sources.source import Skipped

# Its warnings would go to standard error, and each is reported as a diagnostic anyway.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_LONGEST_STRING = 2000  # so that @string definitions which repeat each other cannot fill the memory
_SYNTAX = re.compile(r'(?m)^[ \t]*@(?P<type>\w+)[ \t]*[{(]|\\.|[{}"%]')
_VALUE_TOKEN = re.compile(r'\\.|[{}"#]|[^\\{}"#]+|\\', re.DOTALL)
_ONE_GROUP = re.compile(r"\{[^{}\\]*}")  # as most values are
_ALIASES = {"address": "location", "journal": "journaltitle", "school": "institution", "archiveprefix": "eprinttype"}

Fields = dict[str, str]


class Entry(NamedTuple):
    type: str
    key: str
    fields: Fields
    place: Place


def parse_entries(text: str, file: str) -> Iterator[Entry | Skipped]:
    strings: Fields = {}
    library = parse_string(_without_comments(re.sub(r"\r\n?", "\n", text)), parse_stack=[])
    for block in map(_unwrapped, library.blocks):
        place = Place(file, (block.start_line or 0) + 1)
        try:
            if isinstance(block, model.String):
                strings[block.key.lower()] = _string(block.value, strings)
            elif isinstance(block, model.Entry):
                yield Entry(block.entry_type.lower(), block.key, _fields(block, strings), place)
            else:
                yield from _failures(block, place)
        except ValueError as error:
            yield _invalid(place, str(error), block.raw or "")


def _without_comments(text: str) -> str:
    """A "%" starts a comment unless it stands within a value. The library reads it as part of the next field."""
    if "%" not in text:
        return text
    kept: list[str] = []
    done = depth = 0
    is_quoted = False
    for token in _SYNTAX.finditer(text):
        if token.start() < done:
            continue
        if token["type"]:
            depth, is_quoted = int(token["type"].lower() == "comment"), False
        elif token[0] in "{}":
            depth = depth + 1 if token[0] == "{" else max(depth - 1, 0)
        elif token[0] == '"' and not depth:
            is_quoted = not is_quoted
        elif token[0] == "%" and not depth and not is_quoted:
            kept.append(text[done : token.start()])
            line_end = text.find("\n", token.start())
            done = len(text) if line_end < 0 else line_end
    return "".join(kept) + text[done:]


def _unwrapped(block: model.Block) -> model.Block:
    """The library sets aside an entry whose key or field repeats. Whether a repeated key matters is for the pool."""
    while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
        block = block.ignore_error_block
    return block


def _failures(block: model.Block, place: Place) -> Iterator[Skipped]:
    if isinstance(block, model.ParsingFailedBlock):
        cause = " ".join(getattr(block.error, "abort_reason", "").split())
        yield _invalid(place, cause.rstrip("."), block.raw or "")
    elif isinstance(block, model.ImplicitComment):
        for line, text in enumerate(block.comment.split("\n"), place.line):
            if text.lstrip().startswith("@"):
                yield _invalid(Place(place.file, line), "no { follows its type", text)


def _invalid(place: Place, cause: str, text: str) -> Skipped:
    key = re.match(r"@\w*\s*[{(]\s*([^\s,=]+),", text)
    return skipped_text(place, f"the entry is not valid BibTeX ({cause})", text, key[1] if key else None)


def _fields(entry: model.Entry, strings: Fields) -> Fields:
    """Of two fields with one name, the first counts."""
    fields: Fields = {}
    for field in entry.fields:
        # A stray line, such as a remark after //, arrives as the start of the next field's name.
        name = field.key.rpartition("\n")[2].strip().lower()
        if value := _value(field.value, strings).strip():
            fields.setdefault(_ALIASES.get(name, name), value)
    return fields


def _string(raw: str, strings: Fields) -> str:
    if len(value := _value(raw, strings)) > _LONGEST_STRING:
        raise ValueError(f"a @string is longer than {_LONGEST_STRING} characters")
    return value


def _value(raw: str, strings: Fields) -> str:
    """Join the parts of `{text} # "text" # name`."""
    if _ONE_GROUP.fullmatch(raw):
        return raw[1:-1]
    pieces: list[str] = []
    depth, is_quoted = 0, False
    for token in _VALUE_TOKEN.findall(raw):
        was_inside = depth > 0 or is_quoted
        depth += (token == "{") - (token == "}")
        is_quoted ^= token == '"' and depth == 0
        if was_inside and (depth > 0 or is_quoted):
            pieces.append(token)
        elif "=" in token:
            raise ValueError("a comma is missing between two fields")
        elif token not in '{}"#':
            pieces.append(strings.get(token.strip().lower(), token.strip()))
    return "".join(pieces)
