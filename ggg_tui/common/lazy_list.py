"""A list that is filled from an iterator as it is read."""

from collections import UserList
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")


class LazyList(UserList[T]):
    """A list that reads its source only as far as it is indexed or iterated.

    Any other use, such as `len`, reads the whole source.
    """

    def __init__(self, items: Iterable[T]) -> None:
        self._taken: list[T] = []
        self._rest = iter(items)

    @cached_property
    def data(self) -> list[T]:  # type: ignore[override]
        self._taken += self._rest
        return self._taken

    def __getitem__(self, index: Any) -> Any:
        if "data" in vars(self) or not isinstance(index, int) or index < 0:
            return self.data[index]
        self._taken += islice(self._rest, max(0, index + 1 - len(self._taken)))
        return self._taken[index]
