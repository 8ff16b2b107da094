"""What differs between the editions. `layout` explains the notation and `fields` makes the fields."""

from dataclasses import dataclass, replace

from citations.styles.gbt7714.layout import ELSE, NOTHING, Layout, Text, Wrap, first, join


@dataclass(frozen=True)
class Edition:
    layout: Layout
    type_codes: dict[str, str]  # as in a layout's choice, the first key that holds decides
    comma: str
    year_range: str
    creators: tuple[str, ...]  # the roles that may open an entry, in order of preference
    editors: tuple[str, ...]  # those that may as well, unless the work is a part of another
    container_creators: tuple[str, ...]
    upper_case_families: bool
    initials_hyphen: str
    english_volume: tuple[str, str]  # singular and plural
    chinese_volume: str
    typographic: bool = True  # quotation marks are curled, and a double space stays visible
    online_types: tuple[str, ...] | None = None  # if given, only these print "/OL", a date of access and a URL


EM_SPACE = "\u2003"
SERIAL_PART = "@article-journal @article-magazine @article-newspaper"
BOOK_PART = "@chapter @entry-dictionary @entry-encyclopedia"
ARCHIVAL = "@collection @manuscript @personal_communication"
WEB = "@post @post-weblog @webpage"

TYPE_CODES = {
    "@book-proceedings": "C",
    "@book-collection": "G",
    "@article-journal @article-magazine @periodical": "J",
    "@article-newspaper": "N",
    f"@book @classic {BOOK_PART}": "M",
    "@dataset": "DS",
    "@map": "CM",
    "@paper-conference": "C",
    "@patent": "P",
    WEB: "EB",
    "@report": "R",
    "@software": "CP",
    "@standard": "S",
    "@thesis": "D",
}
MARK = Wrap("[", join("/", "code", {"medium": "medium", "online": Text("OL")}), "]")
BOOK_VOLUME: Layout = {f"@article @periodical {SERIAL_PART}": NOTHING, ELSE: "labelled-volume"}
OWN_VOLUME: Layout = {
    f"container-title @paper-conference {BOOK_PART}": NOTHING,
    ELSE: join(EM_SPACE, BOOK_VOLUME, "volume-title"),
}
ESTIMATED_YEAR = Wrap("[", "accessed-year", "]")
DOI = Wrap("DOI:", "DOI")


def _body_2015() -> Layout:
    """Return what stands between the creators and the URL."""
    number: Layout = {"@article @article-journal": NOTHING, ELSE: "number"}
    title = join("", join(": ", "title", join(EM_SPACE, OWN_VOLUME, number, {ARCHIVAL: "archive_location"})), MARK)
    year: Layout = {"circa": Wrap("[", "issued-year", "]"), "issued": "issued-year", ELSE: ESTIMATED_YEAR}
    accessed: Layout = {"online": Wrap("[", "accessed", "]")}
    issue = Wrap("(", "issue", ")")
    holder: Layout = {
        "publisher publisher-place": join(": ", "publisher-place", "publisher"),
        ELSE: join(": ", "archive-place", "archive"),
    }
    printed = "@book @chapter @paper-conference @periodical @thesis"
    imprint: Layout = {
        "@patent": "issued",
        f"{printed} archive archive-place publisher publisher-place page": join(": ", join(", ", holder, year), "page"),
        "online": {"day": Wrap("(", "issued", ")"), "issued": year},
        ELSE: year,
    }
    publication = join("", imprint, accessed)
    serial: Layout = {
        "@article-newspaper": join("", join(", ", "container-title", "issued"), Wrap("(", "page", ")")),
        ELSE: join(": ", join("", join(", ", "container-title", year, "volume"), issue), first("page", "number")),
    }
    container_title: Layout = {
        "container-title": join(": ", "container-title", BOOK_VOLUME),
        "@paper-conference": "event-title",
    }
    part = join("//", join(". ", title, "translators"), join(". ", "container-creators", container_title))
    return {
        "@periodical": join(". ", title, join("", join(", ", year, "volume"), issue), publication),
        SERIAL_PART: join(". ", title, join("", serial, accessed)),
        f"@patent @dataset @software {WEB}": join(". ", title, publication),
        f"container-title @paper-conference {BOOK_PART}": join(". ", part, "edition", publication),
        ELSE: join(". ", title, "translators", "edition", publication),
    }


