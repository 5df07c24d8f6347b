"""Ejecting from a mecha that is all but sure to be destroyed, to keep its pilot from harm."""

from collections.abc import Iterator
from math import prod

from ggg_tui.gm.matchups import RangeBand
from ggg_tui.gm.own_harm import is_vital
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import MANEUVER
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import eject_options, has_pilot
from ggg_tui.rules.damage import last_stand
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.options import Option
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn

EJECT_AT = 3  # With more Threshold left than this, a mecha is worth more than an unmanned one.
USUAL_COVER = 2  # The Disadvantages that a Maneuver gives an attacker.
INJURY_COST = 0.02  # Score for each point of Damage that would go through to the pilot.
UNMANNED_LOSS = 0.7  # Share of its whole value that a mecha loses with its pilot, if it lives.


def best_ejection(turn: Turn, survey: Survey, plan: Plan) -> tuple[float, Option] | None:
    """The safest way to eject, with its gain, if the plan needs no Energy and cannot save it."""
    battle, unit = turn.battle, turn.unit
    # With a Genre Point it can wait for the fatal blow, and Live Another Day.
    if unit.left > EJECT_AT or unit.genre or turn.grant or not has_pilot(unit):
        return None
    fights_on = unit.intent or last_stand(battle, unit) or battle.pieces(unit) or not survey.allies
    if fights_on or _decides_battle(battle, unit) or unit.sheet.tier not in (Tier.PC, Tier.RIVAL):
        return None
    hides = plan.order.action == MANEUVER
    if plan.route.energy or not (hides or (plan.action.rolls_accuracy and not plan.use.energy)):
        return None
    advantage = -USUAL_COVER if hides else 0
    blows = [band.damage(survey.tension, advantage) for band in _shots(survey, plan.unit.zone)]
    lives = prod(1 - blow.at_least(unit.left) for blow in blows)
    injury = max((blow.mapped(lambda n: max(0, n - unit.left)).mean for blow in blows), default=0)
    gain = INJURY_COST * injury - lives * UNMANNED_LOSS * survey.me.value

    def safety(option: Option) -> tuple[bool, int]:
        assert option.zone
        gap = min(option.zone.distance(foe.unit.zone) for foe in survey.foes)
        return Terrain.EXTREME not in battle.zone_rules(option.zone), gap

    legal = [option for option in eject_options(battle, unit) if gain > 0 and not option.refusal]
    return (gain, max(legal, key=safety)) if legal else None


def _decides_battle(battle: Battle, unit: Unit) -> bool:
    """Whether the unit leads its side, or the battle would be lost with it."""
    return unit.leader or is_vital(battle, unit) or battle.has(unit, Flag.BASE)


def _shots(survey: Survey, zone: Zone) -> Iterator[RangeBand]:
    """The shot of each foe that could attack the unit in this Zone, and has no better target."""
    for foe in survey.foes:
        enemy, shot = foe.unit, foe.its_attacks.at(zone.distance(foe.unit.zone)).shot
        if shot is None or enemy.duel not in ("", survey.unit.id):
            continue
        if enemy.intent:
            chosen = enemy.intent.order.target == survey.unit.id and zone == survey.unit.zone
        else:
            other = foe.threat_to_allies
            chosen = not other or other.value < shot.net_damage * survey.me.value_per_damage
        if chosen:
            yield shot.band
