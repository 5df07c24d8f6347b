"""Seeded choices that are the same on every Python."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")
SEED_SOURCE = Random()  # Makes the seeds that the player does not give. Crash reports reseed it.


def fresh_seed() -> int:
    return int(SEED_SOURCE.random() * 10**9)


class Rng:
    """Seeded random choices. They use only `random()`, whose output Python keeps stable."""

    def __init__(self, *seed: object) -> None:
        self.next = Random("/".join(map(str, seed))).random

    def between(self, least: int, most: int) -> int:
        return least + int(self.next() * (most - least + 1))

    def one_of(self, items: Sequence[T]) -> T:
        return items[int(self.next() * len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.next())
