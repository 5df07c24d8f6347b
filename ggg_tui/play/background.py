"""Runs a generator in a process of its own, so that keys are never kept waiting.

The process reads one request, and sends back each value as a pickle. It ends when its standard
input closes, which happens however the game ends.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TypeVar

from ggg_tui.play.parallel import exit_after

T = TypeVar("T")
LOWEST_PRIORITY = 19


async def in_background(generate: Callable[..., Iterator[T]], *args: object) -> AsyncGenerator[T]:
    """Yield the values of `generate(*args)` from another process.

    The generator ends if the process fails, and closing the generator ends the process.
    """
    process = _start()
    assert process.stdin
    assert process.stdout
    try:
        await asyncio.to_thread(process.stdin.write, pickle.dumps((generate, args)))
        await asyncio.to_thread(process.stdin.flush)
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield await asyncio.to_thread(pickle.load, process.stdout)
    finally:
        process.kill()
        # In a thread: on a busy machine, a process of low priority is slow even to end.
        asyncio.get_running_loop().run_in_executor(None, _reap, process)


def _start() -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        # -P keeps the current folder off the path, so the worker imports what this process does.
        [sys.executable, "-P", "-m", __name__],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # Only Windows has it.
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, LOWEST_PRIORITY)
    return process


def _reap(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:  # Leaving the block closes its pipes.
        process.wait()


def _serve() -> None:
    generate, args = pickle.load(sys.stdin.buffer)
    exit_after(partial(os.read, sys.stdin.fileno(), 1))
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr  # An add-on's `print` must not get in.
    for value in generate(*args):
        pickle.dump(value, pipe)
        pipe.flush()


if __name__ == "__main__":
    _serve()
