"""Seeded choices that are the same on every Python."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")
FRESH = Random()  # The source of every seed that nobody chose. A crash report keeps its seed.


def fresh_seed() -> int:
    return int(FRESH.random() * 10**9)


class Rng:
    """Built on `random()` alone, the one method whose output Python keeps stable."""

    def __init__(self, *seed: object) -> None:
        self.next = Random("/".join(map(str, seed))).random

    def between(self, least: int, most: int) -> int:
        return least + int(self.next() * (most - least + 1))

    def one_of(self, items: Sequence[T]) -> T:
        return items[int(self.next() * len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.next())
