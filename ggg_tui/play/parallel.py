"""One job done many times over, on every core."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

from ggg_tui.memory import UNWATCHED, calm_the_collector

Item = TypeVar("Item")
Result = TypeVar("Result")
CHUNK = 4
_job: Callable[[Any], Any]


def cores() -> int:
    return os.cpu_count() or 1


def _take_on(job: Callable[[Any], Any]) -> None:
    # Sent once, so that its sheets stay the same objects and what is cached for them is found.
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    calm_the_collector(UNWATCHED)


def _do(item: Any) -> Any:
    return _job(item)


def in_parallel(
    job: Callable[[Item], Result], items: Sequence[Item], jobs: int | None = None
) -> Iterator[Result]:
    """The results come in the order of the items, however many processes there are."""
    jobs = min(len(items), jobs or cores())
    if jobs <= 1:
        yield from map(job, items)
        return
    pool = ProcessPoolExecutor(jobs, initializer=_take_on, initargs=(job,))
    try:
        chunk = max(1, min(CHUNK, len(items) // (8 * jobs)))
        # In batches, so that a million items are never all waiting in memory.
        for start in range(0, len(items), batch := 500 * jobs):
            yield from pool.map(_do, items[start : start + batch], chunksize=chunk)
        pool.shutdown()  # Left to close as Python exits, it sometimes prints a traceback.
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
