"""The recipes of docs/recipes.md, run on invented responses that the vendors' own types have validated."""

import socket
from unittest.mock import Mock

import pytest
from doc_helpers import fenced, text_of

TIDES = {"url": "https://a.example/tides", "title": "Tides"}
FARES = {"url": "https://b.example/fares", "title": "Fares"}
ENTRIES = "1. [Tides](https://a.example/tides)\n2. [Fares](https://b.example/fares)\n"


@pytest.fixture(autouse=True)
def no_requests(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a recipe made a request"))


@pytest.fixture(scope="module")
def recipes():
    names = {}
    exec("\n".join(fenced(text_of("docs/recipes.md"), "python")), names)
    return names


def text_and_entries(result):
    assert result.verdict == "pass", result.diagnostics
    text, _heading, entries = result.markdown.rsplit("\n\n", 2)
    return text, entries


def openai_part(*pieces):
    """A piece is text, or a pair of the annotated text and its page."""
    from openai.types.responses import ResponseOutputText

    text, annotations = "", []
    for words, page in ((piece, None) if isinstance(piece, str) else piece for piece in pieces):
        start, text = len(text), text + words
        if page:
            annotations.append({"type": "url_citation", "start_index": start, "end_index": len(text), **page})
    return ResponseOutputText(type="output_text", text=text, annotations=annotations)


def test_openai_with_annotated_links(recipes):
    tides, fares = ((f"([site]({page['url']}?utm_source=openai))", page) for page in (TIDES, FARES))
    part = openai_part("🌊 Tides rose ", tides, ". Fares fell ", fares, ". Boats ran ", tides, ".")
    assert text_and_entries(recipes["from_openai"](part)) == (
        "🌊 Tides rose [1]. Fares fell [2]. Boats ran [1].",
        ENTRIES,
    )


def test_openai_with_annotated_words(recipes):
    part = openai_part(("🌊 Tides rose.", TIDES), " ", ("Fares fell.", FARES))
    assert text_and_entries(recipes["from_openai"](part)) == ("🌊 Tides rose.[1] Fares fell.[2]", ENTRIES)


def test_anthropic(recipes):
    from anthropic.types import Message

    web = {"type": "web_search_result_location", "encrypted_index": "x", "cited_text": "They rose.", **TIDES}
    found = {"type": "search_result_location", "source": FARES["url"], "title": "Fares", "cited_text": "They fell."}
    found |= {"search_result_index": 0, "start_block_index": 0, "end_block_index": 1}
    document = {"type": "char_location", "document_index": 0, "start_char_index": 0, "end_char_index": 9}
    document |= {"cited_text": "Boats ran"}
    blocks = [
        {"type": "thinking", "thinking": "Look it up.", "signature": "x"},
        {"type": "text", "text": "In short: "},
        {"type": "text", "text": "tides rose.", "citations": [web]},
        {"type": "text", "text": " Fares fell.", "citations": [found, document]},
        {"type": "text", "text": " Boats ran.", "citations": [{**document, "cited_text": "all day"}, web]},
    ]
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = Message(id="m", type="message", role="assistant", model="m", content=blocks, usage=usage)
    assert text_and_entries(recipes["from_anthropic"](message)) == (
        "In short: tides rose.[1] Fares fell.[2][3] Boats ran.[3][1]",
        f"{ENTRIES}3. Document 1\n",
    )


def test_gemini_counts_bytes_in_each_part(recipes):
    from google.genai.types import GenerateContentResponse

    grounding = {
        "grounding_chunks": [{"web": {"uri": page["url"], "title": page["title"]}} for page in (FARES, TIDES)],
        "grounding_supports": [
            {"segment": {"end_index": 15}, "grounding_chunk_indices": [1]},
            {"segment": {"part_index": 2, "end_index": 15}, "grounding_chunk_indices": [0, 1]},
        ],
    }
    parts = [{"text": "潮位上升。风小。"}, {"text": "再查票价。", "thought": True}, {"text": "票价回落。就这些。"}]
    response = GenerateContentResponse(candidates=[{"content": {"parts": parts}, "grounding_metadata": grounding}])
    assert text_and_entries(recipes["from_gemini"](response)) == (
        "潮位上升。[1]风小。票价回落。[2][1]就这些。",
        ENTRIES,
    )


def test_gemini_without_a_search(recipes):
    from google.genai.types import GenerateContentResponse

    response = GenerateContentResponse(candidates=[{"content": {"parts": [{"text": "Hello."}]}}])
    assert recipes["from_gemini"](response).markdown == "Hello."


def test_perplexity(recipes):
    from perplexity.types import StreamChunk  # also the type of a whole completion

    message = {"role": "assistant", "content": "Tides rose.[2] Fares fell.[1]"}
    choice = {"index": 0, "message": message, "delta": {"role": "assistant", "content": ""}}
    results = [{**page, "source": "web", "date": "2025-05-02"} for page in (FARES, TIDES)]
    completion = StreamChunk(id="c", created=0, model="m", choices=[choice], search_results=results)
    assert text_and_entries(recipes["from_perplexity"](completion)) == ("Tides rose.[1] Fares fell.[2]", ENTRIES)


def test_tavily(recipes):
    from tavily import TavilyClient  # it has no type for a response, so the client is given a session that answers

    results = [{**page, "content": "Words.", "score": 0.9, "raw_content": None} for page in (FARES, TIDES)]
    session = Mock(headers={}, proxies={})
    session.post.return_value = Mock(status_code=200, json=lambda: {"query": "ferries", "results": results})
    found = TavilyClient(api_key="invented", session=session).search("ferries")
    result = recipes["from_tavily"](found, "Tides rose.[2] Fares fell.[1]")
    assert text_and_entries(result) == ("Tides rose.[1] Fares fell.[2]", ENTRIES)
    assert recipes["from_tavily"](found, "Tides rose.[3]").verdict == "block"


def test_llama_index(recipes):
    from llama_index.core.base.response.schema import Response
    from llama_index.core.schema import NodeWithScore, TextNode

    file = {"file_path": "/srv/docs/leave.pdf", "file_name": "leave.pdf"}
    nodes = [NodeWithScore(node=TextNode(text="Words.", metadata=metadata)) for metadata in (file, TIDES, file)]
    result = recipes["from_llama_index"](Response("Tides rose [2]. Leave is long [1]. It is paid [3].", nodes))
    assert text_and_entries(result) == (
        "Tides rose [1]. Leave is long [2]. It is paid [2].",
        "1. [Tides](https://a.example/tides)\n2. leave.pdf\n",
    )


def test_a_streamed_answer(recipes):
    from openai.types.chat import ChatCompletionChunk

    deltas = [{"role": "assistant"}, *({"content": text} for text in ("Tides rose.[", "2] Fares", " fell.[1]"))]
    choices = [*([{"index": 0, "delta": delta}] for delta in deltas), []]  # the last chunk has only the usage
    chunks = [
        ChatCompletionChunk(id="c", created=0, model="m", object="chat.completion.chunk", choices=c) for c in choices
    ]
    shown = []
    result = recipes["stream_answer"](chunks, [FARES, TIDES], shown.append)
    assert shown[0] == "Tides rose."
    assert "".join(shown) == result.markdown
    assert text_and_entries(result) == ("Tides rose.[1] Fares fell.[2]", ENTRIES)
