"""Many run folders at once, on every core."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import parent_process
from pathlib import Path
from threading import Thread

from citations.cli.running import Outcome
from citations.model import CitationsError

_MOST_WORKERS = 61  # Windows allows no more


def run_batch(work: Callable[[Path], Outcome], folders: Sequence[Path]) -> Generator[Outcome, None, None]:
    """Yield each folder's outcome, in the order given. Closing the generator drops the folders not yet handed out."""
    workers = min(_cores(), len(folders), _MOST_WORKERS)
    pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    gc.freeze()  # or a forked worker would copy every page that its collector looks at
    try:
        with _interrupts_held():
            outcomes = pool.map(work, folders)
        yield from _with_progress(outcomes, len(folders))
    except BrokenProcessPool as error:
        raise CitationsError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that Ctrl-C hits before it is set up would print a traceback.

    A handler does not outlive the start of a new Python, but both of these settings pass on to a child process.
    """
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})  # a Ctrl-C of meanwhile arrives now


def _start_worker() -> None:
    # On Ctrl-C a worker finishes the folders in hand, so that their files agree.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """The workers of a command that was killed would otherwise wait for work for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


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
