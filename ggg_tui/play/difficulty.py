"""How hard each operation is."""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple

from ggg_tui.play import threat
from ggg_tui.sheets.library import shipped_operations
from ggg_tui.sheets.operation import Operation
from ggg_tui.sheets.places import shipped
from ggg_tui.sheets.reading import read_toml


class Difficulty(NamedTuple):
    chance: float
    battles: int  # 0 where it is only judged from threat ratings.

    @property
    def grade(self) -> str:
        return threat.grade(self.chance)


@cache
def _measured() -> dict[str, Any]:
    return read_toml(shipped("content") / "difficulty.toml")


def difficulty(operation: Operation) -> Difficulty:
    measured = _measured()
    if shipped_operations().get(operation.name) == operation and operation.name in measured["wins"]:
        return Difficulty(
            measured["wins"][operation.name] / measured["battles"], measured["battles"]
        )
    return Difficulty(threat.squad_chance(operation.by_the_book()), 0)
