"""From markers to sources, and from sources to numbers."""
