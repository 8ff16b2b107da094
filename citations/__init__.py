"""Number the citations of a Markdown report, and say whether it may be delivered."""

from importlib import import_module

TYPE_CHECKING = False  # `typing` is slow to import, and a command cannot catch Ctrl-C yet
if TYPE_CHECKING:
    from citations.api import check, render
    from citations.model import (
        Citation,
        CitationsError,
        CiteForm,
        ClaimLeak,
        Code,
        Diagnostic,
        DialectName,
        Evidence,
        Numbers,
        Options,
        Passage,
        Result,
        Severity,
        Unit,
        Verdict,
    )
    from citations.offsets import insert_markers
    from citations.plugin import citations_plugin
    from citations.sources.loading import load_sources
    from citations.sources.pool import Pool
    from citations.streaming.stream import Stream
else:
    _HOMES = {
        "Pool": "sources.pool",
        "Stream": "streaming.stream",
        "check": "api",
        "citations_plugin": "plugin",
        "insert_markers": "offsets",
        "load_sources": "sources.loading",
        "render": "api",
    }

    def __getattr__(name: str) -> object:
        """Import on first use, so that a command loads only what it runs."""
        if name not in __all__:
            raise AttributeError(f"module 'citations' has no attribute {name!r}")
        return getattr(import_module(f"citations.{_HOMES.get(name, 'model')}"), name)


__all__ = [
    "Citation",
    "CitationsError",
    "CiteForm",
    "ClaimLeak",
    "Code",
    "Diagnostic",
    "DialectName",
    "Evidence",
    "Numbers",
    "Options",
    "Passage",
    "Pool",
    "Result",
    "Severity",
    "Stream",
    "Unit",
    "Verdict",
    "check",
    "citations_plugin",
    "insert_markers",
    "load_sources",
    "render",
]
