"""Changing a registry: adding a source, and merging duplicates. `readers.registry` reads one."""
