"""The score lost by risking harm to one's own side, beyond the value of the Threshold at stake.

A unit with 1 Threshold left has little value by that measure, but it shoots as well as a whole one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ggg_tui.gm.values import unit_value
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import THRESHOLD, Consequence, Cost, Harm, When
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.objectives import open_objectives, protected
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.setup import Side, Task
from ggg_tui.rules.state import Unit
from ggg_tui.rules.stated import stakes, total_damage

DESTRUCTION_WEIGHT = 1.5  # Factor on the whole value of a unit that its own side destroys.
VITAL_FACTOR = 3.0  # Factor on that, if the battle is lost with the unit.
TERRAIN_COST = 0.1  # Score for sure harm from a Zone, since most of what a Zone offers is a guess.
NET_HARM_COST = 0.25  # Score for an attack that does more Damage to Allies than to foes.


def is_named(battle: Battle, unit: Unit) -> bool:
    """Whether a main objective names the unit."""
    return any(unit.id in each.units for each in open_objectives(battle) if not each.optional)


def is_needed(battle: Battle, unit: Unit) -> bool:
    """Whether this is a unit of the squad's that a main objective names or protects."""
    if unit.side is not Side.SQUAD or not battle.setup.objectives:
        return False
    guards = (o for o in open_objectives(battle) if o.task is Task.PROTECT and not o.optional)
    is_protected = any(unit.id == each.id for o in guards for each in protected(battle, o))
    return is_protected or is_named(battle, unit)


def is_vital(battle: Battle, unit: Unit) -> bool:
    """Whether an objective needs the unit, or it is the last of its side."""
    is_last = not any(ally.fighting and not ally.allied for ally in battle.squadmates(unit))
    return unit.fighting and (is_last or is_needed(battle, unit))


def _value_risked(battle: Battle, unit: Unit, damage: Spread) -> float:
    """The unit's whole value, times the chance that this Damage puts it out of the battle."""
    if damage.most < unit.left_in_level:
        return 0.0
    risked = stakes(battle, unit, damage).fatal * unit_value(battle, unit)
    return VITAL_FACTOR * risked if risked and is_vital(battle, unit) else risked


def terrain_risk(battle: Battle, unit: Unit, harms: Sequence[Harm]) -> float:
    """The added cost of the Harms that would come of moving to a Zone and ending the Turn there."""
    damage = total_damage(harms)
    hurt = TERRAIN_COST * damage.at_least(1) if any(h.when is When.TURN_END for h in harms) else 0
    return hurt + DESTRUCTION_WEIGHT * _value_risked(battle, unit, damage)


def _harms(forecasts: Sequence[Forecast], consequences: Sequence[Consequence]) -> Iterator[Harm]:
    """The Damage that an attack does by itself, to anyone. A foe's reprisals are left out."""
    for each in forecasts:
        yield Harm(each.target.id, "", each.odds.damage)
        if each.odds.strays:
            yield Harm(each.target.duel, "", each.odds.stray_damage)
    for stated in consequences:
        if isinstance(stated, Harm) and stated.when is When.ACTION:
            yield stated
        elif isinstance(stated, Cost) and stated.resource == THRESHOLD:
            yield Harm(stated.unit, "", certain(stated.amount))


def attack_risk(
    battle: Battle, unit: Unit, forecasts: Sequence[Forecast], consequences: Sequence[Consequence]
) -> float:
    """The added cost of an attack that may hurt the unit's own side more than the enemy."""
    if not consequences and all(
        f.target.side is not unit.side and not f.odds.strays for f in forecasts
    ):
        return 0.0
    by_victim: dict[str, list[Harm]] = defaultdict(list)
    for harm in _harms(forecasts, consequences):
        by_victim[harm.unit].append(harm)
    risked = net_harm = 0.0
    for key, harms in by_victim.items():
        victim = battle[key]
        damage = total_damage(harms) if len(harms) > 1 else harms[0].damage
        if victim.side is not unit.side:
            risked -= damage.at_least(victim.left) * unit_value(battle, victim)
            net_harm -= damage.mean
        else:
            risked += _value_risked(battle, victim, damage)
            net_harm += damage.mean if victim.fighting and key != unit.id else 0
    return DESTRUCTION_WEIGHT * max(0, risked) + (NET_HARM_COST if net_harm > 0 else 0)
