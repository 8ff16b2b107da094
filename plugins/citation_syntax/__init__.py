"""markdown-it plugins for citation markers, their definitions and headings.

Syntax only: nothing here knows of sources, numbers or files.
"""

from citation_syntax.definitions import definitions_plugin
from citation_syntax.headings import headings_plugin
from citation_syntax.marker import Kind, Marker
from citation_syntax.markers import markers_plugin

__all__ = ["Kind", "Marker", "definitions_plugin", "headings_plugin", "markers_plugin"]
