"""What a program that knows the sources may tell the rules through `env`, and how a rule wraps another."""

from collections.abc import Callable
from typing import TypeVar

from markdown_it.ruler import Ruler
from markdown_it.utils import EnvType

PRIVATE = "_citation_"  # opens every key that is ours, and no host's
IS_KNOWN = f"{PRIVATE}is_known"  # Callable[[str], bool]: the key names a source
IS_NOTE = f"{PRIVATE}is_note"  # Callable[[str], bool]: in a list or a quote, `[^key]:` opens a definition
SUSPENDED = f"{PRIVATE}suspended"  # bool: leave all brackets to the host's rules

Rule = TypeVar("Rule")


def is_known(env: EnvType, key: str) -> bool:
    return IS_KNOWN in env and bool(env[IS_KNOWN](key))


def wrap_rule(ruler: Ruler[Rule], name: str, wrapper: Callable[[Rule], Rule]) -> None:
    """Replace a rule by a wrapper of it, in the same place and the same chains."""
    rule = ruler.__rules__[ruler.get_all_rules().index(name)]
    ruler.at(name, wrapper(rule.fn), {"alt": rule.alt})
