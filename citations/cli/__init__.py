"""The commands: arguments, files and exit statuses.

The entry points import nothing until they can answer Ctrl-C, since start-up is most of a run.
"""

import gc
import os
import sys
from importlib import import_module

INTERRUPTED = 130


def citations_command() -> None:
    _start("citations.cli.main")


def prepare_citations() -> None:
    _start("citations.cli.prepare")


def _start(module: str) -> None:
    # A run makes next to no garbage, and looking for it takes a tenth of start-up and a third of a large report's time.
    gc.disable()
    sys.unraisablehook = _unraisable
    try:
        import_module(module).main()
    except (KeyboardInterrupt, RuntimeError) as error:
        # Python 3.11 wraps an interrupt that arrives while a class is being made.
        if not isinstance(error, KeyboardInterrupt) and not isinstance(error.__cause__, KeyboardInterrupt):
            raise
        import signal

        signal.signal(signal.SIGINT, signal.SIG_DFL)  # another Ctrl-C ends the process without a word
        print("interrupted", file=sys.stderr)
        sys.exit(INTERRUPTED)


def _unraisable(unraisable: "sys.UnraisableHookArgs") -> None:
    """Ctrl-C in a callback, such as the importer's or the sanitiser's, would be printed and then ignored."""
    if unraisable.exc_type is KeyboardInterrupt:
        print("interrupted", file=sys.stderr, flush=True)
        os._exit(INTERRUPTED)
    sys.__unraisablehook__(unraisable)
