"""When garbage is collected and caches are emptied, in a game that makes many small objects."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar, cast
from weakref import WeakSet

F = TypeVar("F", bound=Callable[..., object])
UNWATCHED = 20_000  # For `tune_gc`, where nobody sees a pause.
_CACHES: WeakSet[Any] = WeakSet()


def tune_gc(young: int = 2_000) -> None:
    """By default it walks every imported module, often, which drops frames.

    A larger `young` costs less in all, in longer pauses.
    """
    gc.freeze()
    gc.set_threshold(young, young // 1_000, 2_000)


@contextmanager
def loading() -> Iterator[None]:
    """What is made inside is there for good, so there is nothing in it to collect."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def battle_cache(size: int) -> Callable[[F], F]:
    """An `lru_cache` whose contents are of little use to the next battle."""

    def keep(function: F) -> F:
        _CACHES.add(cached := lru_cache(size)(function))
        return cast(F, cached)

    return keep


def clear_battle_caches() -> None:
    """After a battle, when a short pause goes unnoticed."""
    for cached in _CACHES:
        cached.cache_clear()
    gc.collect()
