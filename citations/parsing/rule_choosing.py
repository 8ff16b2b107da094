"""Trying only those block rules that a line's first character allows. markdown-it tries every rule on every line."""

from collections.abc import Sequence

from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.ruler import Rule, Ruler
from markdown_it.rules_block import StateBlock

# A rule without a row is tried on every line.
_FIRST_CHARACTERS = {
    "blockquote": ">",
    "citation_definition": "[",
    "extension": "$-+!?=",
    "fence": "`~",
    "heading": "#",
    "hr": "*-_",
    "html_block": "<",
    "list": "*+-0123456789",
    "reference": "[",
}


class ChoosingRuler(Ruler[RuleFuncBlockType]):
    """Each chain is one rule, which chooses among those that were put into it."""

    def __init__(self, plain: Ruler[RuleFuncBlockType]) -> None:
        super().__init__()
        self.__rules__ = plain.__rules__

    def __compile__(self) -> None:
        rules = [rule for rule in self.__rules__ if rule.enabled]
        chains = {"": rules} | {name: [rule for rule in rules if name in rule.alt] for name in _chain_names(rules)}
        self.__cache__ = {name: [_as_one_rule(chain)] for name, chain in chains.items()}


def _chain_names(rules: Sequence[Rule[RuleFuncBlockType]]) -> set[str]:
    return {name for rule in rules for name in rule.alt}


def _as_one_rule(chain: Sequence[Rule[RuleFuncBlockType]]) -> RuleFuncBlockType:
    always = [rule.fn for rule in chain if rule.name not in _FIRST_CHARACTERS]
    by_character = {
        character: [rule.fn for rule in chain if character in _FIRST_CHARACTERS.get(rule.name, character)]
        for character in set("".join(_FIRST_CHARACTERS.values()))
    }

    def first_that_matches(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
        start = state.bMarks[line] + state.tShift[line]
        for rule in by_character.get(state.src[start : start + 1], always):  # noqa: SIM110 - any() is slower
            if rule(state, line, end_line, silent):
                return True
        return False

    return first_that_matches
