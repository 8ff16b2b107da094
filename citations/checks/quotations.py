"""`unsupported_quote`: a long quotation that the evidence of the cited sources does not contain."""

from collections.abc import Iterator

from citations.checks.messages import ids_of, plain_words, words_up_to
from citations.checks.subject import Subject
from citations.evidence.passages import CitedPassage
from citations.evidence.quotations import Quotation, long_quotations, wording_of
from citations.evidence.ranking import Comparison
from citations.model import Diagnostic, Severity

_LONGEST_SHOWN = 80


def check_quotations(subject: Subject) -> Iterator[Diagnostic]:
    titles = {wording_of(record.title) for record in subject.pool.records}
    for comparison in subject.comparisons:
        for quotation in long_quotations(comparison.passage.prose):
            is_title = wording_of("".join(quotation.pieces)) in titles
            if not is_title and not all(_is_in_cited(piece, comparison) for piece in quotation.pieces):
                yield _unsupported(quotation, comparison.passage)


def _is_in_cited(piece: str, comparison: Comparison) -> bool:
    query, wording = comparison.index.matcher.query(piece), wording_of(piece)
    for evidence in comparison.evidence:
        # A web page's title often has the site's name too, so a part of a cited title passes.
        is_in_title = wording in wording_of(evidence.source.title)
        if is_in_title or evidence.wording.has(wording, near=evidence.shortlist.candidates(query)):
            return True
    return False


def _unsupported(quotation: Quotation, passage: CitedPassage) -> Diagnostic:
    quoted = plain_words(passage, quotation.start, quotation.end)
    if len(quoted) > _LONGEST_SHOWN:
        quoted = f"{quoted[:_LONGEST_SHOWN]}…"
    return Diagnostic(
        "unsupported_quote",
        Severity.WARNING,
        f"{quoted} is not in the evidence of {ids_of(passage.sources)}; "
        "use the source's own words, or remove the quotation marks",
        *passage.place_of(quotation.start),
        key=passage.sources[0].id,
        context=words_up_to(passage, quotation.end),
    )
