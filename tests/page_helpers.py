"""What the tests of the page and the Word file share."""

import base64
import json

from citations.api import finish_document
from citations.positions import InputText
from citations.sources.loading import load_sources
from citations.transform.settings import Settings

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def source(key, **fields):
    record = {"id": key, "url": f"https://www.{key}.example/survey", "title": f"Survey {key}"}
    return record | {"quality": "primary", "published_at": "2024-03-05"} | fields


def document(folder, *chapters, to="html", records=None, snippets=None, **options):
    """Render chapters that lie in the folder, with the sources a to e unless others are given."""
    records = records or [source(key) for key in "abcde"]
    snippets = snippets or {record["id"]: f"Words quoted from {record['id']}." for record in records}
    support = [{"source_id": key, "snippet": text} for key, text in snippets.items()]
    evidence = folder / "d1.evidence.json"
    evidence.write_text(json.dumps({"sources": records, "claims": [{"id": "d1.c1", "evidence": support}]}))
    texts = [InputText(text, str(folder / f"chapter{n}.md")) for n, text in enumerate(chapters, 1)]
    return finish_document(texts, Settings(load_sources([evidence]), options), to)[1].content
