"""Reading an evidence file: sources, and the claims that rest on them."""

from collections.abc import Mapping
from typing import Any

from citations.sources.privacy import printable_text
from citations.sources.readers.records import read_identified
from citations.sources.readers.source_file import SourceFile
from citations.sources.source import Claim, Format, Reading
from citations.sources.values import list_of, text_of


def read(file: SourceFile) -> Reading:
    records = file.records("sources")
    # Among records with ids, one without is a slip, and a stray [2] in the report must not pass for a citation of it.
    if any(isinstance(record, Mapping) and text_of(record.get("id")) for record, _ in records):
        reading = Reading.of(read_identified(record, Format.EVIDENCE, place) for record, place in records)
    else:
        from citations.sources.readers.record_lists import read_list

        reading = read_list(records)
    claims = (_claim(claim, file.name) for claim in list_of(file.json.get("claims")) if isinstance(claim, dict))
    return reading._replace(claims=tuple(claims))


def _claim(claim: Mapping[str, Any], file: str) -> Claim:
    support = [item for item in list_of(claim.get("evidence")) if isinstance(item, dict) and item.get("source_id")]
    return Claim(
        text_of(claim.get("id")),
        tuple(text_of(item["source_id"]) for item in support),
        printable_text(text_of(claim.get("text"))),
        tuple(printable_text(text_of(item.get("snippet"))) for item in support),
        file,
    )
