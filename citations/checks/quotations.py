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
            is_title = "".join(quotation.pieces) in titles
            if not is_title and not _is_in_cited(quotation, comparison):
                yield _unsupported(quotation, comparison.passage)


def _is_in_cited(quotation: Quotation, comparison: Comparison) -> bool:
    """A web page's title often has the site's name too, so a part of a cited title passes."""
    texts = [text for cited in comparison.evidence for text in (cited.wording, wording_of(cited.source.title))]
    return all(any(piece in text for text in texts) for piece in quotation.pieces)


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
