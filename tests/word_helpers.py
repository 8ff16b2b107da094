"""What the tests of the Word file share."""

import re
from dataclasses import dataclass
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

from page_helpers import source

from citations.api import finish_document
from citations.parsing.positions import InputText
from citations.settings import Settings
from citations.sources.loading import load_sources

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


@dataclass
class WordFile:
    parts: dict[str, bytes]
    diagnostics: list

    def xml(self, name):
        return self.parts[f"word/{name}.xml"].decode()

    @property
    def body(self):
        return self.xml("document")

    def all(self, tag, part="document"):
        return list(ElementTree.fromstring(self.xml(part)).iter(W + tag))

    @property
    def paragraphs(self):
        """The style and the text of each one that has any text."""
        found = [(value(paragraph, "pStyle"), text(paragraph)) for paragraph in self.all("p")]
        return [(style, words) for style, words in found if words.strip()]

    @property
    def pictures(self):
        return [content for name, content in self.parts.items() if name.startswith("word/media/")]

    @property
    def warnings(self):
        return [(diagnostic.code, diagnostic.line) for diagnostic in self.diagnostics]


def word_file(folder, *chapters, records=None, reference_doc=None, **options):
    """Render chapters that lie in the folder, with the sources a and b unless others are given."""
    pool = load_sources([{"sources": records or [source("a"), source("b")]}])
    texts = [InputText(text, str(folder / f"chapter{n}.md")) for n, text in enumerate(chapters, 1)]
    result, rendered = finish_document(texts, Settings(pool, options), "docx", reference_doc=reference_doc)
    with ZipFile(BytesIO(rendered.content)) as docx:
        parts = {name: docx.read(name) for name in docx.namelist()}
    return WordFile(parts, [diagnostic for diagnostic in result.diagnostics if diagnostic.code != "no_citations"])


def text(element):
    return "".join(element.itertext())


def value(element, tag, attribute="val"):
    found = element.find(f".//{W}{tag}")
    return None if found is None else found.get(W + attribute)


def links(xml):
    return re.findall(r'<w:hyperlink [^>]*w:anchor="([^"]*)"', xml)


def bookmarks(xml):
    return set(re.findall(r'<w:bookmarkStart [^>]*w:name="([^"]*)"', xml))


def table(*rows):
    lines = ["|" + "|".join(row) + "|" for row in rows]
    lines.insert(1, "|-" * len(rows[0]) + "|")
    return "\n".join(lines) + "\n\n"


WIDE_TABLE = table([f"列{n}" for n in range(7)], *[["沿海地区的潮汐发电装机容量保持稳定增长。" * 3] * 7] * 4)
