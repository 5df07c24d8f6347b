"""Writing a player's file so that it is always either the old one or the whole new one."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path

from ggg_tui.errors import InputError
from ggg_tui.names import printable

MAX_STEM = 60


def replace(path: Path, words: str) -> None:
    real = path.resolve()  # A link stays a link.
    draft = real.with_name(f".{real.name}.{os.getpid()}")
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


def stem_for(name: str) -> str:
    """A file name that any system takes."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:MAX_STEM] or "unnamed"
