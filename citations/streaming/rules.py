"""What a stream must watch for, given its options."""

import re
from collections.abc import Callable
from typing import NamedTuple

from citation_syntax.dialects import Reader, named, reader_of
from citations.settings import Settings
from citations.streaming.window import dialects_of

# A marker that opens with one of these stays as written, and to wait for it would delay most words.
_COMMON = r"[\w<(（:#]"


class Rules(NamedTuple):
    reader: Reader
    opener: re.Pattern[str]  # matches wherever a marker that would be rewritten can begin
    undecided_end: re.Pattern[str]  # matches the end of a text, if a marker after it could change it
    is_known: Callable[[str], bool]
    needs_next_word: bool  # a marker may be removed, with the spaces around it


def rules_for(settings: Settings, is_known: Callable[[str], bool]) -> Rules:
    reader, drops = reader_of(dialects_of(settings.no_dialects)), settings.drop_unresolved
    openers = [character for character in reader.by_first_character if not re.match(_COMMON, character)]
    openers += [opener for dialect in named("dead") for opener in dialect.openers] if drops else []
    # A `!` may need a guard, and a carriage return is half a line break.
    # A dropped marker takes the space or the parenthesis before it.
    undecided_end = r"\s*[!-~（]*\Z" if drops else r"[!\r]\Z"
    return Rules(reader, re.compile("|".join(map(re.escape, openers))), re.compile(undecided_end), is_known, drops)