def _body_2025() -> Layout:
    archived = f"{ARCHIVAL} archive"
    own_number: Layout = {"number": "number", archived: "archive_location"}
    number: Layout = {
        "@article @article-journal @standard": NOTHING,
        "@patent": {"call-number": "call-number", ELSE: own_number},
        ELSE: own_number,
    }
    title = join("", join(". ", join("：", "title", OWN_VOLUME, number), {"@map": "scale"}), MARK)
    issued: Layout = {
        "@report": {"publisher": "issued-year", ELSE: "issued"},
        f"@article-newspaper @patent {archived}": "issued",
        ELSE: "issued-year",
    }
    date: Layout = {"issued": issued, ELSE: ESTIMATED_YEAR}
    online_dates = join("", Wrap("（", "issued", "）"), Wrap("[", "accessed", "]"))
    imprint = join("：", join("，", join("：", "publisher-place", "publisher"), date), "page")
    publication: Layout = {
        "@article @dataset": "publisher",
        f"@book @classic @map @paper-conference @periodical @thesis {BOOK_PART} publisher": imprint,
        "@patent @report": join("：", date, "page"),
        archived: join("，", join("：", "archive-place", "archive"), date),
        "online CSTR": NOTHING,
        ELSE: imprint,
    }
    serial_date: Layout = {"volume issue": "issued-year", ELSE: first("available-date", "issued")}
    serial_issue = join("", join("，", "undotted-container-title", serial_date, "volume"), Wrap("（", "issue", "）"))
    serial: Layout = {
        "@article-newspaper": join("", join("，", "undotted-container-title", date), Wrap("（", "page", "）")),
        ELSE: join("：", serial_issue, first("page", "number")),
    }
    container: Layout = {
        "container-title": join(". ", "container-creators", join("：", "container-title", BOOK_VOLUME))
    }
    part = join("//", join(". ", title, "translators"), container)
    book = join(". ", title, "translators", "edition", publication)
    version = Wrap("V", "version")
    return {
        SERIAL_PART: join(". ", title, "translators", serial),
        WEB: join(". ", title, online_dates),
        f"container-title {BOOK_PART}": join(". ", part, "edition", publication),
        "@periodical": join(". ", title, "volume", publication),
        "@paper-conference": join("//", title, join("：", join("，", "event-title", date), "page")),
        "@standard": join(EM_SPACE, "number", title),
        "@article @dataset": join(". ", title, version, join("", publication, online_dates)),
        "@book @classic @map @patent @report publisher": join(". ", book, {"@map": "dimensions"}),
        archived: join(". ", title, publication),
        "online CSTR": join(". ", title, version, online_dates),
        ELSE: book,
    }


def _short_form() -> Layout:
    """Return the registry pipeline's layout. Types that a registry does not have are set as in 2015."""
    online_dates = join("", Wrap("(", "issued", ")"), Wrap("[", "accessed", "]"))
    trial_number: Layout = {"@article": NOTHING, ELSE: Wrap("(", "number-beside-title", ")")}
    body: Layout = {
        f"@article {WEB}": join(". ", join("", join(" ", "title", trial_number), MARK), online_dates),
        "@patent": join(". ", join("", "title", MARK), join(", ", "number", "issued")),
        ELSE: _body_2015(),
    }
    address: Layout = {"URL": "URL", "@article-journal online": Wrap("DOI: ", "DOI")}
    # The venue of a notice, a news item or a preprint stands in for absent authors.
    creators: Layout = {f"@article {WEB}": first("creators", "container-title", "publisher"), ELSE: "creators"}
    return join(" ", Wrap("", join(". ", creators, body), "."), address)


EDITION_2015 = Edition(
    layout=Wrap("", join(". ", "creators", _body_2015(), "URL", DOI), "."),
    type_codes={
        **TYPE_CODES,
        "@article @bill @collection @hearing @legal_case @legislation @personal_communication @regulation @treaty": "A",
        ELSE: "Z",
    },
    comma=", ",
    year_range="/",
    creators=("author", "composer", "illustrator", "director"),
    editors=("editor",),
    container_creators=("editor", "editorial-director", "collection-editor", "container-author"),
    upper_case_families=True,
    initials_hyphen=" ",
    english_volume=("Vol. {}", "Vols. {}"),
    chinese_volume="卷 {}",
)
EDITION_2025 = Edition(
    layout=Wrap(
        "",
        join(
            ". ",
            {"@standard": NOTHING, ELSE: "creators"},
            _body_2025(),
            "URL",
            {"CSTR": Wrap("CSTR:", "CSTR"), ELSE: DOI},
        ),
        ".",
    ),
    type_codes={**TYPE_CODES, "@article": "PP", f"{ARCHIVAL} archive": "A", "online CSTR": "EB", ELSE: "Z"},
    comma="，",
    year_range="—",
    creators=("composer", "author", "illustrator", "director", "host"),
    editors=("editor", "editorial-director", "compiler", "collection-editor"),
    container_creators=("container-author", "editor", "editorial-director", "compiler", "collection-editor"),
    upper_case_families=False,
    initials_hyphen="-",
    english_volume=("v.{}", "v.{}"),
    chinese_volume="第{}卷",
)
SHORT_FORM = replace(
    EDITION_2015,
    layout=_short_form(),
    type_codes={"@article": "EB", **EDITION_2015.type_codes},
    typographic=False,
    online_types=("article", "dataset", "post", "post-weblog", "software", "webpage"),
)
EDITIONS = {"gbt7714": SHORT_FORM, "gbt7714-2015": EDITION_2015, "gbt7714-2025": EDITION_2025}
