"""Measures a difficulty in a process of its own, so that keys are never kept waiting.

The process reads one request, and prints each batch's total as a line. It ends when its standard
input closes, which happens however the game ends.
"""

import asyncio
import json
import os
import pickle
import subprocess
import sys
from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import partial

from ggg_tui.play.difficulty import Difficulty, Encounter, measure
from ggg_tui.play.parallel import exit_after

LOWEST_PRIORITY = 19


async def measure_in_background(
    encounter: Encounter, so_far: Difficulty
) -> AsyncGenerator[Difficulty]:
    """Yield the totals of `measure` from another process.

    The generator ends if the process fails, and closing the generator ends the process.
    """
    process = _start()
    assert process.stdin
    assert process.stdout
    try:
        await asyncio.to_thread(process.stdin.write, pickle.dumps((encounter, so_far)))
        await asyncio.to_thread(process.stdin.flush)
        while line := await asyncio.to_thread(process.stdout.readline):
            yield Difficulty(*json.loads(line))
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
    encounter, so_far = pickle.load(sys.stdin.buffer)
    exit_after(partial(os.read, sys.stdin.fileno(), 1))
    for total in measure(encounter, so_far, jobs=1):
        print(json.dumps(total), flush=True)


if __name__ == "__main__":
    _serve()
