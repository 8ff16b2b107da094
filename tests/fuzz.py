"""Feed the property tests from a coverage-guided fuzzer: python tests/fuzz.py TARGET [-max_total_time=180]

It needs atheris. A find is printed, and belongs in fixtures/ once it is fixed.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris
from hypothesis.errors import UnsatisfiedAssumption

# What the product imports on first use is imported here, to be instrumented too.
with atheris.instrument_imports(include=["citations", "citation_syntax", "markdown_it"]):
    import citations.sources.bibtex
    import citations.sources.csl_json
    import drafts
    import test_damaged_sources as sources
    import test_properties as properties

    import citations.styles.gbt7714

_SYNTAX = [*drafts.WORDS, *drafts.INLINE, *drafts.OPENERS, *(f"\n{line}\n" for line in drafts.LINES), "\n\n", "\r\n"]
_MARKERS = [*_SYNTAX, *drafts.MARKERS, *drafts.MARKERS]
REPORTS = {
    "markers": (_MARKERS, [properties.test_code_is_never_changed, properties.test_a_second_run_changes_nothing]),
    "spans": (
        [*_MARKERS, *drafts.DEFINITIONS, "\0", "\r", "[^ash,\n", "^fir]"],
        [
            properties.test_the_narrow_parse_finds_what_the_full_one_does,
            properties.test_every_marker_is_found_in_the_input,
        ],
    ),
    "references": ([*_SYNTAX, *drafts.REFERENCES * 2], [properties.test_own_references_lose_no_word]),
}


def check(test, case):
    try:
        with suppress(UnsatisfiedAssumption, citations.CitationsError):
            test.hypothesis.inner_test(case)
    except Exception:
        print(f"{test.__name__} fails on {case!r}", file=sys.stderr)
        raise


def fuzz_report(pieces, tests, data):
    """Each byte picks a piece of syntax, since random characters would seldom spell a marker."""
    for test in tests:
        check(test, "".join(pieces[byte % len(pieces)] for byte in data[:60]))


def fuzz_reader(file, data):
    check(sources.test_a_damaged_file_gives_diagnostics_or_plain_entries, (file, data.decode(errors="replace")))


def main():
    program, target, *flags = sys.argv if sys.argv[1:] else [*sys.argv, ""]
    if target not in REPORTS | sources.SAMPLES:
        sys.exit(f"name a target: {', '.join(REPORTS | sources.SAMPLES)}")
    with tempfile.TemporaryDirectory() as corpus:
        arguments = [program, f"-artifact_prefix={corpus}/", "-timeout=10", *flags, corpus]
        if target in REPORTS:
            atheris.Setup([*arguments, "-max_len=60"], lambda data: fuzz_report(*REPORTS[target], data))
        else:
            Path(corpus, target).write_text(sources.SAMPLES[target], encoding="utf-8")
            atheris.Setup(arguments, lambda data: fuzz_reader(target, data))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
