"""Small reports in which every source is a tree, and its page is https://t.example/NAME."""

import re

from citations import load_sources, render


def url(name):
    return f"https://t.example/{name}"


def pool(*ids):
    return load_sources([{"id": name, "url": url(name), "title": name.title()} for name in ids])


def expanded(text):
    """`<ash>` stands for the address of that tree's page."""
    return re.sub(r"<(ash|elm|oak|yew)>", lambda name: url(name[1]), text)


TREES = pool("ash", "elm", "oak_2024", "src_007")
LIST = "\n\n## References\n\n1. Ash <ash>\n2. Elm <elm>\n3. Oak <oak>\n"


def finish(text, sources=None, **options):
    """Render a report. Whatever comes out must come out of a second run too."""
    result = render(expanded(text), sources, **options)
    assert render(result.markdown, sources, **options).markdown == result.markdown
    return result


def short(result):
    """Return the finished report, with addresses shortened as `expanded` reads them."""
    return re.sub(r"<?https://t\.example/(\w+)>?", r"<\1>", result.markdown)


def body(result):
    return re.split(r"\n+## (?:References|参考文献)", short(result))[0]


def pages(result):
    return [citation.url.rpartition("/")[2] for citation in result.citations]


def codes(result):
    """Return the codes that ask something of the writer."""
    return [found.code for found in result.diagnostics if found.code not in ("removed_text", "reference_section")]


def removed(result):
    return [found.message.removeprefix("removed: ") for found in result.diagnostics if found.code == "removed_text"]
