"""Spreads the reading of many files over the processor's cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from typing import Any, TypeVar

from correctionloop.garbage import collect_seldom

Result = TypeVar("Result")
# More would only wait for the one process that stores, and each costs memory.
MOST_WORKERS = 4
# Enough that the workers go on while a batch is stored, or while one of them has a long file.
AHEAD = 128


def in_parallel(work: Callable[..., Result], jobs: Iterable[tuple[Any, ...]]) -> Iterator[Result]:
    """The results in the jobs' order, with only a few held at a time. The work begins at once."""
    results = _started(work, iter(jobs), min(os.cpu_count() or 1, MOST_WORKERS))
    next(results)
    return results


def _started(work: Callable[..., Any], jobs: Iterator[tuple[Any, ...]], workers: int) -> Iterator[Any]:
    """Yields once when the workers have begun, and then each result."""
    # Not fork: a child must not inherit the database connection, the capture lock or the progress bar's thread.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), initializer=_start_worker)
    try:
        waiting = deque(pool.submit(work, *job) for job in islice(jobs, AHEAD))
        yield None
        while waiting:
            waiting.extend(pool.submit(work, *job) for job in islice(jobs, 1))
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    collect_seldom()
    # The parent has the most to do, and should not wait for a core.
    if hasattr(os, "nice"):
        os.nice(10)
    _follow_parent()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
