"""Each field of a source as it is printed, under the name that layouts know it by."""

import io
import re
from collections.abc import Iterator, Mapping
from typing import Any

from citations.sources.csl_terms import BOOK_KIND, csl_item
from citations.sources.dates import iso_date
from citations.sources.identity import doi_link, is_web_url
from citations.sources.names import CJK
from citations.sources.rich_text import runs_of
from citations.sources.source import Source
from citations.styles.gbt7714.editions import Edition
from citations.styles.gbt7714.layout import Fields, Text, lay_out
from citations.styles.gbt7714.people import name_list
from citations.styles.spans import Span, link

_NUMERIC = re.compile(r"[A-Za-z]*\d+[A-Za-z]*(?: ?[-–,&] ?[A-Za-z]*\d+[A-Za-z]*)*")
_SEVERAL = re.compile(r"[-–,&]")
_PAGE_RANGE = re.compile(r"(?<![^\s,])([A-Za-z]*)(\d+) ?(?:--?|–) ?([A-Za-z]*)(\d+)(?![^\s,])")
_QUOTED = re.compile(r"""(?<![^\s\[])(?:"([^"\s][^"]*)"|'([^'\s][^']*)')(?!\w)""")
_APOSTROPHE = re.compile(r"(?<=\w)'(?![^\w\s])|(?<!\S)'(?=\d)")


def fields_of(source: Source, edition: Edition) -> Fields:
    item = csl_item(source)
    item.setdefault("title", source.id)
    if item["title"] == source.url and is_web_url(source.url):  # a page without a title goes by its site's name
        item["title"] = source.url.split("/")[2].removeprefix("www.")
    if edition.online_types is None or item["type"] in edition.online_types:
        item["online"] = source.link
    else:
        item = {name: value for name, value in item.items() if name not in ("URL", "accessed")}
    chinese = _is_chinese(item)
    texts = {name: value for name, value in item.items() if isinstance(value, str)}
    texts[f"@{item['type']}"] = "yes"
    if BOOK_KIND in item:
        texts[f"@book-{item[BOOK_KIND]}"] = "yes"
    texts["undotted-container-title"] = texts.get("container-title", "").replace(".", "")
    for printed in (_people(item, edition, chinese), _numbers(texts, edition, chinese), _dates(item, edition)):
        texts.update(dict(printed))
    fields = {name: _spans(text, edition) for name, text in texts.items() if text}
    if "URL" in fields:
        fields["URL"] = [link(source.url, source.url)]
    if "DOI" in fields:
        fields["DOI"] = [link(source.doi, doi_link(source.doi) if source.doi.startswith("10.") else "")]
    fields["code"] = lay_out({types: Text(code) for types, code in edition.type_codes.items()}, fields)
    return fields


def _is_chinese(item: Mapping[str, Any]) -> bool:
    """Whether the entry takes Chinese terms. Without a language that says, its script decides."""
    language = item.get("language", "").lower()
    if language.startswith(("en", "zh", "chi", "ja", "ko")):
        return not language.startswith("en")
    names = (part for name in item.get("author", item.get("editor", []))[:1] for part in name.values())
    return any(re.search(CJK, text) for text in (item["title"], *names))


def _spans(text: str, edition: Edition) -> list[Span]:
    runs = runs_of(text)
    if edition.typographic:
        # One character always takes the place of one, so the runs keep their lengths.
        curled = _APOSTROPHE.sub("’", _QUOTED.sub(lambda match: f"“{match[1] or match[2]}”", text))
        typeset = io.StringIO(re.sub(" (?= )", "\u00a0", curled))
        runs = [run._replace(text=typeset.read(len(run.text))) for run in runs]
    return [Span(run.text, tags=tuple(name for name in run.formats if name != "nocase")) for run in runs]


def _people(item: Mapping[str, Any], edition: Edition, chinese: bool) -> Iterator[tuple[str, str]]:
    roles = edition.creators + (() if "container-title" in item else edition.editors)
    creator = next((role for role in roles if role in item), "")
    of_container = next((role for role in edition.container_creators if role in item and role != creator), "")
    yield "creators", name_list(item.get(creator, []), edition, chinese)
    yield "container-creators", name_list(item.get(of_container, []), edition, chinese)
    if translators := name_list(item.get("translator", []), edition, chinese):
        yield "translators", translators + edition.comma + ("译" if chinese else "trans.")


def _numbers(texts: Mapping[str, str], edition: Edition, chinese: bool) -> Iterator[tuple[str, str]]:
    volume, printing, number = (texts.get(name, "") for name in ("volume", "edition", "number"))
    if _NUMERIC.fullmatch(volume):
        label = edition.chinese_volume if chinese else edition.english_volume[bool(_SEVERAL.search(volume))]
        volume = label.format(volume)
    yield "labelled-volume", volume
    if _NUMERIC.fullmatch(printing):
        ordinals = re.sub(r"\b[1-9]\d*\b", _ordinal, printing)
        yield "edition", f"{printing} 版" if chinese else f"{ordinals} {'eds.' if _SEVERAL.search(printing) else 'ed.'}"
    yield "page", _PAGE_RANGE.sub(_expanded, texts.get("page", "")).replace("–", "-")
    yield "version", re.sub(r"^[vV](?=\d)", "", texts.get("version", ""))
    yield "number-beside-title", "" if number in texts["title"] else number


def _ordinal(number: re.Match[str]) -> str:
    teen = number[0][-2:-1] == "1"
    return number[0] + ("th" if teen else {"1": "st", "2": "nd", "3": "rd"}.get(number[0][-1], "th"))


def _expanded(pages: re.Match[str]) -> str:
    """Return 123-5 as 123-125."""
    prefix, start, end_prefix, end = pages.groups()
    whole = start[: -len(end)] + end
    return f"{prefix}{start}-{end_prefix}{whole if prefix == end_prefix and whole > start else end}"


def _dates(item: Mapping[str, Any], edition: Edition) -> Iterator[tuple[str, str]]:
    for name in ("issued", "accessed", "available-date"):
        if date := item.get(name):
            yield name, _date(date, 3, "/")
            yield f"{name}-year", _date(date, 1, edition.year_range)
    issued = item.get("issued", {})
    yield "circa", "yes" if "circa" in issued else ""
    yield "day", "yes" if len(issued.get("date-parts", [[]])[0]) == 3 else ""


def _date(date: Mapping[str, Any], length: int, dash: str) -> str:
    if "literal" in date:
        return str(date["literal"])
    start, end = date["date-parts"][0][:length], date["date-parts"][-1][:length]
    if start == end:
        return iso_date(start)
    shared = next((index for index, pair in enumerate(zip(start, end, strict=False)) if pair[0] != pair[1]), 0)
    return iso_date(start) + dash + ("" if end == [0] else iso_date(end[shared:]))
