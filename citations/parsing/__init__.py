"""From text to chapters of blocks, and from tokens back to places in the text."""
