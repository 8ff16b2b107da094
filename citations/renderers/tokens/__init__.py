"""The finished report as markdown-it tokens, for a host or for our own page."""
