"""What the page's renderer and Word's give back."""

from typing import NamedTuple

from citations.model import Diagnostic


class Rendered(NamedTuple):
    content: bytes
    diagnostics: tuple[Diagnostic, ...] = ()  # about what this format could not show
    has_evidence: bool = False  # whoever gets the file can read snippets in it
