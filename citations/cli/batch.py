"""Many run folders at once, on every core."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from multiprocessing import parent_process
from pathlib import Path
from threading import Thread

from citations.cli.running import Outcome
from citations.model import CitationsError


def run_batch(work: Callable[[Path], Outcome], folders: Sequence[Path]) -> Generator[Outcome, None, None]:
    """Yield each folder's outcome, in the order given. Closing the generator drops the folders not yet handed out."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, len(folders), 61)  # Windows allows no more
    pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    gc.freeze()
    try:
        with _interrupt_deferred():
            outcomes = pool.map(partial(_collecting, work), folders)
        yield from _with_progress(outcomes, len(folders))
    except BrokenProcessPool as error:
        raise CitationsError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupt_deferred() -> Iterator[None]:
    """A worker that is hit before it is set up would print a traceback."""
    interrupts: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if interrupts:
        signal.raise_signal(signal.SIGINT)


def _start_worker() -> None:
    # On Ctrl-C a worker finishes the folders in hand, so that their files agree.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """The workers of a command that was killed would otherwise wait for work for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _collecting(work: Callable[[Path], Outcome], folder: Path) -> Outcome:
    try:
        return work(folder)
    finally:
        gc.collect(0)  # the command runs with the collector off


def _with_progress(outcomes: Iterable[Outcome], total: int) -> Iterator[Outcome]:
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield from outcomes
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task("Folders", total=total)
        for outcome in outcomes:
            progress.advance(task)
            progress.stop()  # the bar steps aside while the caller prints
            yield outcome
            progress.start()
