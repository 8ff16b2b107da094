"""`insert_markers`: the offsets that model APIs give for their citations, as `[^key]` markers in the text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from citations.files import REPORT_LIMIT, check_size
from citations.model import CitationsError, Unit
from citations.parsing.block_parser import shared_block_parser
from citations.parsing.document import parse_chapter
from citations.parsing.marker_places import MarkerPlaces, Spot
from citations.parsing.positions import InputText

Keys = str | int | Iterable[str | int]
_CODECS = {"byte": ("utf-8", 1), "utf16": ("utf-16-le", 2)}
_KEY = r"[^][【】［］\\`<>*$|^\s](?:[^][【】［］\\`<>*$|^\n\r]*[^][【】［］\\`<>*$|^\s])?"


def insert_markers(text: str, annotations: Iterable[tuple[int, Keys]], unit: Unit = "char") -> str:
    """Return the text with a `[^key]` for each key, at its offset: the end of the words that the source supports.

    `unit` says what the offsets count: characters, bytes of UTF-8, or UTF-16's units. A marker that would fall in
    code, in a link or beyond a table's row goes to the nearest place where it is read and changes no structure.
    """
    check_size(len(text), REPORT_LIMIT, "<text>")
    pairs = sorted((_checked(annotation) for annotation in annotations), key=lambda pair: pair[0])
    offsets = _in_characters(text, [offset for offset, _ in pairs], unit)
    source = InputText(text, "<text>")
    places = MarkerPlaces(parse_chapter(source, shared_block_parser(), {}))
    keys_at: dict[Spot, dict[str, None]] = {}
    for offset, (_, keys) in zip(offsets, pairs, strict=True):
        if keys:
            keys_at.setdefault(places.nearest(source.offset_of_written(offset)), {}).update(dict.fromkeys(keys))
    pieces, done = [source.bom], 0
    for spot, distinct in sorted(keys_at.items(), key=lambda item: item[0]):
        markers = "".join(f"[^{key}]" for key in distinct)
        written = spot.before + markers[:-1] + spot.closer
        pieces += [source.as_written(done, spot.offset), written.replace("\n", source.newline)]
        done = spot.offset
    return "".join(pieces) + source.as_written(done, len(source.text))


def _checked(annotation: tuple[int, Keys]) -> tuple[int, Sequence[str]]:
    match annotation:
        case (int(offset), str() | int() as key):
            keys = [str(key)]
        case (int(offset), Iterable() as several):
            keys = [str(key) if isinstance(key, str | int) else "" for key in several]
        case _:
            raise CitationsError(f"the annotation {annotation!r} is not a pair of an offset and its keys")
    if not all(re.fullmatch(_KEY, key) for key in keys):
        raise CitationsError(
            f"the annotation {annotation!r} has a key that cannot stand in a marker; use the source's id"
        )
    return offset, keys


def _in_characters(text: str, offsets: Sequence[int], unit: Unit) -> Iterator[int]:
    """Take the offsets in rising order."""
    if unit not in get_args(Unit):
        raise CitationsError(f"the unit {unit!r} is unknown; choose from {', '.join(get_args(Unit))}")
    codec, width = _CODECS.get(unit, ("utf-32-le", 4))
    data = text.encode(codec, "surrogatepass")
    done = characters = 0
    for offset in offsets:
        if not 0 <= offset * width <= len(data):
            raise CitationsError(
                f"offset {offset} is outside the text, which has {len(data) // width} of the unit {unit}"
            )
        piece = data[done * width : offset * width]
        if _is_within_character(data[offset * width : offset * width + 2], unit):
            raise CitationsError(f"offset {offset} is inside a character; is {unit} the unit that the API counts in?")
        characters += len(piece.decode(codec, "surrogatepass"))
        done = offset
        yield characters


def _is_within_character(following: bytes, unit: Unit) -> bool:
    if unit == "byte":
        return bool(following) and following[0] & 0xC0 == 0x80  # a continuation byte
    return unit == "utf16" and bool(following) and following[1] & 0xFC == 0xDC  # the second half of a surrogate pair
