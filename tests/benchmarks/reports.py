"""Seeded, invented reports and sources of a given size."""

import json
import random
import re

KINDS = ("prose", "tables", "code")
LANGUAGES = ("en", "zh")
_VOCABULARY = {
    "en": "the of and in to a tidal output rose fell across coastal regions while long-term demand for storage stayed "
    "flat because operators expected lower prices after several reforms that changed how grid capacity is sold",
    "zh": "潮汐 发电 装机 容量 同比 增长 下降 沿海 地区 储能 需求 保持 稳定 "
    "运营 企业 预计 价格 改革 电网 市场 的 在 但 其中",
}
_WORDS = {language: words.split() for language, words in _VOCABULARY.items()}
_CODE = """```python
def total(rows):
    # Keep the digits only.
    values = [re.sub(r"[^0-9]", "", row[2]) for row in rows]
    for value in values:
        if value:
            yield int(value) * rates["tidal"]
```"""


def evidence(count, claims_each=1):
    sources = [
        {
            "id": f"source_{n}",
            "url": f"https://site{n % 40}.example/reports/{n}",
            "title": f"Tidal output and grid capacity, part {n}",
            "quality": "primary",
            "published_at": "2025-03-01",
        }
        for n in range(count)
    ]
    claims = [
        {
            "id": f"d1.c{n}",
            "text": f"Output in the coastal regions rose by {n % 90}.{n % 7}% while demand for storage stayed flat.",
            "evidence": [{"source_id": f"source_{n % count}", "snippet": f"沿海地区装机容量达到{n * 37}万千瓦。" * 8}],
        }
        for n in range(count * claims_each)
    ]
    return {"sources": sources, "claims": claims}


def registry(count):
    """Every tenth record repeats the one before it."""
    records = (
        {
            "id": f"src_{n:03}",
            "tier": 2,
            "score": 7,
            "type": ("journal", "report", "news")[n % 3],
            "title": f"Tidal output, part {n}",
            "authors": ["Marsh T", "Quay L"],
            "venue": "Coastal Energy",
            "year": 2024,
            "url": f"https://site.example/{n - (n % 10 == 0)}",
        }
        for n in range(1, count + 1)
    )
    return "".join(json.dumps(record) + "\n" for record in records)


def bibtex(count):
    """A library as Zotero exports it, with abstracts."""
    abstract = "Output in the coastal regions rose by 12\\% while demand for storage stayed flat. " * 8
    return "".join(
        f"@article{{source_{n},\n  title = {{Tidal Output in the {{{{North Sea}}}}, Part {n}}},\n"
        f'  author = {{Marsh, Tom and M{{\\"u}}ller, Jo}},\n  year = {{2024}},\n  month = mar,\n'
        f"  journal = {{Coastal Energy}},\n  volume = {{{n % 40}}},\n  pages = {{10--22}},\n"
        f"  doi = {{10.5555/tide.{n}}},\n  abstract = {{{abstract}}}\n}}\n\n"
        for n in range(count)
    )


def source_count(size):
    return size // 1000


def report(size, language="en", kind="prose", seed=1):
    """About `size` bytes, with one marker for each 100, and one source for each 1,000."""
    chance, space = random.Random(seed), " " * (language == "en")

    def words(count):
        chosen = chance.choices(_WORDS[language], k=count)
        if count > 5 and chance.random() < 0.4:
            chosen[1] = chance.choice(["**{}**", "{} 12.5%", "`{}`", "{} (2024)"]).format(chosen[1])
        return space.join(chosen)

    def sentence():
        return f"{words(chance.randint(8, 16))}\0{'. ' if space else '。'}"

    def paragraph(count):
        return "".join(sentence() for _ in range(count)).strip()

    def table():
        rows = [f"| {words(2)} | {chance.randint(10, 999)}.5\0 | {words(5)}\0 | {words(3)} |" for _ in range(10)]
        return "\n".join(["| A | B | C | D |", "|---|--:|---|---|", *rows])

    def section():
        bullets = "\n".join(f"- {paragraph(1)}" for _ in range(3))
        main = {
            "prose": lambda: [paragraph(5), paragraph(4), bullets, paragraph(6)],
            "tables": lambda: [table(), paragraph(1), table()],
            "code": lambda: [_CODE, paragraph(2), _CODE, _CODE, paragraph(2), _CODE],
        }[kind]()
        return "\n\n".join([f"{chance.choice(['##', '###'])} {words(4)}", paragraph(3), *main]) + "\n\n"

    sections, length, markers = [f"# {words(5)}\n\n"], 0, size // 100
    while length < size - markers * len(f"[^source_{source_count(size)}]"):
        sections.append(section())
        length += len(sections[-1].encode())
    pieces = "".join(sections).split("\0")
    for place in chance.choices(range(len(pieces) - 1), k=markers):
        pieces[place] += f"[^source_{chance.randrange(source_count(size))}]"
    return "".join(pieces)


def with_definitions(text, count):
    return text + "".join(f"[^{s['id']}]: [{s['title']}]({s['url']})\n" for s in evidence(count, 0)["sources"])


def _respelt(marker, entry="", label="## References\n\n"):
    """Return a function that writes a keyed report as another tool would. The forms take {n}, {title} and {url}."""

    def respell(text, count):
        sources = [{"n": n, **source} for n, source in enumerate(evidence(count, 0)["sources"], 1)]
        cited = re.sub(r"\[\^source_(\d+)]", lambda key: marker.format(**sources[int(key[1])]), text)
        return cited + (label + "".join(entry.format(**source) for source in sources) if entry else "")

    return respell


def _as_gemini(text, count):
    """One digit for each run, after the full stop or before the Chinese one."""
    first_of_run = re.sub(r"(\[\^source_\d+])(?:\[\^source_\d+])*(\.?)", lambda run: (run[2] or " ") + run[1], text)
    entry = "{n}. {title}, accessed May 2, 2025, [{url}]({url})\n"
    return _respelt("{n}", entry, "#### Works cited\n\n")(first_of_run, count)


DIALECTS = {
    "definitions": with_definitions,
    "numbers": _respelt("[{n}]", "{n}. {title}. {url}\n"),
    "escaped": _respelt(" \\[{n}\\]", "[{n}\\. {title}]({url})\n\n"),
    "linked": _respelt("[\\[{n}\\]]({url}#:~:text=tide)", "[\\[{n}\\]]({url}) {title}\n\n<{url}>\n\n", "---\n\n"),
    "links": _respelt(" ([{title}]({url}))"),
    "digits": _as_gemini,
    "tags": _respelt('<qwen:cite id="id_{n}">tide</qwen:cite>', "[{n}]. {url}\n"),
}


def for_pandoc(text, count):
    """The same report in pandoc's syntax, and its sources as CSL-JSON."""
    cited = re.sub(r"(?:\[\^source_\d+])+", lambda run: run[0].replace("][^", "; @").replace("[^", "[@"), text)
    items = [
        {"id": s["id"], "type": "webpage", "title": s["title"], "URL": s["url"]} for s in evidence(count)["sources"]
    ]
    return cited, items
