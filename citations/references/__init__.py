"""The lists and definitions that a report brings itself, and what its numbers mean."""
