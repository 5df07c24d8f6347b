"""The owner of the game's function caches. Each has one of three lifetimes, and a bound.

| Kind | Emptied | Bound |
|---|---|---|
| `battle_cache` | When a played battle ends | Its `size`, least recently used first |
| `process_cache` | Never | The same |
| `local_cache` | With the call that made it | That call's own work |

A simulation keeps its battle caches from one battle to the next, where the same units meet again.
What belongs to one object is a `cached_property`, and what is read from files is kept by `Content`.

A cached function must depend on nothing but its arguments. One that needs an entry's numbers takes
the `Rulebook`, since two battles in one process may be played under different numbers.
"""

import gc
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast
from weakref import WeakSet

F = TypeVar("F", bound=Callable[..., object])
_BATTLE_CACHES: WeakSet[Any] = WeakSet()


def process_cache(size: int) -> Callable[[F], F]:
    """Keep a function's last `size` results for as long as the function exists."""
    return cast(Callable[[F], F], lru_cache(size))


def battle_cache(size: int) -> Callable[[F], F]:
    """Keep a function's last `size` results until `clear_battle_caches`."""

    def keep(function: F) -> F:
        cached = process_cache(size)(function)
        _BATTLE_CACHES.add(cached)
        return cached

    return keep


def local_cache(function: F) -> F:
    """Keep every result of a function that is made inside another, and is dropped with it."""
    results: dict[tuple[object, ...], object] = {}

    # Many are made and never called, and making a `functools.cache` takes ten times as long.
    def cached(*args: object) -> object:
        if args not in results:
            results[args] = function(*args)
        return results[args]

    return cast(F, cached)


if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property:  # noqa: N801
        """`functools.cached_property` as in Python 3.12, without the slow lock of 3.11's."""

        def __init__(self, function):
            self.function, self.__doc__ = function, function.__doc__

        def __set_name__(self, owner, name):
            self.name = name

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = self.function(instance)
            object.__setattr__(instance, self.name, value)  # The class may be frozen.
            return value


def clear_battle_caches() -> None:
    """Free what a battle left behind. It pauses briefly, so call it when nothing is moving."""
    for cached in _BATTLE_CACHES:
        cached.cache_clear()
    gc.collect()
