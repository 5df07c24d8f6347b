"""The score of a change to the battle, by what it does to other units' next attacks."""

from collections.abc import Iterator, Sequence
from copy import copy

from ggg_tui.abilities.keywords import spent_weapons
from ggg_tui.common.floats import float_sum
from ggg_tui.gm.profiles import condition_has, profile_of
from ggg_tui.gm.survey import RatedUnit, Survey, Threat
from ggg_tui.gm.values import value_lost
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.changes import Change, combined, of_standing
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.odds import odds
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Stance, Use, can_be_attacked

COMING_ATTACK_WEIGHT = 0.75  # Factor on an expected attack, which may go to another target.
RELOAD_VALUE = 0.15  # Score for each spent Weapon that its side gets back.
OTHER_EFFECT_VALUE = 0.02  # Score for an Ally's new effect that changes no forecast.
_FORECAST_HOOKS = (Ability.attacking, Ability.defending)


def coming_attacks_gain(survey: Survey, after: Battle, zone: Zone | None = None) -> float:
    """The score that the unit's side gains in the coming attacks if the battle becomes `after`.

    `zone` is where the unit means to Move, which may put it out of a declared attack's reach.
    """
    before, side = survey.battle, survey.unit.side
    units = (each.unit for each in (*survey.our_side, *survey.foes))
    changed = {unit.id for unit in units if _abilities_differ(unit, after[unit.id])}
    total = 0.0
    for threat in coming_attacks(survey) if changed else ():
        if threat.attacker.id in changed or threat.target.id in changed:
            change = _threat_score(after, threat) - _threat_score(before, threat)
            total += change if threat.attacker.side is side else -change * survey.loss_weight
    allies_gain = float_sum(
        _energy_gain(survey, after, ally, survey.foes) for ally in survey.allies
    )
    foes_gain = float_sum(_energy_gain(survey, after, foe, survey.our_side) for foe in survey.foes)
    total += allies_gain - survey.loss_weight * foes_gain
    if survey.unit.id in changed:
        total += _counterattacks_gain(survey, after)
    total *= COMING_ATTACK_WEIGHT
    if changed and survey.declared.attackers:
        moved = of_standing(before, survey.unit, zone or survey.unit.zone)
        gained = {key: _gained_abilities(before[key], after[key]) for key in changed}
        saved = survey.declared.saved_by(combined(moved, gained)) - survey.declared.saved_by(moved)
        total += survey.declared_weight * saved
    for unit in (each.unit for each in survey.our_side if each.unit.uses):
        reloaded = len(spent_weapons(before, unit)) - len(spent_weapons(after, after[unit.id]))
        total += RELOAD_VALUE * reloaded
    allies_helped = float_sum(
        any(
            not condition_has(survey.battle.rulebook, name, *_FORECAST_HOOKS)
            for name in new_effects(ally.unit, after)
        )
        for ally in survey.allies
        if ally.unit.id in changed
    )
    return total or OTHER_EFFECT_VALUE * allies_helped


def new_effects(unit: Unit, after: Battle) -> list[str]:
    """The names of the effects that the unit has in `after`, and lacks now."""
    return [effect.name for effect in after[unit.id].effects if effect not in unit.effects]


def _energy_gain(
    survey: Survey, after: Battle, attacker: RatedUnit, targets: Sequence[RatedUnit]
) -> float:
    """How much more the attacker's next attack scores with the Energy that it has in `after`."""
    later = after[attacker.unit.id]
    if later.energy == attacker.unit.energy or not later.fighting:
        return 0.0
    changed = copy(attacker)
    changed.profile = profile_of(after, later)
    now, then = survey.best_threat(attacker, targets), survey.best_threat(changed, targets)
    return (then.value if then else 0) - (now.value if now else 0)


def _counterattacks_gain(survey: Survey, after: Battle) -> float:
    """The score of the shots that a new effect gives the unit at foes that attack its Allies."""
    gained = new_effects(survey.unit, after)
    if not any(
        condition_has(survey.battle.rulebook, name, Ability.on_any_offensive_action)
        for name in gained
    ):
        return 0.0
    shots = (survey.best_threat(survey.me, [foe]) for foe in survey.foes if foe.threat_to_allies)
    return float_sum(shot.value for shot in shots if shot)


def _abilities_differ(unit: Unit, later: Unit) -> bool:
    return unit.effects != later.effects or unit.unlocked != later.unlocked


def _gained_abilities(unit: Unit, later: Unit) -> Change:
    return Change(
        (("unlocked", later.unlocked),),
        tuple(effect for effect in later.effects if effect not in unit.effects),
        tuple(effect for effect in unit.effects if effect not in later.effects),
    )


def coming_attacks(survey: Survey) -> Iterator[Threat]:
    """The likely attack of each Ally, and of each foe that has declared nothing."""
    free = (foe for foe in survey.foes if not foe.unit.intent)
    threats = [survey.best_threat(foe, survey.our_side) for foe in free]
    threats += [survey.best_threat(ally, survey.foes) for ally in survey.allies]
    return filter(None, threats)


def _threat_score(battle: Battle, threat: Threat) -> float:
    """The score of the threatened attack by the exact odds in this battle."""
    attacker, target, band = battle[threat.attacker.id], battle[threat.target.id], threat.shot.band
    kit = battle.kit(attacker)
    gear = kit.weapons.get(band.weapon)
    if gear is None or Flag.NO_OFFENSE in kit.flags or not can_be_attacked(battle, target):
        return 0.0
    use = Use(battle, attacker, gear, Order(ATTACK, None, gear.name, target.id), Stance.HELD)
    distance = min(band.most, max(band.least, attacker.zone.distance(target.zone)))
    numbers = Attack(battle, use, attacker, target, distance).profile().numbers()
    return value_lost(battle, target, odds(numbers).damage)
