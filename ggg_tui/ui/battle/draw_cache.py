"""A cache of what is drawn from one state of a battle, so that a key draws only what it changes."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

MAX_ENTRIES = 1000
T = TypeVar("T")


class DrawCache:
    """Drawings by key. Call it with a key, and a function that makes the drawing if it is new."""

    def __init__(self) -> None:
        self._sources: tuple[object, ...] = ()
        self._drawn: dict[Hashable, Any] = {}

    def keep_for(self, *sources: object) -> None:
        """Empty the cache, unless its drawings were made from these very objects."""
        if [*map(id, sources)] != [*map(id, self._sources)] or len(self._drawn) > MAX_ENTRIES:
            self._sources, self._drawn = sources, {}

    def __call__(self, key: Hashable, draw: Callable[[], T]) -> T:
        if key not in self._drawn:
            self._drawn[key] = draw()
        return cast(T, self._drawn[key])
