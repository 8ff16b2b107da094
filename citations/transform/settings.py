"""The options, the outline and the defaults, reduced to what the passes ask."""

from collections.abc import Mapping
from typing import Any

from citations.model import CitationsError, Options
from citations.positions import InputText
from citations.sources.pool import Pool
from citations.sources.values import list_of, text_of
from citations.styles.catalog import choose_style
from citations.transform.labels import LABELS, Labels, check_language, language_named


class Settings:
    def __init__(
        self, pool: Pool | None, options: Options, *, outline_file: InputText | None = None, fallback_lang: str = "auto"
    ) -> None:
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(f"unknown option: {', '.join(sorted(unknown))}")
        if not isinstance(pool, Pool | None):
            raise TypeError("sources must be what load_sources() returns")
        outline = options.get("outline")
        if not isinstance(outline, Mapping | None):
            raise CitationsError("the outline is not a JSON object")
        self.pool, self.options = pool, options
        self.outline_file = outline_file or InputText("", "<outline>")
        self.link = options.get("link", False)
        self.keep_footnotes = options.get("keep_footnotes", False)
        self.style = choose_style(options.get("style"), options.get("cite"), self.link, pool)
        self.wants_summary = outline is not None and options.get("l0", True)
        findings = list_of(_field(outline, "L0_draft", "key_findings"))
        self.findings = [text for finding in findings if (text := _finding(finding))]
        toc = options.get("toc")
        refused = _field(outline, "organization_decision", "toc") in (False, "false")
        self.wants_toc = outline is not None and not refused if toc is None else toc
        lang = options.get("lang")
        stated = text_of(_field(outline, "style_contract", "language"))
        self.lang = check_language(lang) if lang else language_named(stated) or fallback_lang

    def for_html(self) -> "Settings":
        """A page has no footnote syntax to hand the citations to, and shows them as the numbers that GitHub would."""
        if self.style.form == "footnote":
            self.style = self.style._replace(form="number")
        return self

    def is_note(self, key: str) -> bool:
        """Tell whether a definition of this key could be an ordinary footnote."""
        return not self.pool or (self.keep_footnotes and not self.pool.knows(key))

    def labels(self, language: str) -> Labels:
        options, standard = self.options, LABELS[language]
        chosen = (options.get("l0_label"), options.get("toc_label"), options.get("references_label"), None)
        return Labels(*(text_of(label) or default for label, default in zip(chosen, standard, strict=True)))


def _field(outline: Mapping[str, Any] | None, section: str, name: str) -> Any:
    values = (outline or {}).get(section)
    return values.get(name) if isinstance(values, Mapping) else None


def _finding(finding: Any) -> str:
    return text_of(finding.get("finding") or finding.get("text") if isinstance(finding, Mapping) else finding)
