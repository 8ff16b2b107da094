"""The finished report as Markdown."""
