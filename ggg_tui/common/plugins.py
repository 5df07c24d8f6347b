"""Loads what installed packages add to the game by entry point."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from ggg_tui.common.caches import process_cache
from ggg_tui.common.errors import InputError, one_line

loaded_packages: set[str] = set()  # Their names, for a crash report.


class PluginError(InputError):
    """An installed package cannot be used. The message names the package and the cause."""


def load_plugins(group: str, kind: type[Any] = object) -> dict[str, Any]:
    """The objects that installed packages name in an entry point group, by entry point name.

    Each must be an instance of `kind`.
    """
    if not is_declared(group):
        return {}
    from importlib.metadata import entry_points

    loaded = {}
    for point in sorted(entry_points(group=group), key=lambda point: point.name):
        package = point.dist.name if point.dist else point.name
        failed = f"the package {package} cannot add {point.name} = {point.value} to {group}"
        if point.name in loaded:
            raise PluginError(f"{failed}: another package has taken that name")
        try:
            loaded[point.name] = point.load()
        except Exception as error:
            raise PluginError(f"{failed}: {one_line(error)}") from error
        if not isinstance(loaded[point.name], kind):
            raise PluginError(f"{failed}: it is not a {kind.__name__}")
        loaded_packages.add(package)
    return loaded


def is_declared(group: str) -> bool:
    """Whether an installed package has an entry point group whose name starts with `group`.

    It reads the files itself, because `importlib.metadata` is slow to import.
    """
    return any(f"[{group}".encode() in text for text in _entry_point_files(*sys.path))


@process_cache(1)
def _entry_point_files(*folders: str) -> list[bytes]:
    texts = []
    for folder in folders:
        for path in Path(folder).glob("*-info/entry_points.txt"):
            with suppress(OSError):
                texts.append(path.read_bytes())
    return texts
