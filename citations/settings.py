"""The options, the outline and the defaults, reduced to what the passes ask."""

from collections.abc import Collection, Mapping
from copy import copy
from typing import Any, get_args

from citations.labels import LABELS, Labels, bare_label, check_language, language_named
from citations.model import CitationsError, DialectName, Numbers, Options
from citations.parsing.positions import InputText
from citations.sources.pool import Pool
from citations.sources.values import list_of, text_of
from citations.styles.catalog import choose_style


class Settings:
    """Nothing changes the settings once they are made."""

    def __init__(
        self, pool: Pool | None, options: Options, *, outline_file: InputText | None = None, fallback_lang: str = "auto"
    ) -> None:
        _check(pool, options)
        self.pool, self.options = pool, options
        self.link = options.get("link", False)
        self.style = choose_style(options.get("style"), options.get("cite"), self.link, pool)
        self.keep_footnotes = options.get("keep_footnotes", False)
        self.drop_unresolved = options.get("drop_unresolved", False)
        self.wants_bibliography = options.get("bibliography", True)
        self.numbers = options.get("numbers")
        self.dialects: frozenset[str] = frozenset(options.get("dialects") or ())
        self.no_dialects: frozenset[str] = frozenset(options.get("no_dialects") or ())
        self.own_label = bare_label(label) if (label := options.get("references_label")) else ""
        self.lists_uncited_definitions = False

        outline = options.get("outline")
        self.outline_file = outline_file or InputText("", "<outline>")
        self.wants_summary = outline is not None and options.get("l0", True)
        self.findings = [
            text for item in list_of(_field(outline, "L0_draft", "key_findings")) if (text := _finding(item))
        ]
        self.wants_toc = _wants_toc(options.get("toc"), outline)
        self.lang = _language(options.get("lang"), outline) or fallback_lang

    def for_tokens(self) -> "Settings":
        """HTML has no footnote syntax to hand the citations to, and shows them as the numbers that GitHub would."""
        changed = copy(self)
        if self.style.form == "footnote":
            changed.style = self.style._replace(form="number")
        return changed

    def for_document(self) -> "Settings":
        """Nobody renders a page or a Word file again, so an uncited `[^7]: url` is shown as what it is: a reference."""
        changed = self.for_tokens()
        changed.lists_uncited_definitions = True
        return changed

    def is_note(self, key: str) -> bool:
        """Tell whether a definition of this key could be an ordinary footnote."""
        return not self.pool or (self.keep_footnotes and not self.pool.knows(key))

    def labels(self, language: str) -> Labels:
        options = self.options
        chosen = (options.get("l0_label"), options.get("toc_label"), options.get("references_label"), None)
        return Labels(*(text_of(label) or default for label, default in zip(chosen, LABELS[language], strict=True)))


def _check(pool: Pool | None, options: Options) -> None:
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unknown option: {', '.join(sorted(unknown))}")
    if not isinstance(pool, Pool | None):
        raise TypeError("sources must be what load_sources() returns")
    if not isinstance(options.get("outline"), Mapping | None):
        raise CitationsError("the outline is not a JSON object")
    chosen, refused = options.get("dialects") or (), options.get("no_dialects") or ()
    if isinstance(chosen, str) or isinstance(refused, str):
        raise CitationsError('dialects and no_dialects take a list of names, such as ["links"]')
    _check_choices("--dialect", [*chosen, *refused], get_args(DialectName))
    _check_choices("--numbers", list(filter(None, [options.get("numbers")])), get_args(Numbers))
    if both := set(chosen) & set(refused):
        raise CitationsError(f"--dialect {min(both)} does not go with --no-dialect {min(both)}")


def _check_choices(option: str, given: Collection[str], choices: Collection[str]) -> None:
    if unknown := [name for name in given if name not in choices]:
        raise CitationsError(f"{option} {unknown[0]} is unknown; choose from {', '.join(choices)}")


def _wants_toc(asked: bool | None, outline: Mapping[str, Any] | None) -> bool:
    if asked is not None:
        return asked
    return outline is not None and _field(outline, "organization_decision", "toc") not in (False, "false")


def _language(asked: str | None, outline: Mapping[str, Any] | None) -> str | None:
    if asked:
        return check_language(asked)
    return language_named(text_of(_field(outline, "style_contract", "language")))


def _field(outline: Mapping[str, Any] | None, section: str, name: str) -> Any:
    values = (outline or {}).get(section)
    return values.get(name) if isinstance(values, Mapping) else None


def _finding(finding: Any) -> str:
    if isinstance(finding, Mapping):
        return text_of(finding.get("finding") or finding.get("text"))
    return text_of(finding)
