import html
import re
import subprocess
import sys
from pathlib import Path

import cmarkgfm
from cmarkgfm.cmark import Options

from citations import load_sources

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
SOURCES = FIXTURES / "sources.json"
POOL = load_sources([SOURCES])
CITATIONS = [sys.executable, "-m", "citations"]
PREPARE = [sys.executable, str(ROOT / "docs" / "skill" / "scripts" / "prepare_citations.py")]


def run(*command, stdin=b"", **options):
    """Run a command as a user would. No input may end in a traceback."""
    done = subprocess.run([str(part) for part in command], input=stdin, capture_output=True, check=False, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
    assert "Traceback" not in done.stderr, done.stderr
    return done


def github(markdown, raw_html=True):
    """Return the HTML that GitHub's parser makes."""
    options = Options.CMARK_OPT_FOOTNOTES | (Options.CMARK_OPT_UNSAFE if raw_html else 0)
    return cmarkgfm.markdown_to_html_with_extensions(markdown, options, ["table", "autolink", "strikethrough"])


def visible(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page)).strip()
