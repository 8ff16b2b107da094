"""The finished report as safe HTML, which the page and the Word file are both made from."""
