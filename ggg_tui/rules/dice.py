"""Requests for dice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.events import DiceRolled, SystemsTested
from ggg_tui.rules.orders import Faces
from ggg_tui.rules.requests import Dice, Flow
from ggg_tui.rules.state import Unit

if TYPE_CHECKING:
    from ggg_tui.rules.battle import Battle


def roll_dice(battle: Battle, count: int, cause: str, sides: int = D10) -> Flow[Faces]:
    """Ask for dice. Unlike `roll_die`, this emits no event."""
    if count == 0:
        return ()
    faces: Faces = yield Dice(count, sides, cause)
    battle.state.dice_rolled += count
    return faces


def roll_die(battle: Battle, unit: Unit, cause: str, sides: int = D10) -> Flow[int]:
    faces = yield from roll_dice(battle, 1, cause, sides)
    battle.emit(DiceRolled(unit.id, cause, sides, faces))
    return faces[0]


def systems_test(
    battle: Battle, unit: Unit, cause: str, dn: int = 0, systems: int | None = None
) -> Flow[int]:
    """Roll a d10 plus Systems (p. 62), or plus `systems`. The DN only goes in the event."""
    systems = battle.systems(unit) if systems is None else systems
    (die,) = yield from roll_dice(battle, 1, cause)
    battle.emit(SystemsTested(unit.id, cause, die, systems, dn))
    return max(0, die + systems)
