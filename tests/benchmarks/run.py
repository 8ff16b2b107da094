"""Print every ratio that docs/performance.md gives: python tests/benchmarks/run.py [GROUP]...

The two sides of a ratio are timed in turn, several times, and the best time of each counts.
"""

import compileall
import os
import shutil
import sys
import tempfile
from pathlib import Path

import reports
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from measuring import KB, MB, command, compare, megabytes, show, write

import citation_syntax
import citations
from citations.pandoc import find_pandoc
from citations.styles.catalog import STYLES
from citations.styles.csl.files import load_style

SIZES = {100 * KB: "100 KB", MB: "1 MB"}
VARIANTS = [(language, kind) for language in reports.LANGUAGES for kind in reports.KINDS]
CITATIONS, PREPARE = (str(Path(sys.executable).with_name(name)) for name in ("citations", "prepare-citations"))


def run_folder(name, size, language="zh", kind="prose", claims_each=1):
    write(f"{name}/stitched.md", reports.report(size, language, kind))
    write(f"{name}/sub_reports/d1.evidence.json", reports.evidence(reports.source_count(size), claims_each))
    return name


def prepare(folder):
    files = ["--report", f"{folder}/stitched.md", "--evidence", f"{folder}/sub_reports/d1.evidence.json"]
    return [PREPARE, *files, "--output", f"{folder}/report.md", "--toc"]


def pool_for(size):
    return citations.load_sources([reports.evidence(reports.source_count(size))])


def library():
    """render() with a table of contents, against a full markdown-it-py parse with tables and footnotes"""
    parser = MarkdownIt().enable("table").use(footnote_plugin)
    for size, label in SIZES.items():
        pool = pool_for(size)
        for variant in VARIANTS:
            text = reports.report(size, *variant)
            ours, theirs = (lambda t=text, p=pool: citations.render(t, p, toc=True)), (lambda t=text: parser.parse(t))
            compare(f"{label} {' '.join(variant)}", ours, theirs, 0.55, rounds=20 if size < MB else 3)


def _against_pandoc(limits, ours, *theirs):
    """`ours` takes a run folder. pandoc gets the same report in its own syntax, and the sources as CSL-JSON."""
    program = find_pandoc("the benchmark")
    for (size, label), limit in zip(SIZES.items(), limits, strict=False):
        for variant in VARIANTS:
            folder = run_folder("run", size, *variant)
            text, items = reports.for_pandoc(reports.report(size, *variant), reports.source_count(size))
            files = [write("pandoc.md", text), "--bibliography", write("pandoc.json", items)]
            other = command(program, "--citeproc", "--toc", "-s", *files, *theirs)
            compare(f"{label} {' '.join(variant)}", command(*ours(folder)), other, limit, 3 if size < MB else 1)


def _render(*options):
    return lambda folder: [CITATIONS, "render", folder, "--toc", *options]


def markdown():
    """prepare-citations against pandoc --citeproc --toc -t gfm"""
    _against_pandoc((0.25, 0.1), prepare, "-t", "gfm", "-o", "pandoc.out")


def page():
    """the page, with the evidence for each passage, against pandoc's HTML"""
    _against_pandoc((0.35, 0.25), _render("-o", "out.html"), "-o", "pandoc.html")


def word():
    """the Word file against pandoc's"""
    _against_pandoc((0.9,), _render("-o", "out.docx"), "-o", "pandoc.docx")


def apa():
    """--style apa against pandoc with that style"""
    style = write("apa.csl", load_style("apa", "en").xml.decode())
    _against_pandoc((1, 1), _render("--style", "apa"), "-t", "gfm", "--csl", style, "-o", "pandoc.out")


def dialects():
    """100 KB in each dialect, with its own references, against pandoc on the keyed report"""
    size, program = 100 * KB, find_pandoc("the benchmark")
    for language in reports.LANGUAGES:
        keyed, count = reports.report(size, language), reports.source_count(size)
        text, items = reports.for_pandoc(keyed, count)
        files = [write("pandoc.md", text), "--bibliography", write("pandoc.json", items), "-o", "pandoc.out"]
        theirs = command(program, "--citeproc", "--toc", "-s", "-t", "gfm", *files)
        for name, spell in reports.DIALECTS.items():
            ours = command(CITATIONS, "render", write("own.md", spell(keyed, count)), "--toc", "-o", "out.md")
            compare(f"{language} {name}", ours, theirs, rounds=3)


def zotero():
    """100 KB in pandoc's syntax that cites 100 entries of a BibTeX library of 2,000, against pandoc"""
    text, _ = reports.for_pandoc(reports.report(100 * KB), 100)
    paper, library = write("paper.md", text), write("library.bib", reports.bibtex(2_000))
    options = ["--citeproc", "--toc", "-s", "-t", "gfm", "--bibliography", library, "-o", "pandoc.out"]
    ours = command(CITATIONS, "render", paper, "-s", library, "--toc", "-o", "out.md")
    compare("2,000 entries", ours, command(find_pandoc("the benchmark"), paper, *options), rounds=3)


def check():
    """citations check against citations render, on a report of a real run's size"""
    folder = run_folder("run", 55 * KB, claims_each=3)
    compare("55 KB", command(CITATIONS, "check", folder), command(CITATIONS, "render", folder), 2, 15)


