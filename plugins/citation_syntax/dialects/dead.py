"""Vendors' citation tokens that hold no source: the export dropped what they pointed at."""

import re

from markdown_it.utils import EnvType

from citation_syntax.marker import Kind, Marker

_ATTACHMENTS = ("attached_file", "file", "page", "post", "chart", "code_file", "memory", "conversation_history")
OPENERS = (
    *("\ue200", "citeturn", "cite turn", "cite\ue202", "filecite", "navlist"),
    *(":contentReference", "[oaicite", "[oai_citation", "【", "[turn", "<grok:", "<argument"),
    *("<grok-card", "[span_", "turn0", "iturn"),
    *(f"[{kind}:" for kind in _ATTACHMENTS),
)
RAGFLOW_OPENERS = ("##",)  # apart from the others, since every report has it in its headings
_TURN = r"[ \ue202]?turn\d+[a-z]+\d+(?:[ \ue202]?L\d+(?:-L\d+)?)?"
_TOKENS = {
    "ChatGPT": (
        r"\ue200[^\ue200\ue201\n`]*\ue201|\ue200[\w\ue202-]*"
        rf"|(?:(?:file)?cite|navlist[^\n`]{{0,200}}?)(?:{_TURN})+\ue201?"
        r"|(?<![A-Za-z0-9_/])i?(?:turn\d+(?:search|news|view|file|image|academia)\d+)+"
        r"|:contentReference\[oaicite:\d+](?:\{index=\d+})?|\[(?:oaicite:\d+|oai_citation:[^][\n`]*)]"
        rf"|【\w[^【】†\n`]{{0,200}}†[^【】\n`]*】|【oaicite:\d+】|[\[【](?:{_TURN},?)+[]】]"
    ),
    "RAGFlow": r"##\d+\$\$",
    "Grok": (
        r'(?s:<grok:render[^`]{0,400}?</grok:render>)|<argument name="citation_id">\d+</argument>'
        r"|<grok-card [^<>`]*citation_card[^<>`]*>(?:</grok-card>)?"
    ),
    "Gemini": r"\[span_\d+]\((?:start|end)_span\)",
    "Perplexity": rf"\[(?:{'|'.join(_ATTACHMENTS)}):\d+](?!\()",
}


def read(text: str, start: int, end: int, env: EnvType) -> Marker | None:
    for vendor, pattern in _TOKENS.items():
        if token := re.compile(pattern).match(text, start, end):
            return Marker(token[0], Kind.FOREIGN, (), True, dialect="dead", vendor=vendor)
    return None
