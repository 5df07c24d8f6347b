"""Work that could not be written to disk. It is held in memory, and tried again on leaving."""

from __future__ import annotations

import sys
from contextlib import suppress

from ggg_tui.common.errors import USER_ERRORS, InputError, as_input_error
from ggg_tui.common.names import printable
from ggg_tui.data.files import WriteError

pending: list[Saver] = []  # The savers whose last write failed, or has been put off.


class Saver:
    """Keeps one thing on disk. A failed write sets `error` and raises nothing."""

    what = ""  # What it saves, worded as the subject of a sentence.
    error: str | None = None

    def write(self) -> None:
        raise NotImplementedError

    def flush(self) -> None:
        try:
            self.write()
        except USER_ERRORS as error:
            self.error = _cause(error)
            self.postpone()
        else:
            self.error = None
            self.discard()

    def postpone(self) -> None:
        """Note that a write is due, so that it is made before the game ends."""
        if self not in pending:
            pending.append(self)

    def catch_up(self) -> None:
        """Make the write that is due, if there is one."""
        if self in pending:
            self.flush()

    def discard(self) -> None:
        """Stop trying again, until there is more to write."""
        if self in pending:
            pending.remove(self)

    @property
    def warning(self) -> str:
        return f"{self.what} is NOT SAVED. {self.error}" if self.error else ""


def _cause(error: InputError | OSError | UnicodeEncodeError) -> str:
    """The error's message with the cause before the path, which a narrow screen may cut off."""
    if isinstance(error, WriteError):
        return printable(f"{error.cause[0].upper()}{error.cause[1:]}: {error.path}")
    return printable(str(as_input_error(error)))


def retry() -> list[Saver]:
    """Try every failed write again, and return those that still fail."""
    for saver in list(pending):
        saver.flush()
    return list(pending)


def retry_at_exit() -> None:
    """Try every failed write once more as the game ends, and print a warning for each loss."""
    for saver in retry():
        with suppress(OSError):  # The terminal may be gone.
            print(saver.warning, file=sys.stderr)
