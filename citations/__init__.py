"""Number the citations of a Markdown report, and say whether it may be delivered."""

from citations.api import render
from citations.model import Citation, CitationsError, Diagnostic, Options, Result, Severity, Verdict
from citations.plugin import citations_plugin
from citations.sources.loading import load_sources
from citations.sources.pool import Pool

__all__ = [
    "Citation",
    "CitationsError",
    "Diagnostic",
    "Options",
    "Pool",
    "Result",
    "Severity",
    "Verdict",
    "citations_plugin",
    "load_sources",
    "render",
]
