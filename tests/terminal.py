"""Runs a program on a real pseudo-terminal. Unix only."""

import os
import select
import subprocess
import sys
import time

GGG = (sys.executable, "-m", "ggg_tui")
PATIENCE = 60  # In seconds. It only stops a hang.


class Terminal:
    def __init__(self, *command, size=(80, 24), before=None, controlling=True, **environment):
        """Start the command. A terminal that is not `controlling` sends no SIGHUP on closing."""
        import fcntl
        import pty
        import termios

        self.master, self.slave = pty.openpty()
        termios.tcsetwinsize(self.slave, size[::-1])
        self.modes_before, self.output, self._read = self.modes, b"", 0

        def take_the_terminal():
            if controlling:
                fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            if before:
                before()

        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
            env=os.environ | usual | environment,
            start_new_session=True,
            preexec_fn=take_the_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    @property
    def modes(self):
        import termios

        return termios.tcgetattr(self.slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
        self.master = None

    def read(self, seconds):
        """Read what output comes within `seconds`. Returns whether there was any."""
        if ready := self.master is not None and select.select([self.master], [], [], seconds)[0]:
            self.output += os.read(self.master, 1 << 20)
            self.last = time.perf_counter()
        return bool(ready)

    def until_quiet(self, seconds):
        while self.read(seconds):
            pass
        self._read = len(self.output)

    def expect(self, words):
        """Wait for `words` to appear, after those that were last expected."""
        limit = time.monotonic() + PATIENCE
        words = words if isinstance(words, bytes) else words.encode()
        while (place := self.output.find(words, self._read)) < 0:
            alive = self.read(0.05) or self.process.poll() is None
            assert alive and time.monotonic() < limit, f"no {words!r} in {self.output[-1500:]}"  # noqa: PT018
        self._read = place + len(words)
        return self

    def press(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())
        return self

    def wait(self):
        """Wait for the program to end, and return its exit status."""
        limit = time.monotonic() + PATIENCE
        while self.read(0.01) or self.process.poll() is None:
            assert time.monotonic() < limit, "it has not ended"
            if self.master is None:
                time.sleep(0.01)
        return self.process.returncode

    @property
    def is_sane(self):
        """Whether the terminal is restored: its modes, main screen, cursor and mouse."""
        last = self.output.rfind
        undone = (b"1049h", b"1049l"), (b"25l", b"25h"), (b"1000h", b"1000l")
        return self.modes == self.modes_before and all(
            last(b"\x1b[?" + done) < last(b"\x1b[?" + back) for done, back in undone
        )
