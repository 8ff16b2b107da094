"""Each case is a short draft whose result changes if some condition of the rules does. They guard against accidents.

The drafts were spliced from the lines of other tests, and the results are recorded ones: after a change that is meant,
rewrite them with --update-fixtures and read the difference.
"""

import json

from corner_cases import outcome
from helpers import FIXTURES

FILE = FIXTURES / "corner-cases.jsonl"


def test_corner_cases(request):
    cases = [json.loads(line) for line in FILE.read_bytes().splitlines()]
    current = [case | {"expected": outcome(case)} for case in cases]
    if request.config.getoption("--update-fixtures"):
        FILE.write_bytes("".join(json.dumps(case, ensure_ascii=False) + "\n" for case in current).encode())
        return
    assert cases
    for recorded, now in zip(cases, current, strict=True):
        assert now["expected"] == recorded["expected"], recorded["chapters"]
