"""Work that is done in the pauses between keys, a step at a time."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from time import monotonic

# In seconds. The first lets the screen repaint, and the second lets a key in between steps.
FIRST_PAUSE, PAUSE = 0.015, 0.001
QUIET = 0.1  # The seconds after a key in which no long step begins, since another key may follow.


class IdleWork:
    """Runs steps that only save time later, so that any of them may be dropped."""

    def __init__(self) -> None:
        self._next: asyncio.TimerHandle | None = None
        self._quiet_at = 0.0

    def give_way(self) -> None:
        """Drop the steps that are left and hold back `pause`, because there is input."""
        self.cancel()
        self._quiet_at = monotonic() + QUIET

    async def pause(self) -> None:
        """Wait between the steps of work that cannot be dropped, until no key is being handled."""
        await asyncio.sleep(PAUSE)
        while (wait := self._quiet_at - monotonic()) > 0:
            await asyncio.sleep(wait)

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
