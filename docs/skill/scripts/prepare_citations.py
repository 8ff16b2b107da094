"""Runs `prepare-citations` under the name that the pipeline's controller calls."""

import json
import sys

try:
    from citations.cli import prepare_citations

    prepare_citations()
except ImportError as error:
    message = (
        f"markdown-citations is not installed for {sys.executable} ({error}). It needs Python 3.11 or later. "
        f"Run: {sys.executable} -m pip install PATH, where PATH is a checkout of that project, or git+ and its URL. "
        "The package named citations on PyPI is unrelated."
    )
    print(json.dumps({"success": False, "error": message}))
    sys.exit(1)
