"""Tokens to Markdown, HTML, a page or a Word file."""
