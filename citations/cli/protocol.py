"""The JSON that pipelines read: the result object and `citations.json`."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from citations.cli.job import Job, name_of
from citations.model import Citation, ClaimLeak, Diagnostic, Passage, Result, Severity
from citations.sources.pool import Pool

SCHEMA_VERSION = "2.1"
Json = dict[str, Any]


def to_json(value: Json, indent: int | None = None) -> bytes:
    # Half of a surrogate pair, from a file's name or a cut-off snippet, becomes the JSON escape for it.
    return (json.dumps(value, ensure_ascii=False, indent=indent) + "\n").encode("utf-8", "backslashreplace")


def listing(result: Result) -> Json:
    """Return what `citations.json` holds."""
    citations = [_citation(citation) for citation in result.citations]
    return {"schema_version": SCHEMA_VERSION, "total_citations": len(citations), "citations": citations}


def is_listing(content: bytes) -> bool:
    try:
        value = json.loads(content)
    except (ValueError, RecursionError):
        return False
    return isinstance(value, dict) and isinstance(value.get("citations"), list) and "total_citations" in value


def failure(message: str) -> Json:
    return {"success": False, "error": message}


def success(job: Job, result: Result, pool: Pool | None, listing_path: Path | None) -> Json:
    sources = pool.sources if pool else result.citations
    leakage = _leakage(result.claim_leaks)
    return {
        "success": True,
        "schema_version": SCHEMA_VERSION,
        "input_report": _absolute(name_of(job.reports[0])),
        "output_report": job.output and _absolute(job.output),
        "citations_path": listing_path and _absolute(listing_path),
        "total_citations": len(result.citations),
        "evidence_files_scanned": [_absolute(path) for path in job.sources],
        "sources_in_pool": len(sources),
        "deduped_aliases": sum(len(source.aliases) for source in sources),
        "render": {
            "l0_inserted": result.l0_inserted,
            "l0_already_present": result.l0_already_present,
            "toc_items": result.toc_items,
            "toc_inserted": result.toc_items > 0,
            "claim_id_leakage": leakage,
        },
        **_orphan_fields(result.diagnostics),
        **_leakage_fields(leakage),
        "verdict": result.verdict,
        "dialects": result.dialects,
        "diagnostics": _with_absolute_files([_diagnostic(diagnostic) for diagnostic in result.diagnostics]),
    }


def checked(job: Job, result: Result, pool: Pool | None) -> Json:
    """Return the result of `check`, which writes no file and has the passages too."""
    passages = _with_absolute_files([_passage(passage) for passage in result.passages])
    return success(job._replace(output=None), result, pool, listing_path=None) | {"passages": passages}


def _orphan_fields(diagnostics: Sequence[Diagnostic]) -> Json:
    """Controllers look at nothing else, so every error is listed, under its code if it has no key."""
    errors = (diagnostic for diagnostic in diagnostics if diagnostic.severity is Severity.ERROR)
    keys = list(dict.fromkeys(error.key or error.code for error in errors))
    if not keys:
        return {}
    warning = (
        "Do not deliver: orphan_citations lists what blocks the report. The errors in diagnostics say why and where."
    )
    return {"orphan_citations": keys, "warning": warning}


def _leakage(leaks: Sequence[ClaimLeak]) -> Json | None:
    if not leaks:
        return None
    return {
        "total_occurrences": sum(leak.occurrences for leak in leaks),
        "unique_claims": len(leaks),
        "resolved": [_leak(leak) | {"substituted_sources": leak.sources} for leak in leaks if leak.sources],
        "unresolved": [_leak(leak) for leak in leaks if not leak.sources],
    }


def _leak(leak: ClaimLeak) -> Json:
    return {"claim_id": leak.claim_id, "occurrences": leak.occurrences}


def _leakage_fields(leakage: Json | None) -> Json:
    if not leakage:
        return {}
    message = (
        f"Claim ids were cited in place of source ids: {len(leakage['resolved'])} repaired, "
        f"{len(leakage['unresolved'])} unresolved. The writer should cite [^source_id]."
    )
    return {"claim_id_leakage": leakage, "claim_id_leakage_message": message}


def _citation(citation: Citation) -> Json:
    return {name: getattr(citation, name) for name in ("index", "id", "url", "title", "quality", "aliases")}


def _diagnostic(diagnostic: Diagnostic) -> Json:
    return {name: value for name, value in vars(diagnostic).items() if value is not None}


def _passage(passage: Passage) -> Json:
    return passage._asdict() | {"evidence": [evidence._asdict() for evidence in passage.evidence]}


def _with_absolute_files(items: list[Json]) -> list[Json]:
    absolute = {file: _absolute(file) for file in {item["file"] for item in items}}
    return [item | {"file": absolute[item["file"]]} for item in items]


def _absolute(file: str | Path) -> str:
    is_no_file = str(file).startswith("<")  # such as <stdin>
    return str(file) if is_no_file else os.path.realpath(file)
