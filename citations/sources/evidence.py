"""Reading an evidence file: sources, and the claims that rest on them."""

from collections.abc import Iterable, Mapping
from typing import Any

from citations.model import Place
from citations.sources.records import list_of, read_records, text_of
from citations.sources.source import Claim, Format, Reading


def read_evidence(evidence: Mapping[str, Any], file: str, places: Iterable[Place]) -> Reading:
    reading = read_records(zip(evidence["sources"], places, strict=False), Format.EVIDENCE)
    claims = (_claim(claim, file) for claim in list_of(evidence.get("claims")) if isinstance(claim, dict))
    return reading._replace(claims=tuple(claims))


def _claim(claim: Mapping[str, Any], file: str) -> Claim:
    support = [item for item in list_of(claim.get("evidence")) if isinstance(item, dict) and item.get("source_id")]
    return Claim(
        text_of(claim.get("id")),
        tuple(text_of(item["source_id"]) for item in support),
        text_of(claim.get("text")),
        tuple(text_of(item.get("snippet")) for item in support),
        file,
    )
