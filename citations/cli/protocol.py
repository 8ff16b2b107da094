"""The JSON that pipelines read: the result object and `citations.json`."""

import json
import os
from pathlib import Path
from typing import Any

from citations.cli.job import STDIN, Job
from citations.model import Diagnostic, Passage, Result, Severity
from citations.sources.pool import Pool

SCHEMA_VERSION = "2.1"


def to_json(value: Any, indent: int | None = None) -> bytes:
    # Half of a surrogate pair, from a file's name or a cut-off snippet, becomes the JSON escape for it.
    return (json.dumps(value, ensure_ascii=False, indent=indent) + "\n").encode("utf-8", "backslashreplace")


def manifest(result: Result) -> dict[str, Any]:
    citations = [{name: value for name, value in vars(c).items() if name != "record"} for c in result.citations]
    return {"schema_version": SCHEMA_VERSION, "total_citations": len(citations), "citations": citations}


def failure(message: str) -> dict[str, Any]:
    return {"success": False, "error": message}


def success(job: Job, result: Result, pool: Pool | None, listing: Path | None) -> dict[str, Any]:
    sources, leakage = pool.sources if pool else [], _leakage(result)
    files = {file: _absolute(file) for file in {diagnostic.file for diagnostic in result.diagnostics}}
    answer: dict[str, Any] = {
        "success": True,
        "schema_version": SCHEMA_VERSION,
        "input_report": "<stdin>" if job.reports[0] == STDIN else _absolute(job.reports[0]),
        "output_report": job.output and _absolute(job.output),
        "citations_path": listing and _absolute(listing),
        "total_citations": len(result.citations),
        "evidence_files_scanned": [_absolute(path) for path in job.sources],
        "sources_in_pool": len(sources) or len(result.citations),
        "deduped_aliases": sum(len(source.aliases) for source in sources or result.citations),
        "render": {
            "l0_inserted": result.l0_inserted,
            "l0_already_present": result.l0_already_present,
            "toc_items": result.toc_items,
            "toc_inserted": result.toc_items > 0,
            "claim_id_leakage": leakage,
        },
    }
    # Controllers look at nothing else, so every marker that blocks delivery is listed, whatever its code.
    blocking = (d.key for d in result.diagnostics if d.severity is Severity.ERROR and d.code != "bad_link")
    if orphans := list(dict.fromkeys(blocking)):
        answer["orphan_citations"] = orphans
        answer["warning"] = "Do not deliver: the keys in orphan_citations lead to no source and are left in the report."
    if leakage:
        answer["claim_id_leakage"] = leakage
        answer["claim_id_leakage_message"] = (
            f"Claim ids were cited in place of source ids: {len(leakage['resolved'])} repaired, "
            f"{len(leakage['unresolved'])} unresolved. The writer should cite [^source_id]."
        )
    diagnostics = [_diagnostic(diagnostic, files[diagnostic.file]) for diagnostic in result.diagnostics]
    answer |= {"verdict": result.verdict, "dialects": result.dialects, "diagnostics": diagnostics}
    if job.output is None:
        answer["passages"] = [_passage(passage) for passage in result.passages]
    return answer


def _passage(passage: Passage) -> dict[str, Any]:
    evidence = [item._asdict() for item in passage.evidence]
    return passage._asdict() | {"file": _absolute(passage.file), "evidence": evidence}


def _absolute(file: str | Path) -> str:
    return str(file) if str(file).startswith("<") else os.path.realpath(file)


def _diagnostic(diagnostic: Diagnostic, file: str) -> dict[str, Any]:
    return {name: value for name, value in vars(diagnostic).items() if value is not None} | {"file": file}


def _leakage(result: Result) -> dict[str, Any] | None:
    if not (leaks := result.claim_leaks):
        return None
    return {
        "total_occurrences": sum(leak.occurrences for leak in leaks),
        "unique_claims": len(leaks),
        "resolved": [
            {"claim_id": claim_id, "occurrences": count, "substituted_sources": sources}
            for claim_id, count, sources in leaks
            if sources
        ],
        "unresolved": [
            {"claim_id": claim_id, "occurrences": count} for claim_id, count, sources in leaks if not sources
        ],
    }
