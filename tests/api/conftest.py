import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.conftest import Ran, ggg  # noqa: F401

ROOT = Path(__file__).parents[2]


@pytest.fixture
def manual():
    """The code blocks of docs/api.md, as (language, the file named on the first line, text)."""
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.DOTALL)
    named = ((language, re.match(r"# (\S+)\n", text), text) for language, text in blocks)
    return [(language, name and name[1], text) for language, name, text in named]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working directory. What a test imports from it is forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


@pytest.fixture
def python(folder):
    """Runs a new interpreter, for which the folder `site` holds installed packages."""

    def run(*arguments):
        places = os.pathsep.join([str(ROOT), str(folder / "site")])
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            env=os.environ | {"PYTHONPATH": places, "PYTHONSAFEPATH": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        return Ran(done.returncode, done.stdout, done.stderr)

    return run
