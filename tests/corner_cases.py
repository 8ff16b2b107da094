"""Running one case of fixtures/corner-cases.jsonl. A case has its chapters, and may name sources and options."""

import re

from helpers import POOL
from rule_helpers import TREES, expanded, pool

from citations import load_sources
from citations.api import finish_markdown
from citations.parsing.positions import InputText
from citations.settings import Settings

ODD_RECORDS = [
    {"id": "book", "title": "Roots"},
    {"id": "Ng, 2020", "doi": "10.1000/ash", "title": "Rings"},
    {"id": "ash", "url": "https://t.example/ash", "title": "Ash"},
    {"id": "twin", "url": "https://t.example/elm"},
    {"id": "twin", "url": "https://t.example/oak"},
]
SOURCES = {"trees": TREES, "numbers": pool("1", "2", "3"), "evidence": POOL, "odd": load_sources(ODD_RECORDS)}


def outcome(case):
    texts = [InputText(expanded(text), f"{number}.md") for number, text in enumerate(case["chapters"], 1)]
    result = finish_markdown(texts, Settings(SOURCES.get(case.get("sources")), case.get("options", {})))
    return {
        "report": _short(result.markdown),
        "cited": [_short(f"{cited.index} {cited.id} {cited.url} {cited.title}") for cited in result.citations],
        "diagnostics": [_short(_line(found)) for found in result.diagnostics],
    }


def _line(found):
    return (
        f"{found.file}:{found.line}:{found.column}: {found.severity} {found.code} [{found.key or ''}] {found.message}"
    )


def _short(text):
    return re.sub(r"https://t\.example/(ash|elm|oak|yew)\b", r"<\1>", text)
