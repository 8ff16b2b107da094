"""What the tests of the page and the Word file share."""

import base64
import json
import re
from html import unescape

from citations.api import finish_document
from citations.parsing.positions import InputText
from citations.settings import Settings
from citations.sources.loading import load_sources

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def source(key, **fields):
    record = {"id": key, "url": f"https://www.{key}.example/survey", "title": f"Survey {key}"}
    return record | {"quality": "primary", "published_at": "2024-03-05"} | fields


def rendered(folder, *chapters, to="html", records=None, snippets=None, claim="", evidence=True, **options):
    """Render chapters that lie in the folder, with the sources a to e unless others are given.

    `snippets` has a text, or a list of them, for each key.
    """
    records = records or [source(key) for key in "abcde"]
    snippets = snippets or {record["id"]: f"Words quoted from {record['id']}." for record in records}
    support = [
        {"source_id": key, "snippet": text}
        for key, texts in snippets.items()
        for text in ([texts] if isinstance(texts, str) else texts)
    ]
    file = folder / "d1.evidence.json"
    file.write_text(json.dumps({"sources": records, "claims": [{"id": "d1.c1", "text": claim, "evidence": support}]}))
    texts = [InputText(text, str(folder / f"chapter{n}.md")) for n, text in enumerate(chapters, 1)]
    return finish_document(texts, Settings(load_sources([file]), options), to, evidence=evidence)[1]


def document(folder, *chapters, **options):
    return rendered(folder, *chapters, **options).content


def main(html):
    return html[html.index("<main>") + len("<main>") : html.index("</main>")]


def words_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def assert_links_land(html):
    html = html[html.index("<body>") : html.index("<script")]
    ids = re.findall(r' id="([^"]*)"', html)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#([^"]*)"', html)) <= set(ids)
