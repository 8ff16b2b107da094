"""What the page's renderer and Word's give back."""

from dataclasses import dataclass

from citations.model import Diagnostic


@dataclass(frozen=True)
class Rendered:
    content: bytes
    diagnostics: tuple[Diagnostic, ...] = ()  # about what this format could not show
    has_evidence: bool = False  # whoever gets the file can read snippets in it
