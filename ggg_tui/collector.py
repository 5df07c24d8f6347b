"""Python's garbage collector, tuned for a game that makes many objects and few cycles."""

import gc


def calm_the_collector() -> None:
    """By default it walks every imported module, often, which slows a launch and drops frames."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 1_000)
