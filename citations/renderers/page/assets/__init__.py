"""The page's template, stylesheets and scripts."""

from pathlib import Path

STYLESHEETS = ("page.css", "contents.css", "tables.css", "math.css", "citations.css", "print.css")
SCRIPTS = ("placing.js", "cards.js", "returning.js", "contents.js", "fitting.js")


def joined(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)
