"""From a source to its entry, and from numbers to the citation in the text."""
