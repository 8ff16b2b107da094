"""Hypothesis strategies for reports that bring their own references, each with what its citations mean.

Every statement is a paragraph, bullet or cell of its own that opens with a word found nowhere else. So a test can find
it again in the finished report, and follow its numbers as a reader would.
"""

import html
import re
from itertools import count
from typing import NamedTuple

from helpers import github, visible
from hypothesis import strategies as st

PAGES = [f"https://{tree}.example/page" for tree in ("alder", "birch", "cedar", "hazel", "larch", "maple", "rowan")]
SPELLINGS = {
    "keys": ["[^{n}]", "[^{n}^]"],
    "numbers": ["[{n}]", "[{n}]", "[[{n}]]", "【{n}】", "[cite: {n}]", "[citation:{n}]", "[ID:{n}]", "[Source {n}]"],
    "escaped": ["\\[{n}\\]", "<sup>{n}</sup>"],
    "linked": ["[\\[{n}\\]]({url})", "[({n})]({url})", "[[{n}]]({url})"],
    "links": [" ([{title}]({url}))"],
    "digits": ["{n}"],
    "tags": ['<qwen:cite id="id_{n}">So it says</qwen:cite>'],
}
MAY_CITE = [
    "[see {n}]",
    "[文献{n}]",
    "〔{n}〕",
    "$^{{[{n}]}}$",
    "<sup>{n}</sup>",
    "\\[{n}\\]",
    "[ref. {n}]",
    "[{n}, p. x]",
]
UNLISTED = ["({n}).", "[see {n}]", "文献{n}", "<sup>{n}</sup>", "[ref. {n}]"]
PROSE = ["values lie in [1, 2]", "reads argv[1] first", "is `rows[2]` in code"]

_ENTRIES = ["{n}. [{title}]({url})", "{n}. {title}. {url}", "[{n}] {title}. {url}\n", "- [{n}] {title}, {url}"]
_ENTRIES_OF = {"digits": ["{n}. {title}, accessed May 1, 2025, [{url}]({url})"], "links": ["- [{title}]({url})"]}
_LABELS = ["## References", "## 参考文献", "**Sources:**", "### Works cited"]
_PLACES = ["{}", "{}", "{}", "- {}", "> {}", "| h |\n|-|\n| {} |"]


class Report(NamedTuple):
    chapters: list[str]
    meant: dict[str, set[str]]  # by a statement's first word, the pages that it cites
    prose: list[str]  # statements that cite nothing

    @property
    def text(self):
        return "\n".join(self.chapters)


def _title(url):
    return f"On the {url[8:13]}"


def _filled(template, number, url):
    return template.format(n=number, url=url, title=_title(url))


def _names():
    return ("Claim" + "".join(chr(ord("a") + int(digit)) for digit in f"{n:02}") for n in count())


@st.composite
def _typed_numbers(draw, is_edited):
    """Return each entry's page by its number. After an edit, numbers may be missing or out of order."""
    pages = draw(st.lists(st.sampled_from(PAGES), min_size=2, max_size=5, unique=not is_edited))
    numbers = range(1, len(pages) + 1)
    if is_edited:
        numbers = draw(st.permutations(range(1, len(pages) + 2)))[: len(pages)]
        numbers = sorted(numbers) if draw(st.booleans()) else numbers
    return dict(zip(numbers, pages, strict=True))


def _list(draw, dialect, spelling, entries):
    if dialect == "keys":
        return "\n".join(_filled(spelling + ": [{title}]({url})", *entry) for entry in entries.items())
    form = draw(st.sampled_from(_ENTRIES_OF.get(dialect, _ENTRIES)))
    lines = [_filled(form, *entry) for entry in entries.items()]
    return "\n".join([draw(st.sampled_from(_LABELS)), "", *lines]).rstrip()


