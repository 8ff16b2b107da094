"""Reading the examples out of the manual's pages."""

import re

from helpers import ROOT


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def fenced(text, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text)


def without_fences(text):
    return re.sub(r"(?ms)^```.*?^```$", "", text)


def section(page, heading):
    """Return the text below a heading, up to the next heading that is not in an example."""
    below = re.split(rf"(?m)^#+ {re.escape(heading)}\n", text_of(page), maxsplit=1)[1]
    return re.match(r"(?ms)(?:^```.*?^```\n|^(?!#+ )[^\n]*\n)*", below)[0]
