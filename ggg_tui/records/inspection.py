"""How far a save can really be read, for a list of saves.

The last line of a save is believed if its checksum holds. Any other save is read in full, which
is slow, so the finding is cached by the save's content.
"""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from attrs import frozen

from ggg_tui import __version__
from ggg_tui.data import files
from ggg_tui.data.paths import home
from ggg_tui.records import codec, save_format
from ggg_tui.records.folder import SaveSummary
from ggg_tui.records.save_format import Progress

MAX_CACHED = 5000


@frozen
class Inspection:
    progress: Progress
    damaged: bool = False  # More is lost than a last line that was cut short.


class Inspector:
    def __init__(self) -> None:
        self._path = home() / "cache" / "saves.json"
        self._cached: dict[str, Any] = {}
        self._changed = False
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            self._cached = dict(json.loads(self._path.read_bytes())[__version__])

    def inspect(self, save: SaveSummary, content: bytes) -> Inspection:
        """How far this save can be read. Raises `FileError` if it will not open at all."""
        if save.progress is not None and save_format.is_intact(content):
            with suppress(Exception):  # The checksum holds, but the values may still be wrong.
                return Inspection(codec.read(save.progress, Progress))
        key = sha256(content).hexdigest()
        with suppress(Exception):  # It is not cached, or the cache is damaged.
            return codec.read(self._cached[key], Inspection)
        found = _read_in_full(save.path, content)
        self._cached[key], self._changed = codec.write(found), True
        return found

    def store(self) -> None:
        """Write the cache. If that fails, the next list only takes longer."""
        if self._changed:
            latest = dict(list(self._cached.items())[-MAX_CACHED:])
            with suppress(files.WriteError):
                files.replace(self._path, json.dumps({__version__: latest}))


def _read_in_full(path: Path, content: bytes) -> Inspection:
    loaded = save_format.load(path)
    state = loaded.record.latest
    return Inspection(Progress(state.round, state.outcome), b"\n" in content[loaded.valid_bytes :])
