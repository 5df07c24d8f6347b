"""What has been drawn for a battle that stands still, so that a key draws only what it changes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable

from rich.text import Text

MOST = 500


class DrawCache:
    def __init__(self) -> None:
        self._about: tuple[object, ...] = ()
        self._drawn: dict[Hashable, list[Text]] = {}

    def turn_to(self, *about: object) -> None:
        """All is forgotten unless these are the very same objects as before."""
        if [*map(id, about)] != [*map(id, self._about)] or len(self._drawn) > MOST:
            self._about, self._drawn = about, {}

    def __call__(self, key: Hashable, draw: Callable[[], Iterable[Text]]) -> list[Text]:
        if key not in self._drawn:
            self._drawn[key] = list(draw())
        return self._drawn[key]
