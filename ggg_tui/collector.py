"""Python's garbage collector, tuned for a game that makes many objects and few cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def calm_the_collector() -> None:
    """By default it walks every imported module, often, which drops frames and slows the exit."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 1_000)


@contextmanager
def loading() -> Iterator[None]:
    """What is made inside is there for good, so there is nothing in it to collect."""
    gc.disable()
    try:
        yield
    finally:
        calm_the_collector()
        gc.enable()
