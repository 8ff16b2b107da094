"""What the next characters could still change. When in doubt, text is held until its paragraph ends."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citation_syntax import Kind
from citation_syntax.raw_html import markup_in
from citations.citing.removals import opens_parenthesis
from citations.parsing.leaves import Leaf, leaves_of
from citations.parsing.pieces import Piece, pieces_of
from citations.parsing.positions import ends_in_bare_url, offset_in_input
from citations.parsing.scanning import Occurrence
from citations.streaming.rules import Rules
from citations.streaming.window import Window

_CODE_BLOCKS = ("fence", "code_block")
_SPECIAL = re.compile(r"[][`<$\\]")
_UNFINISHED_MARKER = re.compile(r"\ue200(?![^\ue201]*\ue201)|[【［](?![^】］]*[】］])|@\Z")
_MAY_OPEN = "|".join(
    [
        r"`",  # code
        r"<(?:[A-Za-z/!?]|\Z)",  # a tag, a comment or an autolink
        r"\\\((?!.*\\\))|\\\[(?!\^|.*\\].)",  # math
        r"\[(?![^][]*][^(])|]\(",  # a link's text or address
    ]
)
# After a run: nothing yet, the start of another marker or of a range, or a link's address that is not yet whole.
_MAY_GO_ON = re.compile(
    r"[-–~～]?(?:[\[【［]++[^][】］]*[]】］]*)?\Z|\ue200[^\ue201]*\Z|\((?:[^()]|\([^()]*+\))*+(?:\(|\)?\Z)"
)
_NEXT_WORD = r"(?:[\s,;，；、]|\[[^][]*])*+[^\[【［\ue200]."  # past the rest of a series of markers
_KEY_MAY_GO_ON = r"[^\w\s]?\Z| (?:\[[^]]*]?)?\Z"
_FRONT_MATTER = r"\+\+\+[ \t]*\n|---[ \t]*\n\s*(?:#.*\s*)*(?:.*\Z|.*:)"
_OPENS_MATH = r"(?m)^[ \t>*+\d.)-]*\$\$"
_SHORT = 20  # so little after an opener does not show whether it begins a marker


class Hold(NamedTuple):
    start: int  # the window can be sent up to here
    checkpoint: Occurrence | None = None
    keep_from: int = 0  # no later window may begin below this


def first_hold(window: Window, rules: Rules) -> Hold:
    end = len(window.text)
    open_block = 0 if _ends_with_lone_tag(window) else _first_open_block(window)
    hold = _next_opener(window, open_block, rules)
    keep_from = min([open_block, *(hidden.start for hidden in window.chapter.hidden if hidden.stop >= end)])
    checkpoint, last_leaf_end = None, 0
    for leaf in leaves_of(window.chapter.source, window.chapter.blocks, rules.opener.search):
        last_leaf_end = offset_in_input(leaf.stretches, len(leaf.token.content))
        if last_leaf_end < window.start or window.chapter.hides(last_leaf_end - 1):
            continue
        runs = [run for run in window.runs if run.leaf.token is leaf.token and not _is_unclosed(run)]
        in_leaf, settled = _hold_in(window, leaf, runs, rules)
        hold = min(hold, in_leaf)
        checkpoint = next((run for run in reversed(settled) if run.end <= min(hold, keep_from)), checkpoint)
    hold = min(hold, _hold_outside_leaves(window, last_leaf_end, rules))
    return Hold(hold, checkpoint, keep_from)


def _ends_with_lone_tag(window: Window) -> bool:
    """The next word tells whether a `</think>` without its opening tag hides the text before it, or is only named."""
    hides_start = window.chapter.hides(0) and not window.text.startswith("<think")
    return hides_start and window.chapter.hidden[0].stop >= len(window.text) - 1


def _is_unclosed(run: Occurrence) -> bool:
    last = run.markers[-1]
    return last.kind is Kind.BROKEN or (last.text[0] == "\ue200" and last.text[-1] != "\ue201")


def _next_opener(window: Window, position: int, rules: Rules) -> int:
    opener = rules.opener.search(window.text, max(position, window.start))
    return opener.start() if opener else len(window.text)


def _first_open_block(window: Window) -> int:
    """Return where a block begins whose end, if it comes, will hide what is in it."""
    if _is_in_front_matter(window):
        return 0
    return min([len(window.text), *_open_math(window), *_open_elements(window)])


def _is_in_front_matter(window: Window) -> bool:
    if not window.text.startswith(("---", "+++")) or not re.match(_FRONT_MATTER, window.text):
        return False
    first = window.chapter.blocks[0]
    return first.kind != "front_matter" or not _is_past(window, first.end - 1)


def _open_math(window: Window) -> Iterator[int]:
    """Display math may take in any lines up to a blank one."""
    text = window.text
    opener = re.compile(_OPENS_MATH).search(text, text.rfind("\n\n") + 1) if "$$" in text else None
    return iter([opener.start()] if opener else [])


def _open_elements(window: Window) -> Iterator[int]:
    chapter = window.chapter
    tokens = (token for block in chapter.blocks for token in block.tokens if token.type == "html_block")
    for token in tokens if "<" in window.text else ():
        start, end = (chapter.source.starts[line] for line in token.map or (0, 0))
        if any(markup.left_open for markup in markup_in(token.content)) and not chapter.hides(end - 1):
            yield start


def _is_past(window: Window, line: int) -> bool:
    """Tell whether the line is there, with its line break."""
    return line < len(window.chapter.source.lines) - 1


def _hold_outside_leaves(window: Window, last_leaf_end: int, rules: Rules) -> int:
    """An unfinished line that is not code, and has no text yet, may still get some."""
    source = window.chapter.source
    last_line = len(source.lines) - 1
    opener = _next_opener(window, max(last_leaf_end, source.starts[last_line]), rules)
    if opener == len(window.text) or window.chapter.hides(opener):
        return len(window.text)
    leaf = window.chapter.block_at(last_line).last_leaf
    is_code = leaf is not None and leaf.type in _CODE_BLOCKS and last_line > (leaf.map or [0])[0]
    return len(window.text) if is_code else opener


def _hold_in(window: Window, leaf: Leaf, runs: Sequence[Occurrence], rules: Rules) -> tuple[int, Sequence[Occurrence]]:
    """Return where to hold the leaf, and the runs up to which nothing in it is open."""
    unsent = [run for run in runs if run.start >= window.start]
    holds = [run.start for run in unsent if rules.needs_next_word and not _has_next_word(window, run)]
    if _is_finished(window, leaf):
        return min(holds, default=len(window.text)), ()
    content = _without(runs, leaf.token.content)
    opening = 0 if _could_cease_to_be_table(window, leaf) else _first_opening(content, leaf)
    dollar = _open_dollar(content)
    holds += [run.start for run in unsent if _may_change(window, run, run.offset > dollar, rules)]
    holds += [_hold_after(window, leaf, opening, rules)] if opening < len(content) else []
    can_be_shortened = not leaf.is_html and (leaf.is_cell or "|" not in content)
    clear = min(opening, dollar) if can_be_shortened else 0
    settled = [run for run in runs if run.offset < clear and not run.in_link and not run.in_math]
    return min(holds, default=len(window.text)), settled


def _is_finished(window: Window, leaf: Leaf) -> bool:
    first, end = leaf.token.map or (0, 0)
    if leaf.is_cell:
        return _is_past(window, first) and not _could_cease_to_be_table(window, leaf)
    return _is_past(window, end)


def _could_cease_to_be_table(window: Window, leaf: Leaf) -> bool:
    """Its line of dashes is unfinished, and may get another column."""
    return leaf.is_cell and not _is_past(window, leaf.block.first + 1)


def _has_next_word(window: Window, run: Occurrence) -> bool:
    rest_of_parenthesis = r"[^)）\n]*+[)）\n]" if opens_parenthesis(run) else ""  # it may go with its markers
    return re.compile(rest_of_parenthesis + _NEXT_WORD).match(window.text, run.end) is not None


def _without(runs: Sequence[Occurrence], content: str) -> str:
    pieces, done = [], 0
    for run in runs:
        pieces += [content[done : run.offset], "x" * len(run.text)]
        done = run.offset + len(run.text)
    return "".join(pieces) + content[done:]


def _first_opening(content: str, leaf: Leaf) -> int:
    """Return the first offset at which code, math, a tag, a link or a marker may have begun that has not ended."""
    found = [len(content)]
    found += [marker.start() for marker in _UNFINISHED_MARKER.finditer(content)]
    if _SPECIAL.search(content):
        could_become_table = not leaf.is_cell and "|" in content
        found += [0] if could_become_table else []
        found += [content.rfind("$$")] if content.count("$$") % 2 else []
        found += [start for piece in pieces_of(content, {}, leaf.is_html) for start in _opening_in(piece, content)]
    return min(found)


def _opening_in(piece: Piece, content: str) -> list[int]:
    if piece.kind == "text":
        first = re.compile(_MAY_OPEN, re.DOTALL).search(content, piece.start)
        return [first.start()] if first and first.start() < piece.end else []
    written = content[piece.start : piece.end]
    is_open_element = piece.kind == "code" and written.startswith("<") and "</" not in written
    could_get_longer = written.endswith("`") and piece.end == len(content)
    return [piece.start] if is_open_element or could_get_longer else []


def _open_dollar(content: str) -> int:
    """Return the offset of a `$` that a later one could pair with, or else the end."""
    last = content.rfind("$", 0, len(content) - 1)
    return last if last >= 0 and not content[last + 1].isspace() else len(content)


def _hold_after(window: Window, leaf: Leaf, offset: int, rules: Rules) -> int:
    """Something is open at the offset. Its own bracket need not wait once it can be no marker's."""
    start = offset_in_input(leaf.stretches, offset)
    rest = window.text[start:]
    is_short = len(rest) < _SHORT or rest[0] != "["
    could_be_marker = is_short or any(rules.reader.read(rest + end, 0, len(rest + end), {}) for end in ("]", "1]"))
    return _next_opener(window, start if could_be_marker else start + 1, rules)


def _may_change(window: Window, run: Occurrence, follows_dollar: bool, rules: Rules) -> bool:
    text = window.text
    if _MAY_GO_ON.match(text, run.end) or (run.text[0] == "@" and re.compile(_KEY_MAY_GO_ON).match(text, run.end)):
        return True
    could_be_label = not run.before and text.startswith(":", run.end)
    follows_url = ends_in_bare_url(run.leaf.token.content[: run.offset])  # its guard differs in a heading
    cites_in_math = all(m.kind is not Kind.NUMBER and any(map(rules.is_known, m.keys)) for m in run.markers)
    return could_be_label or follows_url or (follows_dollar and not cites_in_math)
