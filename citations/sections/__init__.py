"""The summary box, the table of contents and the bibliography."""
