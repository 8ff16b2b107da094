"""What every check is given."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from citations.evidence.ranking import Comparison
from citations.sources.pool import Pool
from citations.sources.source import Source


@dataclass(frozen=True)
class Subject:
    comparisons: Sequence[Comparison]  # one for each cited passage
    pool: Pool
    cited: Set[Source]