def _part(draw, dialect, names, report, is_edited, may_lose_entry):
    """Return a text and its list, and note in the report what the text means."""
    entries = draw(_typed_numbers(is_edited))
    spelling = draw(st.sampled_from(SPELLINGS[dialect]))
    numbers = st.sampled_from(list(entries))
    statements, cited_numbers = [], set()
    for _ in range(draw(st.integers(3, 5))):
        name = next(names)
        cited = draw(st.lists(numbers, min_size=1, max_size=1 if dialect == "digits" else 2))
        cited_numbers.update(cited)
        report.meant[name] = {entries[number] for number in cited}
        statements.append(f"{name} rose." + "".join(_filled(spelling, number, entries[number]) for number in cited))
    # Without its entry, `rose.3` or `[see 3]` is prose for all that anyone can tell.
    if may_lose_entry and dialect not in ("digits", "escaped") and len(cited_numbers) > 2:
        del entries[draw(numbers)]
    if is_edited and dialect not in ("keys", "links", "linked"):
        statements += _doubtful(draw, entries, names, report)
    if may_lose_entry and dialect not in ("keys", "links"):
        statements += _unlisted(draw, entries, names, report)
    blocks = [draw(st.sampled_from(_PLACES)).format(statement) for statement in draw(st.permutations(statements))]
    return "\n\n".join([f"# On {next(names).lower()}", *blocks, _list(draw, dialect, spelling, entries)]) + "\n"


def _doubtful(draw, entries, names, report):
    statements = []
    for spelling in draw(st.lists(st.sampled_from(MAY_CITE), max_size=1)):
        name, number = next(names), draw(st.sampled_from(list(entries)))
        report.meant[name] = {entries[number]}
        statements.append(f"{name} fell.{_filled(spelling, number, entries[number])}")
    for words in draw(st.lists(st.sampled_from(PROSE), max_size=1)):
        report.prose.append(f"{next(names)} {words}.")
        statements.append(report.prose[-1])
    return statements


def _unlisted(draw, entries, names, report):
    """Return a statement, or none, whose number has no entry and so must lead nowhere."""
    if not draw(st.booleans()):
        return []
    name, number = next(names), draw(st.sampled_from([number for number in range(1, 9) if number not in entries]))
    report.meant[name] = {None}
    return [f"{name} fell {draw(st.sampled_from(UNLISTED)).format(n=number)}"]


@st.composite
def own_reports(draw, dialects=tuple(SPELLINGS), *, is_edited=False, may_lose_entry=False, most_parts=1):
    report, names = Report([], {}, []), _names()
    for _ in range(draw(st.integers(1, most_parts))):
        dialect = draw(st.sampled_from(dialects))
        report.chapters.append(_part(draw, dialect, names, report, is_edited, may_lose_entry))
    return report


def misled(report, markdown):
    """Return the statements of the finished report that no longer mean what they did."""
    if markdown == report.text:
        return []
    unguarded = markdown.replace("\\[", "[")
    changed = [statement for statement in report.prose if statement not in unguarded]
    return changed + [name for name, pages in report.meant.items() if _pages_reached(markdown, name) != pages]


def _pages_reached(markdown, name):
    """Return the pages that a reader on GitHub reaches from a statement, with None for a number that leads nowhere."""
    page = github(markdown)
    statement = re.search(rf"{name}.*", page)
    links = {html.unescape(url) for url in re.findall(r'href="(http[^"]*)"', statement[0])}
    unlinked = re.sub(r'<a href="http.*?</a>', "", statement[0])
    entries = _entries_in(page) | _entries_in(page[statement.end() :])
    shown = visible(unlinked.replace("<", " <"))
    return links | {entries.get(number) for number in _numbers_in(shown)}


def _numbers_in(text):
    for first, last in re.findall(r"(\d+)(?:-(\d+))?", text):
        yield from range(int(first), int(last or first) + 1)


def _entries_in(page):
    """Return the page of the first entry that shows each number."""
    entries, position = {}, None
    for line in page.split("\n"):
        if opening := re.match(r'<ol(?: start="(\d+)")?', line):
            position = int(opening[1] or 1) - 1
        elif line.startswith("</ol"):
            position = None
        elif line.startswith("<li") and position is not None:
            position += 1
        label, url = re.match(r"\[(\d+)]", visible(line)), re.search(r"https://\w+\.example/\w+", line)
        if url and "Claim" not in line:
            entries.setdefault(int(label[1]) if label else position, url[0])
    return entries
