"""The headings of the generated sections, in each language."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from citations.model import CitationsError


class Labels(NamedTuple):
    summary: str
    toc: str
    references: str
    others: str


LABELS = {
    "zh": Labels("核心摘要", "目录", "参考文献", "其他资料"),
    "zh-Hant": Labels("核心摘要", "目錄", "參考文獻", "其他資料"),
    "en": Labels("Key Findings", "Table of Contents", "References", "Other references"),
    "ja": Labels("要点", "目次", "参考文献", "その他の資料"),
    "ko": Labels("핵심 요약", "목차", "참고문헌", "기타 자료"),
    "de": Labels("Kernaussagen", "Inhaltsverzeichnis", "Literaturverzeichnis", "Weitere Quellen"),
    "fr": Labels("Points clés", "Table des matières", "Références", "Autres références"),
    "es": Labels("Hallazgos clave", "Índice", "Referencias", "Otras referencias"),
}
_NAMES = {
    "chinese": "zh",
    "中文": "zh",
    "简体中文": "zh",
    "繁體中文": "zh-Hant",
    "繁体中文": "zh-Hant",
    "english": "en",
}
_NUMBERING = r"^\W*(?:第?[\d一二三四五六七八九十]+(?:章|节|部分)?[\d\W]*|[IVXA-H]+[.)、])?"
_TRADITIONAL, _SIMPLIFIED = (
    "這個們為與國來對會說時學經濟發產業數據長報場體",
    "这个们为与国来对会说时学经济发产业数据长报场体",
)
_SAMPLE = 3000
_NOT_PROSE = r"`[^`]*`|[\[【［][^][】］ ]*[]】］]|https?://[!-~]*|\(#[^\s()]*\)|<[^<>]*>"


def language_named(name: str) -> str | None:
    """Return the language of a tag such as `en-US` or `zh_TW`, if it has labels."""
    first, *rest = re.split("[-_ ]", name.strip().lower())
    if first == "zh" and {"hant", "tw", "hk", "mo"} & set(rest) and "hans" not in rest:
        return "zh-Hant"
    return first if first in LABELS else _NAMES.get(first)


def check_language(name: str) -> str:
    if not (language := "auto" if name == "auto" else language_named(name)):
        raise CitationsError(f"--lang {name} is unknown; choose from {', '.join(LABELS)}, auto")
    return language


def language_of(paragraphs: Iterable[str]) -> str:
    """Pick a language by the script of the report's opening prose."""
    sample = ""
    for paragraph in paragraphs:
        if len(sample := sample + re.sub(_NOT_PROSE, "", paragraph[: 2 * _SAMPLE])) > _SAMPLE:
            break
    if sample.isascii():
        return "en"

    counts = Counter(sample)

    def count(first: str, last: str) -> int:
        return sum(times for character, times in counts.items() if first <= character <= last)

    han, kana, hangul = count("\u4e00", "\u9fff"), count("\u3040", "\u30ff"), count("\uac00", "\ud7a3")
    latin = count("a", "z") + count("A", "Z")
    if 6 * (han + kana + hangul) <= latin:  # a character says about as much as a short word
        return "en"
    if hangul > han + kana:
        return "ko"
    if 5 * kana > han:
        return "ja"
    traditional = sum(counts[character] for character in _TRADITIONAL)
    simplified = sum(counts[character] for character in _SIMPLIFIED)
    return "zh-Hant" if traditional > simplified else "zh"


def bare_label(line: str) -> str:
    """Return what a heading or a line reads, without its marks, emphasis, numbering, colon and case."""
    text = re.sub(r"<[^<>]*>|\{#[^{}]*}|[*_#\\【】\[\]]", "", line).strip().rstrip(":：").strip()
    return "".join(re.sub(_NUMBERING, "", text).split()).casefold()
