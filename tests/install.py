"""Installs the game into a fresh environment outside the checkout, and plays a battle there.

    python -m tests.install [wheel] [sdist] [git] [lowest]

`git` installs the last commit, by its URL. `lowest` installs the wheel with the oldest version of
each dependency that pyproject.toml allows.
"""

import os
import subprocess
import sys
import tomllib
import venv
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from tests.terminal import Terminal

ROOT = Path(__file__).parents[1]
MOST_KEYS = 2000


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def lowest_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for requirement in map(Requirement, project["dependencies"]):
        bounds = [
            each.version for each in requirement.specifier if each.operator in (">=", "~=", "==")
        ]
        assert bounds, f"{requirement} has no lowest version"
        marker = f"; {requirement.marker}" if requirement.marker else ""
        yield f"{requirement.name}=={bounds[0]}{marker}"


def source(kind, folder):
    if kind == "git":
        return f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "build", "--quiet", f"--{kind}", "--outdir", folder / "dist", ROOT)
    return next((folder / "dist").iterdir())


def play_a_battle(ggg):
    """Play from the title to the debrief by pressing Enter, and verify the save."""
    with Terminal(ggg) as terminal:
        terminal.expect("Quick battle")
        for _ in range(MOST_KEYS):
            if b"Debrief" in terminal.output:
                break
            terminal.press("\r").until_quiet(0.05)
        assert terminal.press("\x03").wait() == 0
    (save,) = Path("home/saves").iterdir()
    assert "unfinished" not in run(ggg, "list", "saves")
    return run(ggg, "replay", save, "--verify").strip()


def check(kind):
    with TemporaryDirectory() as name, chdir(name):
        folder = Path(name)
        (home := folder / "home").mkdir()
        (home / "settings.toml").write_text('animation = "off"', encoding="utf-8")
        os.environ["GGG_HOME"] = str(home)
        venv.create(folder / "env")
        if kind == "lowest":
            wanted = source("wheel", folder), *lowest_versions()
        else:
            wanted = (source(kind, folder),)
        # This environment's pip, since giving the new one its own takes seconds.
        pip = sys.executable, "-m", "pip", "--python", folder / "env/bin/python"
        run(*pip, "install", "--quiet", "--no-compile", *wanted)
        ggg = folder / "env/bin/ggg"
        run(ggg, "replay", "Maxwell Falls", "--verify")
        run(ggg, "sheet", "Paladin", "Glory at the Gate", "--html", "sheets.html")
        print(f"{kind}: {run(ggg, '--version').strip()} played a battle. {play_a_battle(ggg)}")


if __name__ == "__main__":
    for name in "PYTHONPATH", "PYTHONDONTWRITEBYTECODE":
        os.environ.pop(name, None)
    for kind in sys.argv[1:] or ("wheel", "sdist", "git", "lowest"):
        check(kind)
