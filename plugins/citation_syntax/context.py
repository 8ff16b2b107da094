"""What a program may tell the rules through `env`, and how a rule wraps another."""

from collections.abc import Callable
from typing import TypeVar

from markdown_it.ruler import Ruler

PRIVATE = "_citation_"  # opens every key that is ours, and no host's
IS_NOTE = f"{PRIVATE}is_note"  # Callable[[str], bool]: in a list or a quote, `[^key]:` opens a definition
READER = f"{PRIVATE}reader"  # dialects.Reader: the dialects to look for

Rule = TypeVar("Rule")


def wrap_rule(ruler: Ruler[Rule], name: str, wrapper: Callable[[Rule], Rule]) -> None:
    """Replace a rule by a wrapper of it, in the same place and the same chains."""
    rule = ruler.__rules__[ruler.get_all_rules().index(name)]
    ruler.at(name, wrapper(rule.fn), {"alt": rule.alt})
