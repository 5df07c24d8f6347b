"""When garbage is collected, in a game that makes many small objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# For `tune_gc`, where nobody sees a pause. Most of what a simulation keeps is in its caches, and
# this is about as many objects as those hold when they are full.
UNWATCHED = 1_000_000
_WATCHED = 2_000


def tune_gc(young: int = _WATCHED) -> None:
    """Make garbage collection rarer, and keep it off the modules that are loaded already.

    By default it walks them all, often, which drops frames.
    A larger `young` costs less in all, in longer pauses. The screens leave cycles behind, which
    only a full collection frees, so a long battle on the screen has one now and then.
    """
    gc.freeze()
    gc.set_threshold(young, 2, 2_000 if young > _WATCHED else 50)


@contextmanager
def loading() -> Iterator[None]:
    """Pause garbage collection while modules load."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
