"""A citation that links to a passage of its source leads to its entry, like any other. The entry keeps the link."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement

from citations.renderers.word.html_tree import HEADINGS


def move_passage_links(root: Element, label: str) -> None:
    entries = _entries(root)
    passages: dict[Element, dict[str, None]] = defaultdict(dict)
    for citation in root.iterfind(".//*[@data-passage]"):
        entry = entries.get(citation.attrib["data-sources"])
        if entry is None:  # the caller makes the bibliography
            continue
        own_link = citation.attrib["data-passage"]
        for link in citation.iter("a"):
            if not link.get("href", "").startswith("#"):
                link.set("href", f"#{entry.attrib['id']}")
        if re.match("(?i)https?://.*#.", own_link):
            passages[entry][own_link] = None
    for entry, links in passages.items():
        _append_links(entry, label, list(links))


def _entries(root: Element) -> dict[str, Element]:
    """Return the entries by their numbers."""
    return {
        found[1]: element
        for element in root.iterfind(".//*[@id]")
        if element.tag not in HEADINGS and (found := re.fullmatch(r"_*ref-(\d+)", element.attrib["id"]))
    }


def _append_links(entry: Element, label: str, links: list[str]) -> None:
    note = SubElement(entry, "small")
    note.text = f" · {label}"
    for number, url in enumerate(links, 1):
        SubElement(note, "span").text = " "
        SubElement(note, "a", href=url).text = f"({number})"
