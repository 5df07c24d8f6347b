"""Luck: how far a roll moves the chance to win, beyond what was to be expected of it.

A roll's luck is the worth of the faces that fell, less the mean worth of all that could have. Both
are worked out from what stood before the roll, so luck averages zero however rough the worth is.
"""

from typing import NamedTuple

from attrs import define, field

from ggg_tui.common.caches import process_cache
from ggg_tui.common.floats import float_sum
from ggg_tui.gm.chance.position import Position, chance_to_win
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import attackers_maims, can_be_maimed
from ggg_tui.rules.deployment import INITIATIVE
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.orders import Faces
from ggg_tui.rules.requests import Dice
from ggg_tui.rules.setup import Side
from ggg_tui.rules.stakes import Stake
from ggg_tui.rules.state import Phase, Unit

MAIM_CHOICE = 0.35  # The Levels of Damage that choosing a Maim is worth, against an even chance.


class RollLuck(NamedTuple):
    """What one roll added to the squad's chance."""

    unit: str  # The id of the unit that rolled, or "".
    cause: str
    luck: float


class DamageWorth:
    """What Damage to each unit adds to the squad's chance, from one moment of a battle on."""

    def __init__(self, battle: Battle) -> None:
        self.round, self._position = battle.state.round, Position(battle)
        self._damage = {key: unit.damage for key, unit in battle.state.units.items()}
        self._per_point: dict[str, float] = {}

    def luck(self, battle: Battle, stake: Stake) -> float:
        """The worth of a stake after its roll, less its worth before."""
        unit, most = battle[stake.unit], stake.before.most
        left, in_level, size = unit.left, unit.left_in_level, unit.level_size
        per_point = self._of_a_point(unit)
        destroyed = self._of_destroying(battle, unit) if most >= left else 0
        choice = MAIM_CHOICE * size if most >= in_level and _maims_are_shared(battle, unit) else 0

        def worth(spread: Spread) -> float:
            total = 0.0
            for damage, ways in spread.ways:
                if damage >= left:
                    total += ways * destroyed
                elif damage >= in_level:
                    maims = 1 + (damage - in_level) // size
                    extra_choices = 2 * attackers_maims(damage, maims) - maims
                    total += ways * per_point * (damage + choice * extra_choices)
                else:
                    total += ways * per_point * damage
            return total / spread.total

        return worth(stake.after) - worth(stake.before)

    def _of_a_point(self, unit: Unit) -> float:
        """The mean worth of a point, over a Level of Damage that leaves the unit standing."""
        if unit.id not in self._per_point:
            left = unit.capacity - self._damage.get(unit.id, 0)
            points = min(unit.level_size, left - 1) or -1
            change = self._position.after({unit.id: points}) - self._position.chance
            self._per_point[unit.id] = change / points
        return self._per_point[unit.id]

    def _of_destroying(self, battle: Battle, unit: Unit) -> float:
        changes = ((key, battle[key].damage - was) for key, was in self._damage.items())
        since = {key: change for key, change in changes if change}
        now = self._position.after(since) if since else self._position.chance
        return self._position.after(since | {unit.id: unit.capacity}) - now


def _maims_are_shared(battle: Battle, unit: Unit) -> bool:
    """Whether a foe may choose a Maim that the unit takes now."""
    actor = battle.state.actor
    return actor is not None and actor.side is not unit.side and can_be_maimed(battle, unit)


class InitiativeWorth:
    """What it is worth for a side to go first, shared evenly among the pairs of opposed units."""

    def __init__(self, battle: Battle) -> None:
        rolling = [unit for unit in battle.present if not unit.owner]
        self.round, self._yet_to_roll = battle.state.round, {unit.id for unit in rolling}
        self._systems = {
            side: {unit.id: battle.systems(unit) for unit in rolling if unit.side is side}
            for side in Side
        }
        squad, enemy = self._systems[Side.SQUAD], self._systems[Side.ENEMY]
        first = _chance_in_order(battle, (*squad, *enemy))
        gap = first - _chance_in_order(battle, (*enemy, *squad))
        self._per_pair = gap / max(1, len(squad) * len(enemy))

    def luck(self, unit: Unit, die: int) -> float:
        """The luck of a unit's roll. Only its first has any, since a later one breaks a tie."""
        if unit.id not in self._yet_to_roll:
            return 0
        self._yet_to_roll.remove(unit.id)
        own, foes = self._systems[unit.side][unit.id], self._systems[unit.side.other].values()
        beaten = float_sum(_surplus_chance(own - theirs, die) for theirs in foes)
        return self._per_pair * (beaten if unit.side is Side.SQUAD else -beaten)


@process_cache(256)
def _surplus_chance(lead: int, die: int) -> float:
    """How much likelier than usual this die is to beat a d10, with this lead in Systems."""
    chances = [min(1, max(0, (face + lead - 0.5) / D10)) for face in range(1, D10 + 1)]
    return chances[die - 1] - float_sum(chances) / D10


def _chance_in_order(battle: Battle, initiative: tuple[str, ...]) -> float:
    state = battle.state.with_units(battle.state.units)
    state.initiative, state.phase = initiative, Phase.ROUND
    return chance_to_win(Battle(battle.setup, battle.rulebook, state))


@define
class LuckMeter:
    """Measures each roll of a battle. Give it to a `Referee` or a `Match` as `on_roll`."""

    # The Rounds for which one position serves. At 0 each roll has its own, which is far slower.
    rounds: int = 0
    rolls: list[RollLuck] = field(factory=list)  # Those on which anything measurable hung.
    _worth: DamageWorth | None = field(default=None, init=False)
    _initiative: InitiativeWorth | None = field(default=None, init=False)

    @property
    def total(self) -> float:
        return float_sum(roll.luck for roll in self.rolls)

    def __call__(self, battle: Battle, dice: Dice, faces: Faces) -> None:
        round = battle.state.round
        if stakes := [stake for stake in dice.stakes(faces) if len(stake.before.ways) > 1]:
            if self._worth is None or not 0 <= round - self._worth.round < self.rounds:
                self._worth = DamageWorth(battle)
            luck = float_sum([self._worth.luck(battle, stake) for stake in stakes])
        elif dice.cause == INITIATIVE:
            if not (self._initiative and self._initiative.round == round):
                self._initiative = InitiativeWorth(battle)
            luck = self._initiative.luck(battle[dice.unit], faces[0])
        else:
            return
        self.rolls.append(RollLuck(dice.unit, dice.cause, luck))
