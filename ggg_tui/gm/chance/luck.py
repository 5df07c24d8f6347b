"""Luck: how far a roll moves the chance to win, beyond what was to be expected of it.

A roll's luck is the worth of the faces that fell, less the mean worth of all that could have. Both
are worked out from what stood before the roll, so luck averages zero however rough the worth is.
"""

from collections.abc import Callable
from typing import NamedTuple

from attrs import define, field

from ggg_tui.common.caches import local_cache
from ggg_tui.gm.chance.position import Position, chance_to_win
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.deployment import INITIATIVE
from ggg_tui.rules.odds import dice_sum
from ggg_tui.rules.orders import Faces
from ggg_tui.rules.requests import Dice
from ggg_tui.rules.setup import Side
from ggg_tui.rules.stakes import Stake
from ggg_tui.rules.state import Phase


class RollLuck(NamedTuple):
    """What one roll added to the squad's chance."""

    unit: str  # The id of the unit that rolled, or "".
    cause: str
    luck: float


@define
class LuckMeter:
    """Measures each roll of a battle. Give it to a `Referee` or a `Match` as `on_roll`."""

    view: Callable[[Battle], Battle] = lambda battle: battle  # What the chance is judged on.
    rolls: list[RollLuck] = field(factory=list)  # Those on which anything measurable hung.
    _has_initiative: set[tuple[int, str]] = field(factory=set, init=False)  # By Round and id.

    @property
    def total(self) -> float:
        return sum(roll.luck for roll in self.rolls)

    def __call__(self, battle: Battle, dice: Dice, faces: Faces) -> None:
        if stakes := list(dice.stakes()):
            position = Position(self.view(battle))
            luck = sum(_stake_luck(position, stake, faces) for stake in stakes)
        elif (
            dice.cause == INITIATIVE and (battle.state.round, dice.unit) not in self._has_initiative
        ):
            self._has_initiative.add(
                (battle.state.round, dice.unit)
            )  # Later rolls only break ties.
            luck = _initiative_luck(self.view(battle), dice.unit, faces[0])
        else:
            return
        self.rolls.append(RollLuck(dice.unit, dice.cause, luck))


def _stake_luck(position: Position, stake: Stake, faces: Faces) -> float:
    @local_cache
    def gain(unit: str, damage: int) -> float:
        return position.after({unit: damage}) - position.chance if damage else 0

    def worth(reading: object) -> float:
        outlook = stake.outlook(reading).items()
        return sum(
            gain(unit, n) * ways / harm.total for unit, harm in outlook for n, ways in harm.ways
        )

    mean = sum(worth(each) * ways for each, ways in stake.ways) / sum(n for _, n in stake.ways)
    return worth(stake.read(faces)) - mean


def _initiative_luck(view: Battle, unit_id: str, die: int) -> float:
    """Each pair of opposed units has an equal part of what it is worth for a side to go first."""
    unit, rolling = view[unit_id], [each for each in view.present if not each.owner]
    leads = [view.systems(unit) - view.systems(foe) for foe in rolling if foe.side is not unit.side]
    if not leads:
        return 0

    def foes_beaten(face: int) -> float:
        return sum(min(1, max(0, (face + lead - 0.5) / D10)) for lead in leads)

    surplus = foes_beaten(die) - sum(foes_beaten(face) for face, _ in dice_sum(1).ways) / D10
    pairs = len(leads) * (len(rolling) - len(leads))
    return surplus / pairs * (_going_first(view, unit.side) - _going_first(view, unit.side.other))


def _going_first(view: Battle, side: Side) -> float:
    """The squad's chance if all of this side's units act before the other's."""
    state = view.state.with_units(view.state.units)
    ranked = sorted((u for u in view.present if not u.owner), key=lambda u: u.side is not side)
    state.initiative, state.phase = tuple(unit.id for unit in ranked), Phase.ROUND
    return chance_to_win(Battle(view.setup, view.rulebook, state))
