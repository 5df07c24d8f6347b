"""What a change is worth to the attacks that are coming, by everyone but the unit itself."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.abilities.keywords import spent_weapons
from ggg_tui.gm.profiles import alters, guise
from ggg_tui.gm.survey import Figure, Survey, Threat
from ggg_tui.gm.worth import harm
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.odds import odds
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Stance, Use, can_be_attacked

CERTAINTY = 0.75  # An enemy may simply choose another target.
RELOADED = 0.15
UNSEEN_GOOD = 0.02  # For an Ally's new effect that changes no forecast, such as a longer Move.
_FORECAST = (Ability.attacking, Ability.defending)


def shift(survey: Survey, after: Battle) -> float:
    before, side = survey.battle, survey.unit.side
    near = (survey.me, *survey.friends, *survey.foes)
    changed = {each.unit.id for each in near if _differs(each.unit, after[each.unit.id])}
    total = 0.0
    for threat in _coming(survey) if changed else ():
        if threat.attacker.id in changed or threat.target.id in changed:
            change = _harm(after, threat) - _harm(before, threat)
            total += change if threat.attacker.side is side else -change * survey.care
    total += _rearming(survey, after)
    if survey.unit.id in changed:
        total += _answers(survey, after)
    total *= CERTAINTY
    for unit in (each.unit for each in (survey.me, *survey.friends)):
        if unit.uses:
            rearmed = len(spent_weapons(before, unit)) - len(spent_weapons(after, after[unit.id]))
            total += RELOADED * rearmed
    helped = sum(
        any(not alters(name, *_FORECAST) for name in _new_effects(each.unit, after))
        for each in survey.friends
        if each.unit.id in changed
    )
    return total or UNSEEN_GOOD * helped


def _new_effects(unit: Unit, after: Battle) -> list[str]:
    return [effect.name for effect in after[unit.id].effects if effect not in unit.effects]


def _rearming(survey: Survey, after: Battle) -> float:
    """The shots that others gain or lose along with their Energy."""
    ours, theirs = [survey.me, *survey.friends], survey.foes

    def change(shooter: Figure, targets: list[Figure]) -> float:
        later = after[shooter.unit.id]
        if later.energy == shooter.unit.energy or not later.fighting:
            return 0.0
        now = survey.best_threat(shooter, targets)
        then = survey.best_threat(shooter._replace(guise=guise(after, later)), targets)
        return (then.value if then else 0) - (now.value if now else 0)

    gained = sum(change(friend, theirs) for friend in survey.friends)
    return gained - survey.care * sum(change(foe, ours) for foe in theirs)


def _answers(survey: Survey, after: Battle) -> float:
    """A new effect that watches for attacks on Allies gives it a shot at each who makes one."""
    gained = _new_effects(survey.unit, after)
    if not any(alters(name, Ability.on_any_offensive_action) for name in gained):
        return 0.0
    provokers = (front.figure for front in survey.fronts if front.other_prey)
    shots = (survey.best_threat(survey.me, [foe]) for foe in provokers)
    return sum(shot.value for shot in shots if shot)


def _differs(unit: Unit, later: Unit) -> bool:
    return unit.effects != later.effects or unit.unlocked != later.unlocked


def _coming(survey: Survey) -> Iterator[Threat]:
    ours, theirs = [survey.me, *survey.friends], survey.foes
    pairs = [(foe, ours) for foe in theirs] + [(friend, theirs) for friend in survey.friends]
    return filter(None, (survey.best_threat(attacker, targets) for attacker, targets in pairs))


def _harm(battle: Battle, threat: Threat) -> float:
    attacker, target, punch = (
        battle[threat.attacker.id],
        battle[threat.target.id],
        threat.shot.punch,
    )
    kit = battle.kit(attacker)
    gear = kit.weapons.get(punch.weapon)
    if gear is None or Flag.NO_OFFENCE in kit.flags or not can_be_attacked(battle, target):
        return 0.0
    use = Use(battle, attacker, gear, Order(ATTACK, None, gear.name, target.id), Stance.HELD)
    distance = min(punch.most, max(punch.least, attacker.zone.distance(target.zone)))
    numbers = Attack(battle, use, attacker, target, distance).profile().numbers()
    return harm(battle, target, odds(numbers).damage)
