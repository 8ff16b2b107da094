import citations


def record(number, **fields):
    required = {"tier": 2, "score": 6.5, "type": "news", "title": "Ferries", "year": 1987}
    return {"id": f"src_{number:03}", **required, "url": f"https://ferries.example/{number}", **fields}


def pool_of(claims=(), **snippets):
    """Each keyword is a source with its snippets. A claim is its source's id, its text and its snippet."""
    quoted = [(key, "", text) for key, texts in snippets.items() for text in texts]
    evidence = {
        "sources": [{"id": key, "url": f"https://example.com/{key}", "title": f"On {key}"} for key in snippets],
        "claims": [
            {"id": f"d1.c{n}", "text": claim, "evidence": [{"source_id": key, "snippet": snippet}]}
            for n, (key, claim, snippet) in enumerate([*quoted, *claims])
        ],
    }
    return citations.load_sources([evidence])


def found(code, text, pool):
    return [diagnostic for diagnostic in citations.check(text, pool).diagnostics if diagnostic.code == code]
