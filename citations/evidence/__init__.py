"""Comparing cited passages with the evidence of their sources, for `check` and for the page."""
