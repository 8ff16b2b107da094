"""The page's template, stylesheet and script, and Word's styles and footer."""

from importlib.resources import files


def asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
