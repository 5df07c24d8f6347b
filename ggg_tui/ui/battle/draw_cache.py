"""A cache of drawn lines, so that a key draws only what it changes."""

from collections.abc import Callable, Hashable, Iterable

from rich.text import Text

MAX_ENTRIES = 500


class DrawCache:
    """Drawn lines by key. Call it with a key, and a function that draws them if they are new."""

    def __init__(self) -> None:
        self._sources: tuple[object, ...] = ()
        self._drawn: dict[Hashable, list[Text]] = {}

    def keep_for(self, *sources: object) -> None:
        """Empty the cache, unless its lines were drawn from these very objects."""
        if [*map(id, sources)] != [*map(id, self._sources)] or len(self._drawn) > MAX_ENTRIES:
            self._sources, self._drawn = sources, {}

    def __call__(self, key: Hashable, draw: Callable[[], Iterable[Text]]) -> list[Text]:
        if key not in self._drawn:
            self._drawn[key] = list(draw())
        return self._drawn[key]
