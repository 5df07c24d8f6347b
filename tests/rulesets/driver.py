"""Runs commands in a process of its own, for tests that change which rule sets are installed."""

import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from os import environ, pathsep
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Ran(NamedTuple):
    status: int
    text: str  # What it printed, or else its last screen.


def run_all(folder, **commands):
    """Run each command with `folder` first on Python's path.

    A command is a list of arguments. One that opens a screen may end with a list of steps, each
    a line of the menu to choose, or keys to press after a `!`.
    """
    ran = subprocess.run(
        [sys.executable, "-m", __name__, json.dumps(commands, default=str)],
        cwd=folder,
        env=environ | {"PYTHONPATH": f"{folder}{pathsep}{ROOT}"},
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.returncode == 0, ran.stderr
    return {name: Ran(*result) for name, result in json.loads(ran.stdout).items()}


def _run(arguments):
    from ggg_tui.cli import run_command
    from ggg_tui.common.errors import InputError

    steps = arguments.pop() if isinstance(arguments[-1], list) else []
    try:
        with redirect_stdout(StringIO()) as printed, redirect_stderr(printed):
            result = run_command(arguments)
    except InputError as error:
        return Ran(error.status, str(error))
    if isinstance(result, int):
        return Ran(result, printed.getvalue())
    from tests.ui.player import Player

    with Player(result) as player:
        for step in steps:
            if step.startswith("!"):
                player.press(step[1:])
            else:
                player.choose(step)
        return Ran(0, player.text)


if __name__ == "__main__":
    print(json.dumps({name: _run(each) for name, each in json.loads(sys.argv[1]).items()}))
