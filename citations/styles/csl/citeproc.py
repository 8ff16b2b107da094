"""One run of pandoc's citeproc."""

import json
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from citations.pandoc import run_pandoc
from citations.sources.source import Source
from citations.styles.csl.files import CslStyle
from citations.styles.csl.reading import Entry, entry_of, spans_of
from citations.styles.csl.writing import Cluster, Node, document
from citations.styles.spans import Span


class Formatted(NamedTuple):
    citations: list[list[Span]]  # one for each cluster
    entries: list[Entry]  # in the style's own order


def cited_in(clusters: Sequence[Cluster]) -> list[Source]:
    return list(dict.fromkeys(cite.source for cluster in clusters for cite in cluster))


def run_citeproc(style: CslStyle, clusters: Sequence[Cluster]) -> Formatted:
    keys = {source: f"s{number}" for number, source in enumerate(cited_in(clusters))}
    blocks = _processed(style, document(style, clusters, keys))
    paragraphs, bibliographies = blocks[: len(clusters)], blocks[len(clusters) :]
    sources = {f"ref-{key}": source for source, key in keys.items()}
    divisions = [entry["c"] for bibliography in bibliographies for entry in bibliography["c"][1]]
    printed = {sources[attributes[0]]: content[0]["c"] for attributes, content in divisions if content}
    # Some styles list no personal communications, yet every citation needs an entry to lead to.
    printed |= {source: [] for source in keys if source not in printed}
    return Formatted(
        [spans_of(paragraph["c"]) for paragraph in paragraphs],
        [entry_of(source, inlines) for source, inlines in printed.items()],
    )


def _processed(style: CslStyle, tree: Node) -> list[Node]:
    with TemporaryDirectory() as folder:
        # A copy, since pandoc takes some file names for URLs.
        path = Path(folder, "style.csl")
        path.write_bytes(style.xml)
        arguments = ["--from=json", "--to=json", "--citeproc", f"--csl={path}"]
        output = run_pandoc(arguments, json.dumps(tree, ensure_ascii=False), f"the style {style.name}")
    return list(json.loads(output)["blocks"])