def _streamed(text, pool):
    def action():
        stream = citations.Stream(pool)
        for start in range(0, len(text), 4):
            stream.feed(text[start : start + 4])
        stream.close()

    return action


def stream():
    """a Stream fed four characters at a time, against one render()"""
    pool = pool_for(100 * KB)
    for variant in VARIANTS:
        text = reports.report(100 * KB, *variant)
        compare(f"100 KB {' '.join(variant)}", _streamed(text, pool), lambda t=text: citations.render(t, pool), 15)
    large, small = (_streamed(reports.report(size), pool_for(size)) for size in (MB, 100 * KB))
    compare("1 MB against 100 KB", large, small, 12, 3)


def startup():
    """prepare-citations against python -c "import click, json, markdown_it" """
    ours = command(*prepare(run_folder("run", 60 * KB, claims_each=5)))
    size = Path("run/sub_reports/d1.evidence.json").stat().st_size // KB
    compare(
        f"60 KB with {size} KB of evidence",
        ours,
        command(sys.executable, "-c", "import click, json, markdown_it"),
        1.4,
        30,
    )


def batch():
    """one batch against separate calls"""
    folders = [run_folder(f"batch/{n}", 60 * KB, claims_each=5) for n in range(200)]
    calls = [command(CITATIONS, "render", folder) for folder in folders]
    compare("200 run folders", command(CITATIONS, "render", *folders), lambda: [call() for call in calls], 0.1, 2)


def plugin():
    """a host with our plugin, against the same host with the footnote plugin and definitions"""
    size = 100 * KB
    ours = MarkdownIt().enable("table").use(citations.citations_plugin, sources=pool_for(size))
    theirs = MarkdownIt().enable("table").use(footnote_plugin)
    for variant in VARIANTS:
        text = reports.report(size, *variant)
        defined = reports.with_definitions(text, reports.source_count(size))
        compare(f"100 KB {' '.join(variant)}", lambda t=text: ours.render(t), lambda t=defined: theirs.render(t), 1, 15)


def _commands(size):
    folder, count = run_folder(f"size{size}", size), reports.source_count(size)
    text = reports.report(size, "zh")
    return {
        "prepare-citations": prepare(folder),
        "check": [CITATIONS, "check", folder],
        "page": [CITATIONS, "render", folder, "-o", "out.html"],
        "Word": [CITATIONS, "render", folder, "-o", "out.docx"],
        **{f"--style {name}": [CITATIONS, "render", folder, "--style", name] for name in ("ieee", "apa")},
        **{
            name: [CITATIONS, "render", write(f"{size} {name}.md", spell(text, count))]
            for name, spell in reports.DIALECTS.items()
        },
    }


def _growth(name, large, small, rounds):
    compare(f"{name}, time", command(*large), command(*small), 12, rounds)
    big, little = megabytes(*large), megabytes(*small)
    show(f"{name}, memory", f"{big:.0f} MB", f"{little:.0f} MB", big / little, 10)


def growth():
    """each command on 1 MB against itself on 100 KB"""
    large, small = _commands(MB), _commands(100 * KB)
    for name in large:
        _growth(name, large[name], small[name], rounds=2)
    huge = prepare(run_folder("huge", 10 * MB))
    _growth("prepare-citations, 10 MB against 1 MB", huge, large["prepare-citations"], rounds=2)
    show("10 MB, memory against the limit", f"{(peak := megabytes(*huge)):.0f} MB", "500 MB", peak / 500, 1)


def registry():
    """10,000 sources, all cited, against 1,000"""
    for count in (10_000, 1_000):
        write(f"{count}.jsonl", reports.registry(count))
        write(f"{count}.md", "".join(f"A claim.[src_{n:03}]\n\n" for n in range(1, count + 1)))

    def on_copy(count, *arguments, stdin=None):
        action = command(CITATIONS, "sources", *arguments, "copy.jsonl", stdin=stdin)
        return lambda: (shutil.copyfile(f"{count}.jsonl", "copy.jsonl"), action())

    for style in STYLES:
        large, small = (
            command(CITATIONS, "render", f"{n}.md", "-s", f"{n}.jsonl", "--style", style) for n in (10_000, 1_000)
        )
        compare(f"--style {style}", large, small, 12, 3)
    compare("sources dedupe", on_copy(10_000, "dedupe"), on_copy(1_000, "dedupe"), 12, 3)
    record = reports.registry(1).replace("site.example", "new.example").encode()
    compare("sources add", on_copy(10_000, "add", stdin=record), on_copy(1_000, "add", stdin=record), 12, 3)


_AGAINST_PANDOC = (markdown, page, word, apa, dialects, zotero)
GROUPS = (*_AGAINST_PANDOC, library, plugin, stream, check, startup, batch, growth, registry)


def main():
    groups = {group.__name__: group for group in GROUPS}
    if unknown := set(sys.argv[1:]) - groups.keys():
        sys.exit(f"unknown group {', '.join(sorted(unknown))}; choose from {', '.join(groups)}")
    # An installed package has its bytecode, and a checkout may not.
    for package in (citations, citation_syntax):
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    start = Path.cwd()
    for name in sys.argv[1:] or groups:
        print(f"\n{name}: {groups[name].__doc__.strip()}")
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            try:
                groups[name]()
            finally:
                os.chdir(start)


if __name__ == "__main__":
    main()
