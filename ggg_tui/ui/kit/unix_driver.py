"""Textual's driver for Unix terminals, made to use the locale and to survive a hang-up."""

import codecs
import os
import signal
import sys
from contextlib import suppress
from copy import copy
from select import select
from threading import Event, Thread
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

_STDOUT = 1
_POLL = 0.1  # The seconds between checks that the game is still running.


class UnixDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.app = app
        self.encoding = sys.stdin.encoding

    def write(self, data: str) -> None:
        """Draw on standard output. Textual draws on standard error, which may go to a log."""
        rest = data.encode(self.encoding, "replace")
        with suppress(OSError):  # The terminal has closed.
            while rest:
                rest = rest[os.write(_STDOUT, rest) :]

    def run_input_thread(self) -> None:
        """Pass input through a pipe to Textual's parser, which takes only valid UTF-8."""
        parser = copy(self)
        parser.process_message = self.process_message  # type: ignore[method-assign]
        parser.exit_event = Event()
        parser.fileno, pipe = os.pipe()
        thread = Thread(target=_parse, args=[parser], daemon=True)
        thread.start()
        decoder = codecs.getincrementaldecoder(self.encoding)("ignore")
        try:
            while not self.exit_event.is_set():
                if select([self.fileno], [], [], _POLL)[0]:
                    if not (typed := os.read(self.fileno, 4096)):
                        raise EOFError
                    os.write(pipe, decoder.decode(typed).encode())
        except (EOFError, OSError):  # The terminal has closed, perhaps with no SIGHUP.
            self.app.call_later(self.app.exit, return_code=128 + signal.SIGHUP)
        parser.exit_event.set()
        os.close(pipe)
        thread.join()


def _parse(parser: LinuxDriver) -> None:
    while not parser.exit_event.is_set():
        with suppress(ValueError, OverflowError):  # An escape sequence that names no key.
            LinuxDriver.run_input_thread(parser)
    os.close(parser.fileno)
