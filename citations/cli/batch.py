"""Many run folders at once, on every core."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path

from citations.cli.running import Outcome
from citations.model import CitationsError


def run_batch(work: Callable[[Path], Outcome], folders: Sequence[Path]) -> Iterator[Outcome]:
    """Yield each folder's outcome, in the order given."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # On Ctrl-C a worker finishes the folder in hand, so that its files are whole, and takes no other.
    workers = min(cores, len(folders), 61)  # Windows allows no more
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    gc.freeze()
    try:
        yield from _with_progress(pool.map(partial(_collecting, work), folders), len(folders))
    except BrokenProcessPool as error:
        raise CitationsError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _collecting(work: Callable[[Path], Outcome], folder: Path) -> Outcome:
    try:
        return work(folder)
    finally:
        gc.collect(0)  # the command runs with the collector off


def _with_progress(outcomes: Iterable[Outcome], total: int) -> Iterator[Outcome]:
    if not sys.stderr.isatty():
        yield from outcomes
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = progress.add_task("Folders", total=total)
    for outcome in outcomes:
        # The bar steps aside while the caller prints.
        progress.stop()
        yield outcome
        progress.advance(task)
        progress.start()
    progress.stop()
