"""The variables of CSL, and a source as an item that holds them."""

from typing import Any

from citations.sources.identity import is_web_url
from citations.sources.source import Format, Source


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


ITEM_TYPES = _words("""article article-journal article-magazine article-newspaper bill book broadcast chapter classic
    collection dataset document entry entry-dictionary entry-encyclopedia event figure graphic hearing interview
    legal_case legislation manuscript map motion_picture musical_score pamphlet paper-conference patent performance
    periodical personal_communication post post-weblog regulation report review review-book software song speech
    standard thesis treaty webpage""")
NAME_VARIABLES = _words("""author chair collection-editor compiler composer container-author contributor curator
    director editor editorial-director executive-producer guest host illustrator interviewer narrator organizer
    original-author performer producer recipient reviewed-author script-writer series-creator translator""")
DATE_VARIABLES = _words("issued accessed available-date event-date original-date submitted")
TEXT_VARIABLES = _words("""type title title-short container-title container-title-short collection-title
    collection-number volume volume-title issue number page edition version publisher publisher-place archive
    archive-place archive_collection archive_location authority call-number chapter-number dimensions division
    event-place event-title genre jurisdiction language medium note number-of-pages number-of-volumes
    original-publisher original-publisher-place original-title part-number part-title references reviewed-genre
    reviewed-title scale section source status supplement-number CSTR DOI ISBN ISSN PMCID PMID URL""")

BOOK_KIND = "book-kind"  # ours, and kept under `custom` in a file: "proceedings" or "collection"


def csl_item(source: Source) -> dict[str, Any]:
    """Return every bibliographic field of a source. One that names no type is a web page if it has a link."""
    is_only_a_file_name = source.url == source.title and not is_web_url(source.url)
    url = "" if is_only_a_file_name else source.url
    item = {
        "type": "webpage" if url or source.doi else "document",
        "title": source.title or (source.id if source.format not in (Format.CSL_JSON, Format.BIBTEX) else ""),
        **source.csl,
        "URL": url,
        "DOI": source.doi,
    }
    return {name: value for name, value in item.items() if value}
