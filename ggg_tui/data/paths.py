"""Where the game's own files are, and where the player's go."""

import os
import shlex
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped(folder: str) -> Path:
    """The shipped `content` or `saves` folder: in the package in a wheel, else beside it."""
    installed = _PACKAGE / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


BASE_PACK = shipped("content")
RESULTS_FILE, PROFILE_FILE = "results.json", "profile.json"  # In the data folder.


def typed_path(typed: str) -> Path:
    """The path that a user typed, without the quotes or escapes that a terminal adds to it."""
    plain = typed.strip("\"'")
    if "\\" in typed and os.name != "nt" and not os.path.lexists(plain):
        with suppress(ValueError):  # Not a single shell word, so take it as typed.
            (plain,) = shlex.split(typed)
    return Path(os.path.expanduser(plain))  # noqa: PTH111  (It never raises.)


def packs_folder() -> Path:
    return home() / "packs"


def home() -> Path:
    """The player's data folder: `GGG_HOME`, or else the system's usual place."""
    chosen = os.environ.get("GGG_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("ggg", appauthor=False)
