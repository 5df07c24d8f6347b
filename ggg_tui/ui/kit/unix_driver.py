"""Textual's driver for Unix terminals, made to survive stray bytes and to notice a hang-up."""

from __future__ import annotations

import codecs
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedWriter, FileIO, TextIOWrapper
from typing import Any

from textual.app import App
from textual.drivers import linux_driver


class _Decoder:
    """Decodes keys in the locale's encoding, and drops bytes that are no part of it."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("ignore")

    def decode(self, data: bytes, final: bool = False) -> str:
        if not data:
            raise EOFError
        return self._decoder.decode(data, final)


class _Output(FileIO):
    """A terminal that may have closed. One failed write would block Textual for good."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


@contextmanager
def _replaced(owner: object, name: str, value: object) -> Iterator[None]:
    before = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, before)


class UnixDriver(linux_driver.LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        output = BufferedWriter(_Output(1, "w", closefd=False))
        screen = TextIOWrapper(output, sys.stdin.encoding, errors="replace")
        # Textual draws on standard error, which the player may have sent to a log.
        with _replaced(sys, "__stderr__", screen):
            super().__init__(app, **options)
        self.app = app

    def run_input_thread(self) -> None:
        # Textual has no setting for its decoder, which is strict UTF-8.
        with _replaced(linux_driver, "getincrementaldecoder", lambda _: _Decoder):
            while not self.exit_event.is_set():
                try:
                    super().run_input_thread()
                except (EOFError, OSError):  # The terminal has closed, perhaps with no SIGHUP.
                    self.app.call_later(self.app.exit, return_code=128 + signal.SIGHUP)
                    return
                except (ValueError, OverflowError):  # An escape sequence that names no key.
                    continue
