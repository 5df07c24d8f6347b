import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from ggg_tui.play.parallel import worker_count
from tests.terminal import PATIENCE

SLEEPERS = """
import time
from ggg_tui.play.parallel import in_parallel
for _ in in_parallel(time.sleep, [0, 600, 600], 2):
    print("started", flush=True)
"""


@pytest.mark.parametrize(("platform", "count"), [("win32", 61), ("linux", 128)])
def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch, platform, count):
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(sys, "platform", platform)
    assert worker_count(None, 1000) == worker_count(128, 1000) == count
    assert worker_count(None, 3) == 3


@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups")
def test_workers_end_when_their_parent_is_killed():
    command = sys.executable, "-c", SLEEPERS
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as parent:
        try:
            assert parent.stdout.readline() == b"started\n"
            parent.kill()
            # The workers hold the pipe too, so it ends only when they all have.
            assert parent.communicate(timeout=PATIENCE)[0] == b""
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(parent.pid, signal.SIGKILL)
