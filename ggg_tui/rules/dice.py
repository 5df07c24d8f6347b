"""Requests for dice."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.events import DiceRolled, SystemsTested
from ggg_tui.rules.orders import Faces
from ggg_tui.rules.requests import Dice, Flow
from ggg_tui.rules.roll_terms import NO_TERMS, ForTest, Terms
from ggg_tui.rules.stakes import Stakes, no_stakes, on_die
from ggg_tui.rules.state import Unit

if TYPE_CHECKING:
    from ggg_tui.rules.battle import Battle
    from ggg_tui.rules.options import Outlook


def roll_dice(
    battle: Battle,
    count: int,
    cause: str,
    sides: int = D10,
    unit: str = "",
    stakes: Stakes = no_stakes,
    terms: Terms = NO_TERMS,
) -> Flow[Faces]:
    """Ask for dice. Unlike `roll_die`, this emits no event."""
    if count == 0:
        return ()
    faces: Faces = yield Dice(count, sides, cause, unit, stakes, terms)
    battle.state.dice_rolled += count
    return faces


def roll_die(
    battle: Battle,
    unit: Unit,
    cause: str,
    sides: int = D10,
    outlook: Callable[[int], Outlook] | None = None,
    terms: Terms = NO_TERMS,
) -> Flow[int]:
    """Roll one die. `outlook` gives the Damage to expect from each face, if any hangs on it."""
    faces = yield from roll_dice(battle, 1, cause, sides, unit.id, on_die(outlook, sides), terms)
    battle.emit(DiceRolled(unit.id, cause, sides, faces))
    return faces[0]


def systems_test(
    battle: Battle,
    unit: Unit,
    cause: str,
    dn: int = 0,
    systems: int | None = None,
    outlook: Callable[[int], Outlook] | None = None,
    terms: Terms | None = None,
) -> Flow[int]:
    """Roll a d10 plus Systems (p. 62), or plus `systems`. The DN only goes in the event.

    `outlook` gives the Damage to expect from each result, if any hangs on it.
    """
    bonus = battle.systems(unit) if systems is None else systems
    stakes = on_die(lambda die: outlook(max(0, die + bonus))) if outlook else no_stakes
    (die,) = yield from roll_dice(
        battle, 1, cause, D10, unit.id, stakes, terms or ForTest(bonus, dn)
    )
    battle.emit(SystemsTested(unit.id, cause, die, bonus, dn))
    return max(0, die + bonus)
