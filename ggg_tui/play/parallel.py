"""Runs one function over many items, in a process for each core."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import parent_process
from threading import Thread
from typing import Any, TypeVar

from ggg_tui.common.memory import UNWATCHED, tune_gc

Item = TypeVar("Item")
Result = TypeVar("Result")
CHUNK = 4
MOST_ON_WINDOWS = 61  # Windows cannot wait for more processes at once.
_job: Callable[[Any], Any]


def worker_count(wanted: int | None, items: int) -> int:
    """How many processes to start: one for each core by default, and none that would be idle."""
    count = min(items, wanted or os.cpu_count() or 1)
    return min(count, MOST_ON_WINDOWS) if sys.platform == "win32" else count


def exit_after(wait: Callable[[], object]) -> None:
    """End this process as soon as `wait` returns, whatever else it is doing."""

    def watch() -> None:
        wait()
        os._exit(1)

    Thread(target=watch, daemon=True).start()


def _start_worker(job: Callable[[Any], Any]) -> None:
    # The job is sent once, so that its sheets stay the same objects and their caches are hit.
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := parent_process():  # A killed parent cannot tell its workers to stop.
        exit_after(parent.join)
    tune_gc(UNWATCHED)


def _run_job(item: Any) -> Any:
    return _job(item)


@contextmanager
def worker_pool(
    job: Callable[[Item], Result], jobs: int
) -> Iterator[Callable[[Sequence[Item]], Iterator[Result]]]:
    """A function that maps `job` over items, in processes that keep their caches between calls.

    Whichever process does the work collects its garbage rarely, so a screen must not call this.
    """
    if jobs <= 1:
        tune_gc(UNWATCHED)
        yield lambda items: map(job, items)
        return
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(job,))

    def results(items: Sequence[Item]) -> Iterator[Result]:
        # Small in a short run, so that no process waits long for another's last chunk.
        chunk = max(1, min(CHUNK, len(items) // (32 * jobs)))
        # In batches, so that a million items are never all waiting in memory.
        for start in range(0, len(items), batch := 500 * jobs):
            yield from pool.map(_run_job, items[start : start + batch], chunksize=chunk)

    try:
        yield results
        pool.shutdown()  # A pool that closes as Python exits sometimes prints a traceback.
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def in_parallel(
    job: Callable[[Item], Result], items: Sequence[Item], jobs: int | None = None
) -> Iterator[Result]:
    """Yield `job(item)` for each item, in order, from a `worker_pool` of up to `jobs` processes."""
    with worker_pool(job, worker_count(jobs, len(items))) as results:
        yield from results(items)
