"""The report as one self-contained page, or as a Word file."""

from citations.renderers.page.html_page import render_page
from citations.renderers.page.parsing import page_chapters
from citations.renderers.page.word import render_word
from citations.transform.visitor import Report

__all__ = ["page_chapters", "render_document"]


def render_document(report: Report, to: str) -> bytes:
    """Write a report made of `page_chapters` as "html" or "docx". Images left out add to its diagnostics."""
    return render_word(report) if to == "docx" else render_page(report)
