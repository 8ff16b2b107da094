"""Number the citations of a Markdown report, and say whether it may be delivered."""

from importlib import import_module

TYPE_CHECKING = False  # `typing` is slow to import, and a command cannot catch Ctrl-C yet
if TYPE_CHECKING:
    from citations.api import check, render
    from citations.model import Citation, CitationsError, Diagnostic, Options, Result, Severity, Verdict
    from citations.plugin import citations_plugin
    from citations.sources.loading import load_sources
    from citations.sources.pool import Pool
else:
    _HOMES = {
        "check": "api",
        "render": "api",
        "citations_plugin": "plugin",
        "load_sources": "sources.loading",
        "Pool": "sources.pool",
    }

    def __getattr__(name: str) -> object:
        """Import on first use, so that a command loads only what it runs."""
        if name not in __all__:
            raise AttributeError(f"module 'citations' has no attribute {name!r}")
        return getattr(import_module(f"citations.{_HOMES.get(name, 'model')}"), name)


__all__ = [
    "Citation",
    "CitationsError",
    "Diagnostic",
    "Options",
    "Pool",
    "Result",
    "Severity",
    "Verdict",
    "check",
    "citations_plugin",
    "load_sources",
    "render",
]
