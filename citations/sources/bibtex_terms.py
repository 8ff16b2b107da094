"""What BibTeX and BibLaTeX call CSL's types and variables. Where several names mean one, export uses the first."""

_Names = dict[str, tuple[str, ...]]

TYPES = {
    "article-journal": ("article",),
    "book": ("book", "mvbook", "collection", "mvcollection", "proceedings", "mvproceedings", "reference", "manual"),
    "chapter": ("incollection", "inbook", "bookinbook", "suppbook"),
    "dataset": ("dataset", "data", "database"),
    "document": ("misc",),
    "entry-encyclopedia": ("inreference",),
    "article-newspaper": ("newspaper", "news"),
    "collection": ("archive",),
    "article": ("preprint",),
    "legal_case": ("jurisdiction",),
    "legislation": ("legislation",),
    "manuscript": ("unpublished",),
    "map": ("map",),
    "motion_picture": ("video", "movie"),
    "pamphlet": ("booklet",),
    "paper-conference": ("inproceedings", "conference"),
    "patent": ("patent",),
    "periodical": ("periodical",),
    "personal_communication": ("letter",),
    "report": ("techreport", "report"),
    "software": ("software",),
    "standard": ("standard",),
    "thesis": ("thesis", "phdthesis", "mastersthesis", "masterthesis"),
    "webpage": ("online", "electronic", "www", "webpage"),
}
# Any other variable is a field under its own name, which BibTeX passes over.
_FIELDS = {
    "accessed": ("urldate",),
    "archive": ("eprinttype", "archiveprefix"),
    "collection-title": ("series",),
    "container-author": ("bookauthor",),
    "container-title": ("booktitle", "journaltitle", "journal"),
    "container-title-short": ("shortjournal",),
    "event-date": ("eventdate",),
    "event-place": ("venue",),
    "event-title": ("eventtitle",),
    "genre": ("type",),
    "issued": ("date",),
    "language": ("langid", "language"),
    "number-of-pages": ("pagetotal",),
    "original-date": ("origdate",),
    "page": ("pages",),
    "publisher": ("publisher", "school", "institution", "organization"),
    "publisher-place": ("address", "location"),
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
