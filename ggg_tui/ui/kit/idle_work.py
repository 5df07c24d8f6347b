"""Work that is done in the pauses between keys, a step at a time."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress

# In seconds. The first lets the screen repaint, and the second lets a key in between steps.
FIRST_PAUSE, PAUSE = 0.015, 0.001


class IdleWork:
    """Runs steps that only save time later, so that any of them may be dropped."""

    def __init__(self) -> None:
        self._next: asyncio.TimerHandle | None = None

    def replace(self, steps: Iterator[None]) -> None:
        """Drop the steps that are left, and begin these."""
        self.cancel()
        self._next = asyncio.get_running_loop().call_later(FIRST_PAUSE, self._step, steps)

    def cancel(self) -> None:
        if self._next:
            self._next.cancel()

    def _step(self, steps: Iterator[None]) -> None:
        # It stops at the end or at an error. If the work is ever needed, it raises that again.
        with suppress(Exception):
            next(steps)
            self._next = asyncio.get_running_loop().call_later(PAUSE, self._step, steps)
