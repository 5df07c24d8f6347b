"""Writing a player's file so that it is always either the old one or the whole new one."""

from __future__ import annotations

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from ggg_tui.errors import InputError
from ggg_tui.names import printable
from ggg_tui.sheets.places import typed_path

MAX_STEM = 60


def replace(path: Path, words: str) -> None:
    real = path.resolve()  # A link stays a link.
    draft = real.with_name(f".ggg-{os.getpid()}")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(words.encode())
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            draft.chmod(real.stat().st_mode)
        draft.replace(real)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(printable(f"{path}: {error.strerror}")) from error


def chosen(typed: str, usual: Path) -> Path:
    """The file that a player means by a name or a folder, in answer to the offer of `usual`."""
    path = usual.parent / typed_path(typed)
    try:
        path = path / usual.name if path.is_dir() else path
        if path.suffix.lower() != usual.suffix.lower():
            path = path.with_name(path.name + usual.suffix)
        with suppress(FileNotFoundError):
            path.stat()
    except OSError as error:
        raise InputError(f"Not possible: {error.strerror}") from error
    return path


def stem_for(name: str) -> str:
    """A file name that any system takes, and that this one can spell."""
    encoding = sys.getfilesystemencoding()
    spelt = name.lower().encode(encoding, "ignore").decode(encoding)
    return "-".join(re.findall(r"[^\W_]+", spelt))[:MAX_STEM] or "unnamed"
