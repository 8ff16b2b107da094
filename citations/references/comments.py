"""Comments above the bibliography, by which a finished report tells a later run what it no longer shows."""

KEEP_COMMENT = "<!-- Keep these numbers: the text may cite them in ways that cannot be read. -->"
ONLY_LIST_COMMENT = "<!-- The text cites this list, and no other numbered lines above it. -->"
PANDOC_COMMENT = "<!-- This report cites in pandoc's syntax: a name after @ in brackets needs a source. -->"
