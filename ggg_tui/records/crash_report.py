"""The log of the player's inputs, and the crash report from which they can be replayed."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from os import urandom
from pathlib import Path
from typing import Any

from ggg_tui import __version__
from ggg_tui.common.rng import SEED_SOURCE

FORMAT, VERSION = "ggg-crash", 1
Input = list[Any]  # A key, a click or a resize, as `ui.inputs` notes it.
_TOML = "*.[tT][oO][mM][lL]"
_OWN_FILES = (f"{folder}/{_TOML}" for folder in ("units", "operations", "parties"))
_READ_BY_THE_GAME = "settings.toml", "profile.json", *_OWN_FILES
MAX_PACK_BYTES = 8 * 1024 * 1024  # With more, a report might be too large to open.
Files = dict[str, str]  # The text of each file, by its path in the data folder.


class InputLog:
    """A command, the files that it opens, and all that the player has done since."""

    def __init__(self) -> None:
        self.reproduced_seed = ""  # The seed of the report that is being reproduced.
        self.begin(())

    def begin(
        self,
        arguments: Iterable[str],
        files: Callable[[], Files] = dict,
        inputs: Iterable[Input] = (),
    ) -> None:
        self.arguments, self.files, self.inputs = list(arguments), files, list(inputs)
        self.seed = self.reproduced_seed or urandom(8).hex()
        SEED_SOURCE.seed(self.seed)

    def report(self, error: BaseException) -> str:
        """Write a crash report, and return the message to show the player."""
        # Imported here, since every command imports this module and few of them crash.
        import json
        import platform
        import traceback
        from datetime import datetime

        from ggg_tui.common.errors import InputError
        from ggg_tui.common.plugins import loaded_packages
        from ggg_tui.data import files, unsaved
        from ggg_tui.data.paths import home

        trace = "".join(traceback.format_exception(error))
        report = {
            "format": FORMAT,
            "version": VERSION,
            "game": __version__,
            "python": f"{platform.python_version()} on {sys.platform}",
            "packages": sorted(loaded_packages),
            "error": trace.splitlines(),
            "arguments": self.arguments,
            "seed": self.seed,
            "inputs": self.inputs,
        }
        try:
            report["files"] = texts(home(), *_READ_BY_THE_GAME) | _packs(home()) | self.files()
        except Exception:  # What crashed the game may be the very thing that cannot be written.
            report["files"] = {}
        fault = "GGG has met a fault of its own"
        if loaded_packages:  # A hook's wrong result fails later, in the game's own code.
            fault += f" or of an installed package ({', '.join(sorted(loaded_packages))})"
        path = home() / "reports" / f"crash-{datetime.now():%Y-%m-%d-%H%M%S}-{self.seed[:4]}.json"
        try:
            path = files.create_numbered(path, json.dumps(report, indent=1))
        except InputError as write_error:
            return f"{trace}\n{fault}, and cannot write a report: {write_error}"
        news = f"{fault}: {type(error).__name__}.\n"
        if not self.inputs:  # No screen was open.
            return f"{news}The details are in {path}"
        if not unsaved.pending:
            news += (
                "A battle or Season is saved up to your last answer, and `ggg resume` goes on.\n"
            )
        return f'{news}This report makes it happen again:\n  ggg reproduce "{path}"'


input_log = InputLog()


def _packs(home: Path) -> Files:
    """The files of the installed packs, or none if they are too large for a report."""
    from ggg_tui.data.pack import KINDS, MANIFEST, TAKEN_NAMES

    patterns = MANIFEST, TAKEN_NAMES, *(f"{kind}/{_TOML}" for kind in KINDS)
    found = texts(home, *(f"packs/[!.]*/{pattern}" for pattern in patterns))
    return found if sum(len(each.encode()) for each in found.values()) <= MAX_PACK_BYTES else {}


def texts(folder: Path, *patterns: str) -> Files:
    """The text of each readable file under `folder` that matches a pattern, by its path.

    A file behind a symbolic link is left out: it may be any private file, and reports are shared.
    """
    found = {}
    for path in (path for pattern in patterns for path in folder.glob(pattern) if path.is_file()):
        with suppress(OSError, UnicodeError):
            name = path.relative_to(folder)
            if path.resolve() == folder.resolve() / name:
                found[name.as_posix()] = path.read_bytes().decode()
    return found
