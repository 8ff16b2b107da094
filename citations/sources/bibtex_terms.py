"""What BibTeX and BibLaTeX call CSL's types and variables. Where several names mean one, export uses the first."""

_Names = dict[str, tuple[str, ...]]

TYPES = {
    "article-journal": ("article", "suppperiodical"),
    "book": (
        "book",
        "mvbook",
        "collection",
        "mvcollection",
        "proceedings",
        "mvproceedings",
        "reference",
        "mvreference",
        "manual",
    ),
    "chapter": ("incollection", "inbook", "bookinbook", "suppbook", "suppcollection"),
    "dataset": ("dataset",),
    "document": ("misc",),
    "entry-encyclopedia": ("inreference",),
    "legal_case": ("jurisdiction",),
    "legislation": ("legislation",),
    "manuscript": ("unpublished",),
    "motion_picture": ("video", "movie"),
    "pamphlet": ("booklet",),
    "paper-conference": ("inproceedings", "conference"),
    "patent": ("patent",),
    "periodical": ("periodical",),
    "personal_communication": ("letter",),
    "report": ("techreport", "report"),
    "software": ("software",),
    "standard": ("standard",),
    "song": ("audio", "music"),
    "thesis": ("thesis", "phdthesis", "mastersthesis"),
    "webpage": ("online", "electronic", "www"),
}
# biblatex lacks these, so they are read but never written. Most are from packages for GB/T 7714.
FOREIGN_TYPES = {
    "archive": "collection",
    "data": "dataset",
    "database": "dataset",
    "map": "map",
    "masterthesis": "thesis",
    "news": "article-newspaper",
    "newspaper": "article-newspaper",
    "preprint": "article",
    "webpage": "webpage",
}
SUBTYPES = {"magazine": "article-magazine", "newspaper": "article-newspaper"}  # the `entrysubtype` of an @article
# To CSL these are books like any other. GB/T 7714 has a code for each.
BOOK_KINDS = {
    "collection": "collection",
    "mvcollection": "collection",
    "proceedings": "proceedings",
    "mvproceedings": "proceedings",
}
# The keys that a `type` field may hold.
GENRES = {
    "bathesis": "Bachelor’s thesis",
    "candthesis": "Candidate thesis",
    "mathesis": "Master’s thesis",
    "mastersthesis": "Master’s thesis",
    "masterthesis": "Master’s thesis",
    "phdthesis": "PhD thesis",
    "resreport": "Research report",
    "techreport": "Technical report",
}
# Any other variable is a field under its own name, which BibTeX passes over.
_FIELDS = {
    "accessed": ("urldate",),
    "archive": ("eprinttype",),
    "chapter-number": ("chapter",),
    "collection-title": ("series",),
    "container-author": ("bookauthor",),
    "container-title": ("booktitle", "journaltitle"),
    "container-title-short": ("shortjournal",),
    "event-date": ("eventdate",),
    "event-place": ("venue",),
    "event-title": ("eventtitle",),
    "genre": ("type",),
    "issued": ("date",),
    "language": ("langid", "language"),
    "number-of-pages": ("pagetotal",),
    "number-of-volumes": ("volumes",),
    "original-date": ("origdate",),
    "original-publisher": ("origpublisher",),
    "original-publisher-place": ("origlocation",),
    "original-title": ("origtitle",),
    "page": ("pages",),
    "publisher": ("publisher", "institution", "organization"),
    "publisher-place": ("address", "location"),
    "status": ("pubstate", "status"),
    "title-short": ("shorttitle",),
}
_ARTICLE_FIELDS: _Names = {
    "container-title": ("journal", "journaltitle"),
    "issue": ("number", "issue"),
    "number": ("eid",),
}
_FIELDS_OF_TYPE: dict[str, _Names] = {
    "article": {"number": ("eprint", "number")},
    "article-journal": _ARTICLE_FIELDS,
    "article-magazine": _ARTICLE_FIELDS,
    "article-newspaper": _ARTICLE_FIELDS,
    "periodical": _ARTICLE_FIELDS,
    "report": {"publisher": ("institution", "publisher", "organization")},
    "thesis": {"publisher": ("school", "institution", "publisher")},
}


def field_names(variable: str, csl_type: str) -> tuple[str, ...]:
    return _FIELDS_OF_TYPE.get(csl_type, {}).get(variable) or _FIELDS.get(variable) or (variable.lower(),)
