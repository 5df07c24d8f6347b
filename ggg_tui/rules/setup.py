"""Everything that is settled before the first die of an Operation."""

from __future__ import annotations

from enum import StrEnum

from attrs import frozen

from ggg_tui.rules.grid import Field, Zone
from ggg_tui.rules.sheet import Sheet


class Side(StrEnum):
    SQUAD = "squad"
    ENEMY = "enemy"

    @property
    def other(self) -> Side:
        return Side.ENEMY if self is Side.SQUAD else Side.SQUAD


def side_name(side: Side, versus: bool) -> str:
    return ("Blue" if side is Side.SQUAD else "Red") if versus else f"the {side}"


@frozen
class Starter:
    """A unit as it arrives. With no `formation` to choose from, it starts in `zone`."""

    id: str
    name: str
    sheet: Sheet
    side: Side
    seat: str
    zone: Zone
    formation: tuple[Zone, ...] = ()
    leader: bool = False
    secret: bool = False


@frozen(cache_hash=True)
class Setup:
    name: str
    field: Field
    starters: tuple[Starter, ...]
    goal: str = ""
    briefing: str = ""
    versus: bool = False  # Two squads of equals: a draw goes to the one with more Threshold left.

    def name_of(self, side: Side) -> str:
        return side_name(side, self.versus)

    def side_of(self, seat: str) -> Side:
        return next(starter.side for starter in self.starters if starter.seat == seat)
