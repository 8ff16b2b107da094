"""Feed the property tests from a coverage-guided fuzzer: python tests/fuzz.py TARGET [-max_total_time=180]

It needs atheris. A find is printed, and belongs in fixtures/ once it is fixed.
"""

import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

# What the product imports on first use is imported here, to be instrumented too.
with atheris.instrument_imports(include=["citations", "citation_syntax", "markdown_it"]):
    import drafts
    import test_damaged_sources as sources
    import test_plugin_properties as in_hosts
    import test_properties as properties
    import test_stream as streaming
    from helpers import POOL

    import citations.sources.readers.bibtex.items
    import citations.sources.readers.csl_json
    import citations.styles.gbt7714

# Three things are left out, after which cmark-gfm and markdown-it disagree on the blocks: a table's rule that fits no
# head, a link definition right above a table, and a lazy line that holds only a tag.
_LINES = [f"\n{line}\n" + "\n" * line.startswith("[ref]") for line in drafts.LINES if line != "|-|-|"]
_INLINE = [piece + "word" * piece.endswith(("b>", "code>")) for piece in drafts.INLINE]
_SYNTAX = [*drafts.WORDS, *_INLINE, *drafts.OPENERS, *_LINES, "\n\n", "\r\n"]
_LONGEST = 40


def check(test, *arguments):
    try:
        with suppress(citations.CitationsError):
            test.hypothesis.inner_test(*arguments)
    except Exception:
        print(f"{test.__name__} fails on {arguments[0]!r}", file=sys.stderr)
        raise


def markers(text):
    check(properties.test_code_is_never_changed, text, POOL)
    check(properties.test_a_second_run_changes_nothing, text, False)


def dialects(text):
    check(properties.test_code_is_never_changed, drafts.with_own_list(text), None)
    check(properties.test_every_marker_is_found_in_the_input, text)


def lists(text):
    # Against CommonMark, cmark-gfm keeps the spaces that open a lazy line in a code span.
    report = re.sub(r"\n {1,2}(?=\S)", "\n", drafts.with_own_list("") + text)
    check(properties.test_code_is_never_changed, report, None)
    check(properties.test_own_references_lose_no_word, report)


def removals(text):
    check(properties.test_removing_a_marker_changes_no_structure, text)


def hosts(text):
    check(in_hosts.test_no_slot_reaches_a_host, text, POOL)


def stream(text):
    keyed = streaming.without_definitions(text)
    for sizes in ([1], [3, 7]):
        check(streaming.test_however_keyed_text_is_cut_the_pieces_join_to_a_render, keyed, sizes, {})


# Each target's checks, and what its reports are made of besides Markdown's syntax.
REPORTS = {
    "markers": (markers, drafts.MARKERS * 2),
    "dialects": (dialects, [*drafts.DIALECTS * 2, *drafts.MARKERS, "\0", "\r", "[^ash,\n", "^fir]"]),
    "lists": (lists, drafts.REFERENCES * 2),
    "removals": (removals, drafts.DEAD * 4),
    "hosts": (hosts, [*drafts.MARKERS, *drafts.DIALECTS, *drafts.DEFINITIONS, *in_hosts.HOST_SYNTAX]),
    "stream": (stream, [*drafts.MARKERS * 2, "[^ghost]", *streaming.THINKING]),
}


def fuzz_report(checks, citing, data):
    """Each byte picks a piece of syntax, since random characters would seldom spell a marker."""
    pieces = [*_SYNTAX, *citing]
    checks("".join(pieces[byte % len(pieces)] for byte in data))


def fuzz_reader(file, data):
    check(sources.test_a_damaged_file_gives_diagnostics_or_plain_entries, (file, data.decode(errors="replace")))


def main():
    program, target, *flags = sys.argv if sys.argv[1:] else [*sys.argv, ""]
    if target not in REPORTS | sources.SAMPLES:
        sys.exit(f"name a target: {', '.join(REPORTS | sources.SAMPLES)}")
    with tempfile.TemporaryDirectory() as corpus:
        arguments = [program, f"-artifact_prefix={corpus}/", "-timeout=10", *flags, corpus]
        if target in REPORTS:
            atheris.Setup([*arguments, f"-max_len={_LONGEST}"], lambda data: fuzz_report(*REPORTS[target], data))
        else:
            Path(corpus, target).write_text(sources.SAMPLES[target], encoding="utf-8")
            atheris.Setup(arguments, lambda data: fuzz_reader(target, data))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
