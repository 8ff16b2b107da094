"""Print every ratio that docs/performance.md gives: python tests/benchmarks/run.py [GROUP]...

The two sides of a ratio are timed in turn, several times, and the best time of each counts.
"""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import reports
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

import citation_syntax
import citations
from citations.pandoc import find_pandoc
from citations.styles.catalog import STYLES

KB, MB = 10**3, 10**6
SIZES = {100 * KB: "100 KB", MB: "1 MB"}
VARIANTS = [(language, kind) for language in reports.LANGUAGES for kind in reports.KINDS]
CITATIONS, PREPARE = (str(Path(sys.executable).with_name(name)) for name in ("citations", "prepare-citations"))
# A child's peak memory counts from that of the process that forks it, so a small process in between does the forking.
MEASURE = "import os,subprocess as s,sys; p=s.Popen(sys.argv[1:],stdout=-3,stderr=-3); print(os.wait4(p.pid,0)[2][2])"


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def compare(name, ours, theirs, limit=None, rounds=5):
    mine, other = map(min, zip(*((seconds(ours), seconds(theirs)) for _ in range(rounds)), strict=True))
    show(name, f"{mine * 1000:.0f} ms", f"{other * 1000:.0f} ms", mine / other, limit)


def show(name, mine, other, ratio, limit):
    goal = "" if limit is None else f"at most {limit:g}" + ("" if ratio <= limit else "  MISSED")
    print(f"{name:<52}{mine:>10}{other:>10}{ratio:>8.2f}  {goal}", flush=True)


def command(*arguments, stdin=None):
    def action():
        done = subprocess.run([str(part) for part in arguments], input=stdin, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode()

    return action


def megabytes(*arguments):
    peak = subprocess.run([sys.executable, "-c", MEASURE, *map(str, arguments)], capture_output=True, check=True)
    return int(peak.stdout) / (MB if sys.platform == "darwin" else KB)


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False, indent=2)
    Path(name).write_text(text, encoding="utf-8")
    return name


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
            compare(f"{label} {' '.join(variant)}", ours, theirs, 0.4, rounds=20 if size < MB else 3)


def pandoc():
    """prepare-citations against pandoc --citeproc --toc -t gfm"""
    program = find_pandoc("the benchmark")
    for (size, label), limit in zip(SIZES.items(), (0.25, 0.1), strict=True):
        for variant in VARIANTS:
            folder = run_folder("run", size, *variant)
            text, items = reports.for_pandoc(reports.report(size, *variant), reports.source_count(size))
            files = [write("pandoc.md", text), "--bibliography", write("pandoc.json", items), "-o", "pandoc.out"]
            theirs = command(program, "--citeproc", "--toc", "-s", "-t", "gfm", *files)
            compare(f"{label} {' '.join(variant)}", command(*prepare(folder)), theirs, limit, 3 if size < MB else 1)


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
        "own definitions": [CITATIONS, "render", write(f"{size}a.md", reports.with_definitions(text, count))],
        "own numbered list": [CITATIONS, "render", write(f"{size}b.md", reports.with_numbered_list(text, count))],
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


def main():
    groups = {group.__name__: group for group in (library, pandoc, startup, batch, plugin, growth, registry)}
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
