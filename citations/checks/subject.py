"""What every check is given."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from citations.evidence.ranking import Comparison
from citations.sources.pool import Pool
from citations.sources.source import Source


class Subject(NamedTuple):
    comparisons: Sequence[Comparison]  # one for each cited passage whose sources all have evidence
    pool: Pool
    cited: Set[Source]
